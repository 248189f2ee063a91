#!/usr/bin/env python
"""The `frenetic` command, for a checkout."""

from frenetic.cli import main

if __name__ == "__main__":
    main()
