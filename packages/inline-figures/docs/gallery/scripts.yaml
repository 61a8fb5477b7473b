kind: timeline
title: 'Scripts: 中文 Русский → ✓ ✗'
steps:
- {label: Deploy 部署 Развёртывание 🚀, note: مرحبا بالعالم (API) 2024}
- {label: नमस्ते दुनिया → résumé ≤ 5, note: 👨‍👩‍👧 🇯🇵 ✅ ⚠️ 안녕하세요 こんにちは}
- {label: שלום עולם, note: สวัสดีชาวโลก}
