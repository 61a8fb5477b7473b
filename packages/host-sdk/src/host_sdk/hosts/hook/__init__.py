"""For hosts that start a process for each event, and get their tools over MCP."""
