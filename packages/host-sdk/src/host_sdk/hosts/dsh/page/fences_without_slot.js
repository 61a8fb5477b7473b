// UNOFFICIAL. DSH has no slot for fences before 0.2.2. There we wrap its view of an answer, and
// draw the text in pieces round our fences. Where the slot exists, or where anything is not as
// we expect, DSH's own view is drawn untouched.

function standInForFenceSlot(ctx) {
  // That view declares this slot, so the view is there once the slot is.
  const wrapAnswerView = () => {
    const entries = ctx.slots.spec?.(FENCE_SLOT) ? [] : (ctx.slots.entries?.('conversation.chat.node') ?? [])
    const entry = entries.find(({ options }) => options?.key === 'assistant-step')
    const Original = entry?.component
    if (!Original) return () => {}
    let active = true
    const wrapped = (props) => {
      const fallback = h(Original, props)
      return active ? h(Contained, { fallback }, h(AnswerInPieces, { Original, props })) : fallback
    }
    Reflect.set(entry, 'component', wrapped)
    // It stays in place and falls silent: putting the original back could undo a later wrapping.
    return () => void (active = false)
  }
  ctx.effect(() => ctx.slots.inject('conversation.chat.reasoning.body', wrapAnswerView))
}

function AnswerInPieces({ Original, props }) {
  const { data } = props.node
  const mayHaveFence = ({ kind, text }) =>
    kind === 'text' && /```|~~~/.test(text) && PLUGIN.fences.some((language) => text.toLowerCase().includes(language))
  const isFinished = data.status !== 'running' && props.groupPart !== 'reasoning'
  const texts = isFinished ? data.blocks.filter(mayHaveFence).map(({ text }) => text) : []
  const cut = async (text) => [text, await ask('pieces', { id: props.sessionId, text })]
  const { result } = useAnswer(async () => new Map(await Promise.all(texts.map(cut))), [texts.join('\0')])

  const pieces = data.blocks.flatMap((block) => {
    const found = texts.includes(block.text) && result?.get(block.text)
    return found ? found.map(({ text, view }) => (view ? { view } : { block: { ...block, text } })) : { block }
  })
  if (!pieces.some(({ view }) => view)) return h(Original, props)
  return pieces.map(({ view, block }, key) => {
    // Only the last piece says that the answer was stopped.
    const status = data.status === 'interrupted' && key < pieces.length - 1 ? 'settled' : data.status
    const node = { ...props.node, data: { ...data, status, blocks: [block] } }
    return view ? h(Shown, { ...view, key }) : h(Original, { ...props, node, key })
  })
}
