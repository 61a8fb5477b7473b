kind: chart
chartType: pie
title: Cloud spend
data:
- {label: Compute, value: 48200}
- {label: Storage, value: 21000}
- {label: Network, value: 9800}
- {label: Databases, value: 15500}
- {label: Other, value: 2100}
unit: $
