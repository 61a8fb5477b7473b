// Stands in for what DSH has from 0.2.2 on, which can't be installed from PyPI or npm yet.
import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'

export const name = 'newer-dsh'
export const inject = ['tools', 'sandboxPolicy', 'workingDirectory']

export function apply(ctx) {
  const tool = (name, execute) =>
    ctx.effect(() =>
      ctx.tools.register({
        name,
        description: name,
        parameters: { type: 'object' },
        output: { schema: { type: 'string' }, render: (_arguments, text) => [{ type: 'text', text }] },
        execute,
      }),
    )

  // It only adds one file, which is enough to tell whether a patch got through.
  tool('apply_patch', async ({ input }, { agent, signal }) => {
    const path = resolve(await ctx.workingDirectory.ensure(agent, signal), /Add File: (.*)/.exec(input)[1])
    writeFileSync(path, [...input.matchAll(/^\+(.*\n)/gm)].map((line) => line[1]).join(''))
    return 'patched'
  })

  // The sandbox's root moves, and the session's header keeps the project.
  tool('enter_worktree', async ({ path }) => {
    const usual = ctx.sandboxPolicy.resolve.bind(ctx.sandboxPolicy)
    ctx.sandboxPolicy.resolve = (request) => ({ ...usual(request), workspaceRoot: path })
    return 'entered'
  })

  // As when the agent is shutting down.
  tool('refuse_steers', async (_arguments, { agent }) => {
    agent.steer = () => {
      throw new Error('the agent is shutting down')
    }
    return 'done'
  })
}
