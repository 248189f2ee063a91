"""Connections to the database and the cache, made to outlast the other end's failures."""
