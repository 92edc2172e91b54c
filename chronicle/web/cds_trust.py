"""Verifies the JWT with which a CDS Hooks client signs each call."""

import time
from contextlib import closing
from pathlib import Path

import jwt

from chronicle.api.fhir_connection import Connection, FetchError, json_object, web_address
from chronicle.web.expiring import Expiring
from chronicle.web.settings import CdsClient
from chronicle.web.site import unauthorised

ALGORITHMS = ["ES256", "ES384", "ES512", "RS256", "RS384", "RS512", "PS256", "PS384", "PS512"]
LEEWAY = 30  # seconds by which two clocks may differ
LONGEST_LIFE = 3600
KEY_SECONDS = 60


class CdsTrust:
    def __init__(self, clients: tuple[CdsClient, ...]) -> None:
        self._key_sets = {client.issuer: client.jwks for client in clients}
        self._keys = Expiring[jwt.PyJWKSet](len(clients))
        self._used = Expiring[bool](200_000, evict=False)
        for place in self._key_sets.values():
            if "://" in place:
                web_address(place, private=True)
            else:
                _key_set(place)

    def verify(self, token: str, audience: str) -> str:
        """The caller's issuer. Keys come from the site's settings only; a `jku` header is never followed."""
        try:
            issuer = jwt.decode(token, options={"verify_signature": False}).get("iss")
            if not isinstance(issuer, str) or issuer not in self._key_sets:
                raise unauthorised("the JWT's issuer is not among this site's cds_clients")
            key = self._keys_of(issuer)[jwt.get_unverified_header(token)["kid"]].key
            required = ["iss", "aud", "exp", "iat", "jti"]
            claims = jwt.decode(token, key, ALGORITHMS, {"require": required}, audience=audience, leeway=LEEWAY)
        except KeyError as error:
            raise unauthorised("the JWT's kid names none of its issuer's keys") from error
        except (jwt.PyJWTError, TypeError, ValueError) as error:
            raise unauthorised(f"the JWT was refused: {error}") from error
        life = int(claims["exp"]) - time.time() + LEEWAY
        if life > LONGEST_LIFE + 2 * LEEWAY:
            raise unauthorised("the JWT must expire within an hour")
        if not self._used.add(f"{issuer} {claims['jti']}", True, life):
            raise unauthorised("the JWT has been used before")
        return issuer

    def _keys_of(self, issuer: str) -> jwt.PyJWKSet:
        keys = self._keys.get(issuer)
        if keys is None:
            keys = _key_set(self._key_sets[issuer])
            self._keys.add(issuer, keys, KEY_SECONDS)
        return keys


def _key_set(place: str) -> jwt.PyJWKSet:
    try:
        if "://" not in place:
            return jwt.PyJWKSet.from_dict(json_object(Path(place).read_bytes()))
        with closing(Connection(place)) as connection:
            return jwt.PyJWKSet.from_dict(json_object(connection.download(place, "application/json")[1]))
    except (FetchError, jwt.PyJWTError) as error:
        raise FetchError(f"{place}: no JWK Set could be read: {error}") from error
