"""A phone that makes and uses one passkey, and answers as a browser would."""

import json
import secrets
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import AttestationObject, AttestedCredentialData, AuthenticatorData


class Device:
    def __init__(self, origin="http://localhost"):
        self.origin, self.unlocked = origin, True
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.id = secrets.token_bytes(16)

    def create(self, options):
        self.owner, self.host = options["user"]["id"], options["rp"]["id"]
        public = ES256.from_cryptography_key(self.key.public_key())
        made = AttestedCredentialData.create(bytes(16), self.id, public)
        proof = AttestationObject.create("none", self._data(made), {})
        return self._answer(self._client("create", options), attestationObject=proof)

    def get(self, options):
        client, data = self._client("get", options), self._data()
        signature = self.key.sign(data + sha256(client).digest(), ec.ECDSA(SHA256()))
        return self._answer(client, authenticatorData=data, signature=signature)

    def _client(self, verb, options):
        said = {
            "type": f"webauthn.{verb}",
            "challenge": options["challenge"],
            "origin": self.origin,
        }
        return json.dumps(said).encode()

    def _data(self, made=b""):
        flag = AuthenticatorData.FLAG
        flags = flag.UP | (flag.UV if self.unlocked else 0) | (flag.AT if made else 0)
        return AuthenticatorData.create(sha256(self.host.encode()).digest(), flags, 0, made)

    def _answer(self, client, **parts):
        parts = {name: websafe_encode(part) for name, part in parts.items()}
        response = {"clientDataJSON": websafe_encode(client), "userHandle": self.owner, **parts}
        name = websafe_encode(self.id)
        return json.dumps({"type": "public-key", "id": name, "rawId": name, "response": response})
