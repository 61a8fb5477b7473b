kind: chart
chartType: bar
title: Change by module
data:
- {label: Authentication, value: 42}
- {label: Billing, value: 35}
- {label: Search index, value: 58}
- {label: Notifications, value: -12}
- {label: Data export, value: 27}
- {label: Admin console, value: 0}
- {label: Mobile sync, value: 49}
- {label: Reporting, value: 31}
- {label: File storage, value: 64}
- {label: Onboarding, value: 18}
- {label: Audit logging, value: -5}
- {label: Integrations, value: 39}
