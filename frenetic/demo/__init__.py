"""The demo village that `make dev` serves. Only its own settings install it."""
