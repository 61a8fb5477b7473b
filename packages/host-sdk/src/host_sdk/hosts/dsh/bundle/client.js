// The plugin's settings page in DSH's web sidebar, drawn from its model's JSON Schema.
window.__ModuleLoader__.load(
  (({ name, fields }) => ({
    id: name,
    factory(require) {
      const { createElement: h, useState, useSyncExternalStore } = require('react')

      const colour = (token) => `var(--dsw-alias-${token})`
      const STYLES = {
        row: {
          display: 'grid',
          gridTemplateColumns: 'minmax(0, 1fr) 240px',
          gap: 24,
          alignItems: 'center',
          padding: '12px 0',
          borderTop: `1px solid ${colour('border-l2')}`,
        },
        help: { margin: '2px 0', fontSize: 12, color: colour('label-secondary') },
        error: { margin: '2px 0', fontSize: 12, color: colour('state-error-primary') },
        control: {
          boxSizing: 'border-box',
          width: '100%',
          padding: '6px 10px',
          font: 'inherit',
          color: colour('label-primary'),
          background: colour('bg-layer-2'),
          border: `1px solid ${colour('border-l3')}`,
          borderRadius: 8,
        },
      }

      const isNumeric = (field) => ['number', 'integer'].includes(field.type)
      const isLines = (field) => field.type === 'array' && field.items.type === 'string'
      const choicesOf = (field) => field.enum ?? (field.type === 'boolean' ? [true, false] : undefined)

      function format(field, value) {
        if (value === undefined || value === null) return ''
        if (isLines(field) && Array.isArray(value)) return value.join('\n')
        return typeof value === 'string' ? value : JSON.stringify(value)
      }

      /** The value that the text stands for. Throws with the repair. */
      function parse(field, text) {
        const choices = choicesOf(field)
        if (choices) return choices.find((choice) => String(choice) === text)
        if (isLines(field)) return text.split('\n').filter((line) => line.trim())
        if (field.type === 'string') return text
        if (!isNumeric(field)) return JSON.parse(text)
        const value = Number(text)
        const rules = [
          [!Number.isFinite(value), 'a number'],
          [field.type === 'integer' && !Number.isInteger(value), 'a whole number'],
          [value < field.minimum, `${field.minimum} or more`],
          [value > field.maximum, `${field.maximum} or less`],
          [value <= field.exclusiveMinimum, `more than ${field.exclusiveMinimum}`],
          [value >= field.exclusiveMaximum, `less than ${field.exclusiveMaximum}`],
        ]
        const broken = rules.find(([fails]) => fails)
        if (broken) throw new Error(`Enter ${broken[1]}.`)
        return value
      }

      function Setting({ form, setting, field, value, writable }) {
        const [draft, setDraft] = useState()
        const [error, setError] = useState()
        const saved = format(field, value)
        const usual = format(field, field.default)
        const unset = usual ? `not set (default: ${usual})` : 'not set'

        async function save(text) {
          try {
            if (text !== saved) {
              const stored = await (text.trim() ? form.set(setting, parse(field, text)) : form.unset(setting))
              if (!stored) throw new Error("DSH did not save this. The cordis.patch.yml in DSH's home may override it.")
            }
            setDraft(undefined)
            setError(undefined)
          } catch (failure) {
            setError(failure.message)
          }
        }

        const id = `${name}-${setting}`
        const shared = { id, value: draft ?? saved, disabled: !writable, style: STYLES.control }
        const choices = choicesOf(field)?.map(String)
        const control = choices
          ? h(
              'select',
              { ...shared, onChange: (event) => save(event.target.value) },
              [...new Set(['', ...choices, saved])].map((key) => h('option', { key, value: key }, key || unset)),
            )
          : h(isLines(field) ? 'textarea' : 'input', {
              ...shared,
              placeholder: isLines(field) ? `${unset}; one a line` : unset,
              spellCheck: false,
              onChange: (event) => setDraft(event.target.value),
              onBlur: (event) => save(event.target.value),
              onKeyDown: (event) => event.key === 'Enter' && !isLines(field) && event.target.blur(),
            })
        return h(
          'div',
          { style: STYLES.row },
          h(
            'div',
            null,
            h('label', { htmlFor: id, style: { fontWeight: 500 } }, setting),
            h('p', { style: STYLES.help }, field.description),
            error && h('p', { role: 'alert', style: STYLES.error }, error),
          ),
          control,
        )
      }

      function apply(ctx) {
        const form = ctx.configForms.get(name)
        const subscribe = (listener) => form.subscribe(listener)

        function Page() {
          const { value, writable } = useSyncExternalStore(subscribe, () => form.getSnapshot())
          const intro = 'Changes apply to the next call. What is not set here comes from your settings files.'
          return h(
            'div',
            { style: { fontSize: 14 } },
            h('p', { style: { ...STYLES.help, marginBottom: 12 } }, intro),
            Object.entries(fields).map(([setting, field]) =>
              h(Setting, { key: setting, form, setting, field, value: value?.[setting], writable }),
            ),
          )
        }

        if (Object.keys(fields).length === 0) return
        const slot = 'plugins.bundle.config'
        ctx.effect(() => ctx.slots.inject(slot, () => ctx.slots.register({ name: slot, key: name }, Page)))
      }

      return { inject: ['slots', 'configForms'], apply }
    },
  }))(__PAGE__),
)
