kind: chart
chartType: bar
title: Time per stage
data:
- label: Checkout service
  values: [12, 40, 5]
- label: Search service
  values: [30, 22, 18]
- label: Billing service
  values: [8, 35, 14]
- label: Auth
  values: [4, 9, 2]
seriesNames: [Queue, Compute, Network]
unit: ms
horizontal: true
stacked: true
