"""The JSON API: read a request, call a service, fill in a schema. `docs/api.md` describes it."""
