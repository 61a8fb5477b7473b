"""What the tests run real hosts in: a fresh machine and a scripted model on loopback."""
