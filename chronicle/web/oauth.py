"""The OAuth client of SMART App Launch: discovery, the code exchange with PKCE, and refresh."""

import base64
import hashlib
from dataclasses import dataclass, field
from urllib.parse import quote

import httpx

from chronicle.api.fhir_connection import Connection, FetchError, Json, http_client, json_object, lies_under, send
from chronicle.web.settings import FhirServer

_CONTEXT_SCOPES = "launch openid fhirUser online_access"


@dataclass(frozen=True)
class Authoriser:
    server: FhirServer
    authorization_endpoint: httpx.URL
    token_endpoint: httpx.URL
    scope: str

    def authorization_url(self, launch: str, redirect_uri: str, state: str, verifier: str) -> str:
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=").decode()
        query = {
            "response_type": "code",
            "client_id": self.server.client_id,
            "redirect_uri": redirect_uri,
            "launch": launch,
            "scope": self.scope,
            "state": state,
            "aud": self.server.url,
            "code_challenge": challenge,
            "code_challenge_method": "S256",
        }
        return str(self.authorization_endpoint.copy_merge_params(query))

    def exchange(self, **form: str) -> Json:
        """Ask the token endpoint. It is never retried or redirected: a code is good once, and only there."""
        headers = {"Accept": "application/json"}
        if secret := self.server.client_secret:
            pair = f"{quote(self.server.client_id, safe='')}:{quote(secret, safe='')}"
            headers["Authorization"] = f"Basic {base64.b64encode(pair.encode()).decode()}"
        else:
            form["client_id"] = self.server.client_id
        with http_client() as client:
            response, body = send(client, client.build_request("POST", self.token_endpoint, data=form, headers=headers))
        tokens = json_object(body) if response.status_code == 200 else {}
        if not isinstance(tokens.get("access_token"), str):
            raise FetchError("the sign-in had expired or was refused", 401)
        return tokens


@dataclass
class Renewal:
    """Gives a new access token each time it is called, for as long as the EHR allows."""

    authoriser: Authoriser
    refresh_token: str = field(repr=False)

    def __call__(self) -> str:
        tokens = self.authoriser.exchange(grant_type="refresh_token", refresh_token=self.refresh_token)
        self.refresh_token = tokens.get("refresh_token") or self.refresh_token
        return str(tokens["access_token"])


def discover(connection: Connection, server: FhirServer) -> Authoriser:
    found = json_object(connection.download(".well-known/smart-configuration", "application/json")[1])
    if "S256" not in str(found.get("code_challenge_methods_supported", "S256")):
        raise FetchError("it does not offer PKCE with S256")
    access = "patient/*.rs" if "permission-v2" in str(found.get("capabilities")) else "patient/*.read"
    return Authoriser(
        server,
        _endpoint(found, "authorization_endpoint", connection.base, server),
        _endpoint(found, "token_endpoint", connection.base, server),
        server.scope or f"{_CONTEXT_SCOPES} {access}",
    )


def _endpoint(configuration: Json, name: str, base: httpx.URL, server: FhirServer) -> httpx.URL:
    try:
        url = httpx.URL(f"{base}/").join(configuration[name])
    except (KeyError, TypeError, ValueError, httpx.InvalidURL) as error:
        raise FetchError(f"its SMART configuration gives no {name}") from error
    if not any(lies_under(url, origin) for origin in (base.join("/"), *map(httpx.URL, server.auth_origins))):
        raise FetchError(f"its {name} is on another host; if that is right, add it to this server's auth_origins")
    return url
