"""Names that browsers, runtimes and TypeScript supply, and that projects also declare."""

GLOBALS = frozenset(
    """
    AbortController Array Audio AudioContext Awaited Blob Buffer Cache Comment CustomEvent Date
    Document Element Error ErrorEvent Event EventSource EventTarget File FileReader FormData Headers
    History Image Intl Iterator JSON JSX Location Map Math MessageEvent Navigator Node NodeJS
    NonNullable Notification Object Omit Option Partial Permissions Pick Plugin Promise Range React
    ReadableStream Record Report Request RequestInit Required Response Selection Set
    SpeechRecognition SpeechRecognitionEvent Storage Symbol Text TextDecoder TextEncoder URL
    URLSearchParams WebSocket Window Worker
    $ _ __dirname __filename afterAll afterEach alert atob beforeAll beforeEach browser btoa caches
    chrome clearInterval clearTimeout close confirm console crypto describe document escape event
    expect exports fetch global history it jest jQuery localStorage location module navigator open
    origin parent performance print process prompt require screen self sessionStorage setInterval
    setTimeout structuredClone test top vi window
    """.split()  # noqa: SIM905
)
