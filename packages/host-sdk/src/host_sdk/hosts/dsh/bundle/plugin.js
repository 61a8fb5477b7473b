// The Python plugin as DSH's events see it: requests with their session, and what a failure means.
import { readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { NoAnswer, Supervisor } from './child.js'

const FOLDER = fileURLToPath(new URL('.', import.meta.url))
const PROFILE = resolve(FOLDER, '..', '..')
const ADVICE_LIMIT_MS = 8_000
const REST_MS = 30_000

/** What `install` recorded: the name, the program, and the parts that the plugin had then. */
export const installed = JSON.parse(readFileSync(join(FOLDER, 'plugin.json'), 'utf8'))

const { name, program } = installed
const REPAIR =
  `To repair it, reinstall its Python package and run: ${name} install dsh --profile ${basename(PROFILE)}\n` +
  `To remove it, delete "${name}" from the bundles in ${join(PROFILE, 'package.json')} and restart DSH.`

export class PythonPlugin {
  #ctx
  #config
  #supervisor = new Supervisor([...program, 'bridge', PROFILE], PROFILE)
  #restUntil = 0
  #notices = new WeakMap()

  constructor(ctx, config) {
    this.#ctx = ctx
    this.#config = config
  }

  /** The result of a request that matters. A failure throws, with the repair if there is one. */
  async require(method, params, { agent, signal }, limitMs) {
    let reply
    try {
      const session = await this.#session(agent, signal)
      reply = await this.#supervisor.request(method, { ...session, ...params }, limitMs, signal)
    } catch (error) {
      if (!(error instanceof NoAnswer) || signal?.aborted) throw error
      throw new NoAnswer(`${name} did not answer: ${error.message}. The next call starts it afresh.\n${REPAIR}`)
    }
    this.#restUntil = 0
    for (const notice of reply.notices) this.#notify(notice, agent)
    if ('error' in reply) throw new Error(reply.error)
    return reply.result
  }

  /** The result of a request that DSH can do without, or undefined. */
  async consult(method, params, scope) {
    const started = performance.now()
    if (started < this.#restUntil) return undefined
    try {
      return await this.require(method, params, scope, ADVICE_LIMIT_MS)
    } catch (error) {
      if (scope.signal?.aborted) return undefined
      // A plugin that keeps hanging must not slow every step.
      if (performance.now() - started > ADVICE_LIMIT_MS / 2) this.#restUntil = performance.now() + REST_MS
      this.#notify(error.message, scope.agent)
      return undefined
    }
  }

  /** Notices that this agent's conversation has not been shown. */
  takeNotices(agent) {
    return this.#noticesOf(agent).unshown.splice(0)
  }

  close() {
    return this.#supervisor.close()
  }

  async #session(agent, signal) {
    const header = agent?.session.header
    const approval = this.#ctx.get('approval')
    return {
      conversation: header?.id ?? `process-${process.pid}`,
      workspace: header?.cwd ?? process.cwd(),
      cwd: agent && (await this.#ctx.get('workingDirectory')?.ensure(agent, signal)),
      canAsk: Boolean(agent && approval) && approval.effectivePolicy?.(agent.session) !== 'never',
      settings: this.#config?.get?.(),
    }
  }

  #notify(notice, agent) {
    const { seen, unshown } = this.#noticesOf(agent)
    if (seen.has(notice)) return
    if (seen.size >= 100) seen.clear()
    seen.add(notice)
    unshown.push(notice)
    process.stderr.write(`${notice}\n`) // DSH's logger shows nothing after start-up
  }

  #noticesOf(agent) {
    const owner = agent ?? this
    if (!this.#notices.has(owner)) this.#notices.set(owner, { seen: new Set(), unshown: [] })
    return this.#notices.get(owner)
  }
}
