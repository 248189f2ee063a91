"""How the site is doing, for the admin's first page and `frenetic doctor`."""
