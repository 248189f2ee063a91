"""Sockets: parse a message, call a service, render. See `docs/contributors/protocol.md`."""
