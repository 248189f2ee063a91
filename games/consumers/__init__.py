"""Sockets: parse a message, call a service, render. `docs/protocol.md` has the frames."""
