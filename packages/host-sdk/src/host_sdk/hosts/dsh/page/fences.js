// A fence as the plugin shows it. Until it answers, and if it doesn't, the code block stays.

const FENCE_SLOT = 'conversation.chat.markdown.fence'

function FenceView({ sessionId: id, lang, code: source, streaming, children }) {
  const request = async () => !streaming && { source, view: await ask('show', { id, language: lang.toLowerCase(), source }) }
  const { result } = useAnswer(request, [id, lang, source, streaming])
  return result?.view && result.source === source ? h(Shown, result.view) : children
}

function Shown({ kind, text, svg, alt }) {
  // In an `img`, an SVG can run no script and load nothing.
  const content =
    kind === 'Picture'
      ? h('img', { alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}`, style: { display: 'block', maxWidth: 'none' } })
      : h('pre', { style: { margin: 0, fontSize: 13, lineHeight: 1.2 } }, text)
  return h('div', { style: { margin: '16px 0', overflowX: 'auto' } }, content)
}
