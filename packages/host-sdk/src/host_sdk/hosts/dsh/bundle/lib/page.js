// The one route by which the browser reaches Python. It is behind DSH's own sign-in.

export function servePage({ ctx, name, python, sessions, notices }) {
  const answers = {
    settings: () => python.require('settings', {}, {}),
    checkSetting: ({ key, value }) => python.require('checkSetting', { key, value }, {}),
    show: ({ id, language, source }) => python.require('show', { language, source }, { id }),
    pieces: ({ id, text }) => python.require('pieces', { text }, { id }),
    notices: ({ id }) => notices.of(id),
  }

  async function fetch(request) {
    try {
      const { method, ...params } = await request.json()
      if (!Object.hasOwn(answers, method)) throw new Error(`unknown method ${method}`)
      return Response.json({ result: await answers[method](params) })
    } catch (error) {
      return Response.json({ error: error.message })
    }
  }

  ctx.inject(['connection'], (web) => {
    if (!web.connection.fetch?.register) return
    const route = { path: `/api/agent-plugins/${name}`, methods: ['POST'], requestBody: 'buffered', fetch }
    web.effect(() => web.connection.fetch.register(route))
    sessions.hasPage = true
  })
}
