kind: architecture
title: Web platform
layers:
- label: Clients
  nodes:
  - {label: Web app, note: React}
  - {label: iOS}
  - {label: Android}
- label: Edge
  note: TLS and routing
  nodes:
  - {label: CDN}
  - {label: API gateway, note: rate limits}
- label: Services
  tone: danger
  nodes:
  - {label: Orders, note: no retries}
  - {label: Billing}
  - {label: Search}
- label: Data
  nodes:
  - {label: PostgreSQL, note: primary + replica}
  - {label: Redis}
edges:
- {from: 0, to: 1, label: HTTPS}
- {from: 1, to: 2, label: gRPC}
- {from: 2, to: 3, label: SQL}
- {from: 3, to: 1, label: cache invalidation}
footnote: P0 marks the layer that caused the outage.
