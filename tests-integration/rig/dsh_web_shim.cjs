// The web profile of DSH's wheel doesn't boot, with or without plugins: one of its own packages is
// nested where its importer can't find it. This points the import there.
const picker = '@deepseek-ai/dsh-host-directory-picker'
const modules = 'file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules'

require('node:module').registerHooks({
  resolve(specifier, context, next) {
    if (specifier !== picker) return next(specifier, context)
    const url = `${modules}/${picker}-browse/node_modules/${picker}/lib/index.js`
    return { url, format: 'module', shortCircuit: true }
  },
})
