"""Names that browsers, runtimes and TypeScript supply, and that projects also declare."""

GLOBALS = frozenset(
    """
    $ AbortController AbortSignal Array ArrayBuffer Audio AudioContext Awaited Blob Boolean Buffer
    Bun Cache Chart Comment CustomEvent Date Deno Document Element Error ErrorEvent Event
    EventSource EventTarget Exclude Extract File FileReader FormData Function Headers HeadersInit
    History Image Intl Iterator JSON JSX KeyboardEvent Location Map Math MessageEvent MouseEvent
    Navigator Node NodeJS NonNullable Notification Number Object Omit Option Parameters Partial
    Permissions Pick Plugin Promise PropertyKey Proxy Range React ReadableStream Readonly Record
    RegExp Report Request RequestInit Required Response ReturnType Selection Set SpeechRecognition
    SpeechRecognitionEvent Storage String Symbol Text TextDecoder TextEncoder URL URLSearchParams
    Uint8Array WeakMap WeakSet WebSocket Window Worker _ __dirname __filename afterAll afterEach
    alert atob beforeAll beforeEach browser btoa caches cancelAnimationFrame chrome clearInterval
    clearTimeout close confirm console crypto describe document escape event expect exports fetch
    global globalThis history isFinite isNaN it jQuery jest localStorage location module navigator
    open origin parent parseFloat parseInt performance print process prompt queueMicrotask
    requestAnimationFrame require screen self sessionStorage setImmediate setInterval setTimeout
    structuredClone test top vi window
    """.split()  # noqa: SIM905
)
