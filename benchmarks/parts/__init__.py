"""What each home-made part gains over the plain way: see `docs/contributors/own-parts.md`."""
