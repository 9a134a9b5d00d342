"""Skips single instructions of simulated firmware, to see what comes of it. See docs/faults.md."""
