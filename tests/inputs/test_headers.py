"""Awkward headers and cookies, sent to the real server."""

import logging
import socket
from http.client import HTTPResponse
from random import Random
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http.request import HttpHeaders
from django.test import Client

from tests.inputs import awkward
from tests.tables import user

TOKEN = "a" * 32
FORM = b'--b\r\nContent-Disposition: form-data; name="code"\r\n\r\n%s\r\n--b--\r\n'
# Libraries take these straight from the request. The rest are found as they are read.
HEADERS = {"Host", "Origin", "Referer", "Content-Type", "Accept", "Accept-Language", "Range"}
HEADERS |= {"Accept-Encoding", "If-Modified-Since", "If-None-Match", "X-CSRFToken", "Cookie"}
HEADERS |= {"Daphne-Root-Path", "X-Forwarded-For"}
TYPES = ["a/b; charset=hex", "a/b; x*=no''%41", "multipart/form-data", "a/b; charset=utf-16"]
ODD = [*TYPES, "bytes=9-1", "bytes=" + "9" * 4400 + "-", '"\\000"', "es;q=nan", "Bearer \xff"]


@pytest.fixture
def ask(site):
    def ask(path, headers, body=None):
        address = urlsplit(site.url)
        usual = {"Host": address.netloc, "X-CSRFToken": TOKEN, "Content-Length": len(body or "")}
        usual["Cookie"] = f"{settings.CSRF_COOKIE_NAME}={TOKEN}"
        usual["Content-Type"] = "multipart/form-data; boundary=b"
        lines = [f"{name}: {value}" for name, value in (usual | headers).items()]
        head = "\r\n".join([f"{'POST' if body else 'GET'} {path} HTTP/1.1", *lines, "", ""])
        with socket.create_connection((address.hostname, address.port), 20) as line:
            line.sendall(head.encode() + (body or b""))
            answer = HTTPResponse(line)
            answer.begin()
            return answer.status, answer.read().decode(errors="replace")

    return ask


@pytest.mark.parametrize("more", ["", "; charset=punycode", "; charset=utf-7", "; x*=no''%41"])
@pytest.mark.parametrize("boundary", ["boundary=b", 'Boundary="b"'])
def test_a_form_is_read_as_utf_8_whatever_it_says(ask, more, boundary):
    headers = {"Content-Type": f"multipart/form-data{more}; {boundary}"}
    status, page = ask("/join/", headers, FORM % "é+2AA-".encode())
    assert status == 200 and 'value="é+2AA-"' in page


@pytest.mark.parametrize("root", ["//elsewhere.example", "/é"])
def test_a_visitor_cannot_choose_where_links_lead(ask, root):
    status, page = ask("/rules/", {"Daphne-Root-Path": root})
    assert status == 200 and 'href="/privacy/"' in page


def test_another_sites_odd_cookie_costs_nobody_their_login(ask):
    (client := Client()).force_login(user("Ada"))
    own = client.cookies[settings.SESSION_COOKIE_NAME]
    cookies = f'a="\\000"; {own.key}={own.value}; {own.key}="\\000{"a" * 31}"'
    assert ask("/friends/", {"Cookie": cookies})[0] == 200


@pytest.fixture
def forged_hosts_unlogged(monkeypatch):
    """Django logs each as an error, which `site` would take for a fault."""
    monkeypatch.setattr(logging.getLogger("django.security.DisallowedHost"), "disabled", True)


@pytest.mark.usefixtures("forged_hosts_unlogged")
def test_no_header_or_cookie_gives_a_server_error(ask, monkeypatch):
    rng, headers, cookies = Random(awkward.SEED), set(HEADERS), set()
    _note_what_is_read(monkeypatch, headers, cookies)
    (client := Client()).force_login(user("Ada"))
    login = {name: each.value for name, each in client.cookies.items()}
    requests = [
        ("/", None),
        ("/inbox/", None),
        ("/api/v1/me", None),
        ("/static/css/base.css", None),
    ]
    posted = ("/play/guest/", "/i18n/setlang/", "/accounts/settings/switch/", "/join/")
    requests += [(path, FORM % b"x") for path in posted]

    def send(path, body, more_headers, more_cookies):
        jar = {settings.CSRF_COOKIE_NAME: TOKEN} | rng.choice([{}, login]) | more_cookies
        sent = {"Cookie": "; ".join(map("=".join, jar.items()))}
        sent |= rng.choice([{}, {"HX-Request": "true"}]) | more_headers
        assert ask(path, sent, body)[0] < 500, f"{path} {sent!r:.1000}"

    for _ in range(2 * awkward.ROUNDS):
        for path, body in requests:
            send(path, body, {}, {})
            send(path, body, {}, dict.fromkeys(sorted(cookies), '"\\000aaaaaaaa"'))
            broken = dict.fromkeys(sorted(headers - HEADERS), "http://[")
            send(path, body, broken, {})
            for name in rng.sample(sorted(headers), 6):
                send(path, body, {name: _odd(rng)}, {})
            send(path, body, {}, {rng.choice(sorted(cookies)): _odd(rng)})
    assert {"HX-Current-URL", "Authorization"} <= headers and "frenetic_device" in cookies


@pytest.mark.usefixtures("forged_hosts_unlogged")
@pytest.mark.parametrize("path", ["/ws/lobby/", "/ws/v1/tables/any/"])
def test_no_header_of_a_handshake_gives_a_server_error(ask, site, path):
    rng = Random(awkward.SEED)
    usual = {"Upgrade": "websocket", "Connection": "Upgrade", "Origin": site.url}
    usual |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "A" * 22 + "=="}
    assert ask(path, usual)[0] == 101
    more = ["Sec-WebSocket-Protocol", "Sec-WebSocket-Extensions", "Authorization"]
    for name in sorted({*HEADERS, *usual, *more}):
        for value in ("é", "http://[", *(_odd(rng) for _ in range(awkward.ROUNDS))):
            assert ask(path, usual | {name: value})[0] < 500, f"{name}: {value!r:.200}"


def _odd(rng):
    value = rng.choice([rng.choice(ODD), rng.choice(awkward.ADDRESSES), awkward.value(rng)])
    return value.translate(dict.fromkeys(b"\0\r\n"))[:3000]


def _note_what_is_read(monkeypatch, headers, cookies):
    class Jar(dict):
        def get(self, name, default=None):
            cookies.add(name)
            return super().get(name, default)

        def __getitem__(self, name):
            cookies.add(name)
            return super().__getitem__(name)

    def get_header(self, name):
        headers.add(name)
        return header(self, name)

    header, parse = HttpHeaders.__getitem__, ASGIRequest.COOKIES.func
    monkeypatch.setattr(HttpHeaders, "__getitem__", get_header)
    monkeypatch.setattr(ASGIRequest.COOKIES, "func", lambda request: Jar(parse(request)))
