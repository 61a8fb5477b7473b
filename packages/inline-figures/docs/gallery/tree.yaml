kind: flow
title: Engineering organisation
nodes: [CTO, Platform, Product, Data, Infra, Security, Web, Mobile, Payments, Analytics, ML]
edges:
- {from: CTO, to: Platform}
- {from: Platform, to: Infra}
- {from: Platform, to: Security}
- {from: CTO, to: Product}
- {from: Product, to: Web}
- {from: Product, to: Mobile}
- {from: Product, to: Payments}
- {from: CTO, to: Data}
- {from: Data, to: Analytics}
- {from: Data, to: ML}
