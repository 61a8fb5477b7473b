const inject = ['slots', 'configForms']

function apply(ctx) {
  // A slot that this DSH lacks is never filled, and does no harm.
  const fill = (options, View) => {
    const view = (props) => h(Contained, { fallback: props.children }, h(View, { ...props, ctx }))
    ctx.effect(() => ctx.slots.inject(options.name, () => ctx.slots.register(options, view)))
  }
  fill({ name: 'plugins.bundle.config', key: PLUGIN.name }, SettingsPage)
  fill({ name: 'conversation.chat.turnTail', id: PLUGIN.name }, TurnNotices)
  for (const key of PLUGIN.fences) fill({ name: FENCE_SLOT, key, id: PLUGIN.name }, FenceView)
  if (PLUGIN.fences.length) standInForFenceSlot(ctx)
}
