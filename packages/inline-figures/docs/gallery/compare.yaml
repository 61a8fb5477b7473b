kind: compare
title: REST or gRPC for internal calls
columnHeads: [REST, gRPC]
rows:
- left: {label: JSON text, note: 'Readable, but large'}
  right: {label: Protobuf, note: About a third of the size, tone: ok}
- left: {label: Works in any browser}
  right: {label: Needs a proxy, note: gRPC-Web, tone: danger}
- left: {label: 'OpenAPI, optional'}
  right: {label: Schema required}
- left: {label: Polling}
  right: {label: Streams both ways, tone: muted}
footnote: Sizes are for a typical order payload.
