"""A push service on loopback, and the browsers behind it.

It decrypts and verifies by the RFCs, without the libraries that the site sends with.
"""

import hmac
import json
import re
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.test import Client

CURVE = ec.SECP256R1()


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(f"{text}==")


def point(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def decrypt(body, key, auth):
    """RFC 8291, section 3.4."""

    def hkdf(salt, material, info, length):
        extracted = hmac.digest(salt, material, "sha256")
        return hmac.digest(extracted, info + b"\1", "sha256")[:length]

    salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
    material = hkdf(auth, shared, b"WebPush: info\0" + point(key) + sender, 32)
    cipher = AESGCM(hkdf(salt, material, b"Content-Encoding: aes128gcm\0", 16))
    padded = cipher.decrypt(hkdf(salt, material, b"Content-Encoding: nonce\0", 12), record, None)
    assert padded.rstrip(b"\0").endswith(b"\2")
    return padded.rstrip(b"\0")[:-1]


def verify(authorization, site_key, audience):
    """RFC 8292."""
    token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", authorization).groups()
    head, claims, signature = map(decode, token.split("."))
    assert key == site_key
    pair = utils.encode_dss_signature(*map(int.from_bytes, (signature[:32], signature[32:])))
    public = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decode(key))
    public.verify(pair, token.rpartition(".")[0].encode(), ec.ECDSA(SHA256()))
    claims = json.loads(claims)
    assert (json.loads(head)["alg"], claims["aud"]) == ("ES256", audience)
    assert 0 < claims["exp"] - time.time() <= 24 * 60 * 60
    assert claims["sub"].startswith(("https://", "mailto:"))


class Device(list):
    """Each message that reached this browser, decrypted."""

    def __init__(self, service):
        self.key, self.auth = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        self.endpoint = f"{service.origin}/push/{secrets.token_urlsafe()}"
        self.answers = []  # given before the service starts to accept: a status, and any headers
        self.attempts = 0
        self.on_arrival = lambda: None
        service.devices[self.endpoint] = self

    @property
    def fields(self):
        keys = {"p256dh": encode(point(self.key)), "auth": encode(self.auth)}
        return {"endpoint": self.endpoint} | keys

    def subscribe(self, user, client=None):
        self.client = client or Client()
        self.client.force_login(user)
        self.site_key = self.client.post("/notifications/push/", self.fields).json()["key"]
        return self

    @property
    def titles(self):
        return [message["title"] for message in self]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        device = service.devices[service.origin + self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device.attempts += 1
        device.on_arrival()
        status, headers = device.answers.pop(0) if device.answers else (201, {})
        if status == 201:
            verify(self.headers["Authorization"], device.site_key, service.origin)
            assert self.headers["Content-Encoding"] == "aes128gcm" and len(body) <= 4096
            assert re.fullmatch(r"[\w-]{1,32}", self.headers["Topic"])
            device.headers, device.body = self.headers, body
            device.append(json.loads(decrypt(body, device.key, device.auth)))
        with suppress(ConnectionError):  # the site may have stopped waiting
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def push_service():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False) as service:
        service.request_queue_size = 64
        service.server_bind()
        service.server_activate()
        service.origin, service.devices = f"http://127.0.0.1:{service.server_port}", {}
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            service.shutdown()
