// Declares the slot for fences that DSH has from 0.2.2 on, and fills it once under each answer.
window.__ModuleLoader__.load({
  id: 'newer-dsh',
  factory(require) {
    const { createElement: h } = require('react')
    const SLOT = 'conversation.chat.markdown.fence'
    const Fences = ({ renderSlot }) =>
      ['in the slot', 'plain in the slot'].map((code) => {
        const fence = { lang: 'probe', code, streaming: false, children: h('pre', null, `source: ${code}`) }
        return h('div', { key: code }, renderSlot(SLOT, fence, { entryKey: 'probe' }))
      })
    const options = {
      name: 'conversation.chat.turnTail',
      id: 'newer-dsh',
      children: { [SLOT]: { kind: 'keyed', scope: 'session' } },
    }
    return { inject: ['slots'], apply: (ctx) => ctx.slots.inject(options.name, () => ctx.slots.register(options, Fences)) }
  },
})
