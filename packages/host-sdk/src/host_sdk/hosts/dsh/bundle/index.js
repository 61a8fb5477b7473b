// Connects DSH's events to a Python plugin. The same file serves every plugin.
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import z from '@deepseek-ai/schemastery'
import { installed, PythonPlugin } from './plugin.js'

const TOOL_LIMIT_MS = 600_000
const GUARD_LIMIT_MS = 30_000

export const name = installed.name
export const inject = ['tools', 'systemPrompt']
// Python validates. A schema here would unload the plugin over one bad value, and its defaults
// would hide the user's settings files. Volatile values change without a reload.
export const Config = z.any().default({}).volatile()

// DSH runs on without a plugin whose apply() throws, so nothing here may depend on Python.
export async function apply(ctx, config) {
  const python = new PythonPlugin(ctx, config)
  ctx.effect(() => () => python.close())
  const parts = (await python.consult('describe', { version: await hostVersion() }, {})) ?? installed.parts

  const asked = new WeakMap()
  if (parts.beforeEveryTool || parts.beforeTools.length) guardCalls(ctx, python, parts, asked)
  annotateResults(ctx, python, parts, asked)
  if (parts.guidance) addGuidance(ctx, python)
  if (parts.turnEnd) steerTurns(ctx, python)
  for (const tool of parts.tools) addTool(ctx, python, tool)
}

const hostVersion = () =>
  import('@deepseek-ai/dsh-app-boot').then((boot) => boot.getDshRuntimeVersion()).catch(() => undefined)

const message = (text) => createUserMessage({ content: [{ type: 'text', text }], source: { kind: name } })

const callOf = (exec) => ({ tool: exec.name, arguments: exec.arguments })

const writesFile = (exec) =>
  ['write', 'edit'].includes(exec.name) ||
  (exec.name === 'str_replace_editor' && exec.arguments?.command !== 'view')

function addTool(ctx, python, { concurrencySafe, ...tool }) {
  ctx.effect(() =>
    ctx.tools.register({
      ...tool,
      output: {
        schema: { type: 'object' },
        render: (_arguments, value) => [{ type: 'text', text: JSON.stringify(value) }],
      },
      isConcurrencySafe: () => concurrencySafe,
      execute: (_arguments, exec) => python.require('call', callOf(exec), exec, TOOL_LIMIT_MS),
    }),
  )
}

function addGuidance(ctx, python) {
  // A section's own text can't be awaited, so an empty one holds the place.
  ctx.effect(() => ctx.systemPrompt.section({ name, order: 5000, interpolate: false, text: '' }))
  ctx.on('system-prompt/assemble', async (assembly, scope, next) => {
    const section = assembly.sections.find((candidate) => candidate.name === name)
    if (section) section.text = (await python.consult('guidance', {}, scope)) ?? ''
    return next()
  })
}

function guardCalls(ctx, python, parts, asked) {
  const decide = (exec) =>
    writesFile(exec)
      ? python.require('beforeTool', callOf(exec), exec, GUARD_LIMIT_MS).catch((error) => ({
          kind: 'deny',
          reason: `The file was not changed, because the change could not be checked. ${error.message}`,
        }))
      : python.consult('beforeTool', callOf(exec), exec)

  ctx.on('tools/pre-execute', async (exec, next) => {
    const ours = (parts.beforeEveryTool || parts.beforeTools.includes(exec.name)) && (await decide(exec))
    if (!ours) return next()
    if (ours.kind === 'deny') return ours
    // Another plugin's refusal beats our question, whichever was loaded first.
    const theirs = await next()
    if (!['allow', 'ask'].includes(theirs.kind)) return theirs
    asked.set(exec, ours.reason)
    return { kind: 'ask', reason: [ours.reason, theirs.reason].filter(Boolean).join('\n\n') }
  })
}

function annotateResults(ctx, python, parts, asked) {
  ctx.on('tools/post-execute', async (exec, result, next) => {
    const outcome = { ...callOf(exec), isError: Boolean(result.isError) }
    const notes = [
      parts.afterTool && (await python.consult('afterTool', outcome, exec)),
      // DSH shows the reason to the person alone, but after a "no" the model needs it too.
      result.isError && asked.get(exec),
      ...python.takeNotices(exec.agent).map((notice) => `Please tell the user: ${notice}`),
    ].filter(Boolean)
    const decision = await next()
    if (notes.length === 0) return decision
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), ...notes.map(message)] }
  })
}

function steerTurns(ctx, python) {
  const answers = new WeakMap()
  const judgedTurn = new WeakMap()
  ctx.on('session/event', (session, event) => {
    if (event.type === 'turn/start') answers.delete(session)
    if (event.type !== 'assistant/message') return
    const blocks = event.data.message.content.filter((block) => block.type === 'text')
    answers.set(session, blocks.map((block) => block.text).join(''))
  })
  ctx.on('agent/turn-stopping', async ({ agent, turn, signal }) => {
    // The event comes again after a steer. A subagent's answer is not for the user.
    if (judgedTurn.get(agent.session) === turn || agent.session.header.origin === 'subagent') return
    judgedTurn.set(agent.session, turn)
    const steer = await python.consult('turnEnd', { text: answers.get(agent.session) ?? '' }, { agent, signal })
    if (steer) agent.steer(message(steer))
  })
}
