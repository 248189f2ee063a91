"""What a crowd does to those who are already playing: see `docs/contributors/performance.md`."""
