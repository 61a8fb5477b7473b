kind: sequence
title: OAuth sign-in
actors: [User, App, Auth, API]
messages:
- {from: User, to: App, label: Click sign in}
- {from: App, to: Auth, label: Authorize request}
- {from: Auth, to: User, label: Show login form, reply: true}
- {from: User, to: Auth, label: Send credentials}
- {from: Auth, to: Auth, label: Verify password}
- {from: Auth, to: App, label: Authorization code, reply: true}
- {from: App, to: API, label: Call with token}
- {from: API, to: App, label: Profile data, reply: true}
- {from: App, to: User, label: Show dashboard, reply: true}
