"""A stand-in for Discord and Slack on loopback, which holds posts to their documented rules."""

import html
import json
import os
import re
import threading
from contextlib import contextmanager, suppress
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from unittest.mock import patch

from games import clock

TOKEN = "hush-T0KEN_of_the_channel"
_LINK = r"https?://\S+|\b[\w-]+\.[a-z]{2,}\b\S*"


class Post(NamedTuple):
    text: str  # as a reader sees it
    links: list[str]
    live: list[str]  # mentions and markup


class Refusal(Exception):
    pass


def _as_discord_shows(body):
    content = body.get("content", "")
    if not 0 < len(content.encode("utf-16-le")) // 2 <= 2000:
        raise Refusal
    unescaped = re.sub(r"\\[^\w\s]|\\_", " ", content)
    live = re.findall(r"(?m)[*_~`|]|<[@#t:]|\]\(|:\w+:|^(?:#|>|-|\d+\.) ", unescaped)
    if body.get("allowed_mentions") != {"parse": []}:
        live.append("mentions are allowed")
    live += re.findall("@everyone|@here", content)
    return Post(re.sub(r"\\([^\w\s]|_)", r"\1", content), re.findall(_LINK, content), live)


def _as_slack_shows(body):
    parts = [block["text"] for block in body.get("blocks", ())]
    if not body.get("text") or not all(0 < len(part["text"]) <= 3000 for part in parts):
        raise Refusal
    plain = [body["text"], *(part["text"] for part in parts if part["type"] == "plain_text")]
    live = re.findall(r"[<>]|&(?!amp;|lt;|gt;)|@\w", "\n".join(plain))
    if body.get("mrkdwn") is not False or body.get("parse") != "none" or body.get("link_names"):
        live.append("the text is parsed")
    marked = [part["text"] for part in parts if part["type"] == "mrkdwn"]
    live += [text for text in marked if not re.fullmatch(r"<https?://[^|>]+>", text)]
    shown = "\n".join(html.unescape(part["text"].strip("<>")) for part in parts)
    return Post(shown, re.findall(_LINK, shown), live)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.paths.append(self.path)
        self.server.on_arrival()
        status, headers = self._answer(body)
        text = headers.pop("body", "")
        with suppress(ConnectionError):
            self.send_response(status)
            for header in (headers | {"Content-Length": len(text)}).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(text.encode())

    def _answer(self, body):
        server = self.server
        if server.answers:
            return server.answers.pop(0)
        if TOKEN not in self.path:
            return 404, {}
        if server.last_at and clock.now() < server.last_at + timedelta(seconds=1):
            return 429, {"Retry-After": "1"}
        try:
            assert self.headers["Content-Type"] == "application/json"
            post = (_as_discord_shows if "/api/" in self.path else _as_slack_shows)(body)
        except Refusal:
            return 400, {}
        server.last_at = clock.now()
        server.posts.append(post._replace(text=post.text.replace("\u200b", "")))
        return 200, {"body": "ok"}

    def log_message(self, *_):
        pass


class Messenger(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.discord = f"{self.origin}/api/webhooks/123/{TOKEN}"
        self.slack = f"{self.origin}/services/T1/B1/{TOKEN}"
        self.posts, self.paths, self.last_at = [], [], None
        self.answers = []  # given before it starts to accept: a status, and headers or a "body"
        self.on_arrival = lambda: None


@contextmanager
def messenger():
    with Messenger() as server, patch.dict(os.environ, no_proxy="127.0.0.1"):
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
