"""A whole site on loopback, and scripted players' sockets, for the drill and the benchmarks."""

from .edits import Edit
from .page import Page
from .service import Service
from .site import Site, embedded_site, production_site
from .socket import Route, Socket
from .tables import Player, Table

__all__ = [
    "Edit",
    "Page",
    "Player",
    "Route",
    "Service",
    "Site",
    "Socket",
    "Table",
    "embedded_site",
    "production_site",
]
