"""A push service on loopback that is also the browser: it decrypts what it is sent (RFC 8291)."""

import json
import queue
import secrets
import ssl
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address
from typing import NamedTuple

import jwt
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from tests.server import PATIENCE

CURVE = ec.SECP256R1()


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)


class Push(NamedTuple):
    path: str
    headers: dict
    body: bytes
    message: dict

    def claims(self, site_key):
        """Raises unless the site's key signed them."""
        token, key = self.headers["authorization"].removeprefix("vapid t=").split(", k=")
        assert key == site_key
        public = key_at(urlsafe_b64decode(key + "="))
        return jwt.decode(token, public, ["ES256"], audience="https://127.0.0.1")


class PushService:
    """Use in a `with`, and trust `certificate`. A push gets the next of `replies`, or 201."""

    def __init__(self, folder):
        self.certificate = folder / "push.pem"
        self.replies, self.received = [], []
        self._arrivals = queue.Queue()
        self._key, self._auth = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )

    def __enter__(self):
        self.certificate.write_bytes(_self_signed())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        self._server = HTTPServer(("127.0.0.1", 0), _Handler)
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self._server.service, self.host = self, f"127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    @property
    def keys(self):
        return {"p256dh": encoded(self._point), "auth": encoded(self._auth)}

    def subscription(self, name="phone"):
        return {"endpoint": f"https://{self.host}/{name}", **self.keys}

    def next_received(self):
        return self._arrivals.get(timeout=PATIENCE)

    def take(self, path, headers, body):
        self.received.append(Push(path, headers, body, self._decrypt(body)))
        self._arrivals.put(self.received[-1])
        return self.replies.pop(0) if self.replies else 201

    def _decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), key_at(sender))
        info = b"WebPush: info\0" + self._point + sender
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(self.server.service.take(self.path, dict(self.headers), body))
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *said):
        pass


def _self_signed():
    key, now = ec.generate_private_key(CURVE), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Push")
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    certificate = builder.add_extension(loopback, critical=False).sign(key, SHA256())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM) + private
