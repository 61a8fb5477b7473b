// The plugin's messages for the person, under the answer of the turn that they belong to.

// A long conversation draws all its turns at once, and they can share one request.
const noticeRequests = new Map()

function noticesOf(id) {
  if (!noticeRequests.has(id)) noticeRequests.set(id, ask('notices', { id }).finally(() => noticeRequests.delete(id)))
  return noticeRequests.get(id)
}

function TurnNotices({ ctx, sessionId, turn }) {
  const say = useWording(ctx)
  const { result } = useAnswer(() => noticesOf(sessionId), [sessionId, turn.turn])
  const style = {
    margin: '8px 0',
    padding: '8px 12px',
    fontSize: 13,
    lineHeight: '20px',
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
    color: colour('label-primary'),
    background: colour('state-warn-tertiary'),
    borderRadius: 8,
  }
  const own = (result ?? []).filter((notice) => notice.turn === turn.turn)
  return own.map(({ text }, key) => h('p', { key, role: 'status', style }, withCode(say(text))))
}
