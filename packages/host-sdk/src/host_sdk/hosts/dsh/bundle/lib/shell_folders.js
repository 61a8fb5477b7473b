// The `minimal` preset's shell remembers `cd` between calls, and DSH doesn't say where it is.

const WAS_RESET = /The persistent \S+ shell was reset/

export class ShellFolders {
  #ctx
  #python
  #folders = new WeakMap()

  constructor(ctx, python) {
    this.#ctx = ctx
    this.#python = python
  }

  /** The params that say where a call starts, if that isn't the session's own folder. */
  folderOf(exec) {
    return this.#remembers(exec) && this.#folders.has(exec.agent) ? { cwd: this.#folders.get(exec.agent) } : {}
  }

  /** Takes note of a call that has run. */
  async follow(exec, output) {
    const { kindsBefore, kindsAfter } = this.#python.parts
    if (![...kindsBefore, ...kindsAfter].includes('shell') || !this.#remembers(exec)) return
    if (exec.signal?.aborted || WAS_RESET.test(output)) return void this.#folders.delete(exec.agent)
    const call = { tool: exec.name, arguments: exec.arguments, ...this.folderOf(exec) }
    const folder = await this.#python.consult('folderAfter', call, exec)
    if (folder) this.#folders.set(exec.agent, folder)
  }

  /** The shells that start afresh each time are told their folder by the argument `workdir`. */
  #remembers({ name, agent }) {
    if (!agent || this.#python.kindOf(name) !== 'shell') return false
    const properties = this.#ctx.tools.get?.(name, agent)?.parameters?.properties
    return Boolean(properties) && !('workdir' in properties)
  }
}
