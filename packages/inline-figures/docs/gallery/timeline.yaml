kind: timeline
title: Ten milestones
steps:
- {label: Kick-off, note: January, state: done}
- {label: Research, note: User interviews, state: done}
- {label: Prototype, note: Two designs, state: done}
- {label: Design review, note: With the platform team, state: active}
- {label: Private alpha, note: Ten customers, state: todo}
- {label: Security audit, note: External firm, state: todo}
- {label: Public beta, note: Open sign-up, state: todo}
- {label: Load testing, note: Ten times the peak, state: todo}
- {label: Launch 🚀, note: September, state: todo}
- {label: Retrospective, note: What to keep, state: todo}
