kind: flow
title: Request handling
nodes:
- {id: A, label: User request, shape: terminal}
- {id: B, label: API gateway}
- {id: C, label: 'Authenticated?', shape: decision}
- {id: D, label: Reject with 401, tone: danger}
- {id: E, label: Check cache}
- {id: F, label: 'Cache hit?', shape: decision}
- {id: J, label: Write to cache}
- {id: K, label: Format response}
- {id: L, label: Return to user, shape: terminal}
- {id: G, label: Query planner, group: Backend}
- {id: H, label: Primary database, shape: store, group: Backend}
- {id: I, label: Rank results, group: Backend}
edges:
- {from: A, to: B}
- {from: B, to: C}
- {from: C, to: D, label: 'no'}
- {from: C, to: E, label: 'yes'}
- {from: E, to: F}
- {from: F, to: K, label: hit}
- {from: F, to: G, label: miss}
- {from: G, to: H, label: SQL}
- {from: H, to: I, label: rows}
- {from: H, to: G, label: retry}
- {from: I, to: J}
- {from: J, to: K}
- {from: K, to: L}
- {from: D, to: A, label: log in again}
