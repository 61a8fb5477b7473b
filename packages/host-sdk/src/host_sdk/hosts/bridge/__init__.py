"""For hosts that load JavaScript, which keeps one Python child on stdio."""
