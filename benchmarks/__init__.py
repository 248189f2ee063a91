"""How fast pages are on a well-used site. `make benchmark` runs it."""
