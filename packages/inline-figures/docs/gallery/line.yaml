kind: chart
chartType: line
title: Uptime
data:
- label: W1
  values: [99.95, 99.9]
- label: W2
  values: [99.99, 99.92]
- label: W3
  values: [99.91, 99.94]
- label: W4
  values: [99.97, 99.93]
- label: W5
  values: [99.98, 99.96]
- label: W6
  values: [99.93, 99.99]
seriesNames: [API, Web]
unit: '%'
