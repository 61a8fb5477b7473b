"""DeepSeek Harness. `bundle/` runs in its server, and `page/` in the browser."""
