"""Requests to one FHIR server, and to nothing else: retries, redirects, token renewal and size limits."""

import ssl
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import unquote

import httpx
import orjson

from chronicle.core.errors import ChronicleError, UsageError

Json = dict[str, Any]

LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})
MAX_RESPONSE_BYTES = 64 * 2**20
MAX_REDIRECTS = 5
PAUSES = (0.2, 1.0)  # seconds before the second and third attempts
MAX_PAUSE = 15.0
PASSING = frozenset({408, 429, 500, 502, 503, 504})


class FetchError(ChronicleError):
    """A request failed. The message gives the cause, and holds no token and nothing that the server wrote."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


def web_address(text: str, *, private: bool = False) -> httpx.URL:
    """Parse a configured address. A `private` one will carry secrets, so it must be encrypted or on loopback."""
    try:
        url = httpx.URL(text.strip().rstrip("/"))
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or url.query or url.fragment:
        raise UsageError("an address must look like https://host/path, with no password, query or fragment")
    if private and url.scheme == "http" and url.host not in LOOPBACK:
        raise UsageError(f"{url}: plain HTTP would expose tokens and records; use https")
    return url


def lies_under(url: httpx.URL, base: httpx.URL) -> bool:
    path = unquote(url.path)
    return (
        (url.scheme, url.host, url.port) == (base.scheme, base.host, base.port)
        and not url.userinfo
        and f"{path}/".startswith(base.path.rstrip("/") + "/")
        and not any(part.startswith("..") for part in path.replace("\\", "/").split("/"))
    )


@cache
def _trust() -> ssl.SSLContext:
    return ssl.create_default_context()


def http_client() -> httpx.Client:
    # A proxy named in the environment would be one more host that sees the traffic.
    return httpx.Client(timeout=httpx.Timeout(30, connect=5), trust_env=False, verify=_trust())


def send(client: httpx.Client, request: httpx.Request) -> tuple[httpx.Response, bytes]:
    """One exchange, with no redirect followed and the body's size bounded."""
    try:
        response = client.send(request, stream=True)
        try:
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_RESPONSE_BYTES:
                    raise FetchError(f"a response was larger than {MAX_RESPONSE_BYTES >> 20} MB", 413)
        finally:
            response.close()
    except httpx.TimeoutException as error:
        raise FetchError("the server did not answer in time", 0) from error
    except httpx.HTTPError as error:
        untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
        raise FetchError("its certificate is not trusted" if untrusted else "the connection failed") from error
    return response, bytes(body)


def json_object(body: bytes) -> Json:
    try:
        found = orjson.loads(body.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError:
        found = None
    if not isinstance(found, dict):
        raise FetchError("the answer was not a JSON object")
    return found


class Connection:
    """Safe to share between threads. `renew` returns a fresh access token when the server refuses the old one."""

    def __init__(self, base: str, token: str | None = None, renew: Callable[[], str] | None = None) -> None:
        self.base = web_address(base, private=bool(token))
        if token and not (token.isascii() and token.isprintable()):
            raise UsageError("the access token holds characters that no token has; copy it again")
        self._token = token
        self._renew = renew
        self._renewing = threading.Lock()
        self._client = http_client()

    def close(self) -> None:
        self._client.close()

    def get(self, address: str, **query: str) -> Json:
        return json_object(self.download(address, "application/fhir+json, application/json", **query)[1])

    def download(self, address: str, accept: str, **query: str) -> tuple[str, bytes]:
        """The media type and body at an address, which is absolute or relative to the base."""
        url = self.resolve(address)
        if query:
            url = url.copy_merge_params(query)
        for _ in range(MAX_REDIRECTS + 1):
            response, body = self._authorised(url, accept)
            if response.has_redirect_location:
                url = self.resolve(response.headers["location"], url)
            elif response.status_code == 200:
                return response.headers.get("content-type", ""), body
            else:
                refusals = {401: "the sign-in had expired or was refused", 403: "access was refused"}
                status = response.status_code
                raise FetchError(refusals.get(status, f"the server answered {status}"), status)
        raise FetchError("the server redirected too many times")

    def resolve(self, address: str, start: httpx.URL | None = None) -> httpx.URL:
        try:
            url = (start or httpx.URL(f"{self.base}/")).join(address)
        except (httpx.InvalidURL, ValueError) as error:
            raise FetchError("the server gave a malformed link") from error
        if not lies_under(url, self.base):
            raise FetchError("a link led away from the configured server, and was not followed")
        return url

    def _authorised(self, url: httpx.URL, accept: str) -> tuple[httpx.Response, bytes]:
        token = self._token
        response, body = self._with_retries(url, accept, token)
        if response.status_code != 401 or self._renew is None:
            return response, body
        with self._renewing:
            if self._token == token:  # else another thread has renewed it
                self._token = self._renew()
        return self._with_retries(url, accept, self._token)

    def _with_retries(self, url: httpx.URL, accept: str, token: str | None) -> tuple[httpx.Response, bytes]:
        headers = {"Accept": accept} | ({"Authorization": f"Bearer {token}"} if token else {})
        request = self._client.build_request("GET", url, headers=headers)
        for pause in PAUSES:
            try:
                response, body = send(self._client, request)
            except FetchError as error:
                if error.status is not None:  # too large or too slow: it would be so again
                    raise
                time.sleep(pause)
                continue
            if response.status_code not in PASSING:
                return response, body
            asked = response.headers.get("retry-after", "")
            time.sleep(min(int(asked), MAX_PAUSE) if asked.isdecimal() else pause)
        return send(self._client, request)
