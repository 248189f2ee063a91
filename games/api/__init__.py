"""The JSON API: read a request, call a service, fill in a schema.

See `docs/contributors/api.md`.
"""
