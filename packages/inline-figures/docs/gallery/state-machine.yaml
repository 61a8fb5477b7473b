kind: flow
title: Circuit breaker
nodes:
- {id: Closed, label: Closed, tone: ok}
- {id: Open, label: Open, tone: danger}
- {id: h, label: Half-open, tone: warn}
edges:
- {from: Closed, to: Closed, label: success}
- {from: Closed, to: Open, label: 5 failures}
- {from: Open, to: h, label: after 30 s}
- {from: h, to: Closed, label: probe succeeds}
- {from: h, to: Open, label: probe fails}
- {from: Open, to: Open, label: reject call}
