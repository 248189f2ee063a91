"""Windows can watch only so many sockets, so the server turns the rest away."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

from tests.commands.visitors import Visitor
from tests.live_site import eventually


def test_a_connection_too_many_is_closed_and_the_site_goes_on(site, monkeypatch):
    from daphne.server import reactor

    port = urlsplit(site.url).port
    watched = len(reactor.getReaders())
    monkeypatch.setattr("frenetic.server.MOST_CONNECTIONS", watched + 3)
    with ExitStack() as stack:
        first, *_, last = (
            stack.enter_context(socket.create_connection(("127.0.0.1", port), 5))
            for _ in range(watched + 4)
        )
        assert last.recv(1) == b""
        first.sendall(b"GET /livez HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert first.recv(12) == b"HTTP/1.1 200"
    eventually(Visitor(port).gets_an_answer)
