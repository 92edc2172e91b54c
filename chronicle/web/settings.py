"""What a site tells the server: who may frame it, call it, and be called by it."""

import secrets
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError

from chronicle.api.fhir_connection import web_address
from chronicle.core.errors import UsageError
from chronicle.core.model import Value
from chronicle.core.text import decode


def _address(text: str) -> str:
    return str(web_address(text, private=True))


def _origin(text: str) -> str:
    url = web_address(text)
    # An origin is written into the content security policy, where a space or a semicolon would start a new rule.
    if url.path.strip("/") or not all(each.isalnum() or each in ".-_:" for each in url.host):
        raise UsageError(f"{text}: an origin is a scheme, one host and a port, such as https://ehr.example.org")
    return f"{url.scheme}://{url.netloc.decode()}"


def _token(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise UsageError("CHRONICLE_TOKEN must be printable ASCII, as an HTTP header is")
    return text


Address = Annotated[str, AfterValidator(_address)]
Origin = Annotated[str, AfterValidator(_origin)]


class FhirServer(Value):
    url: Address
    client_id: str = "chronicle"
    client_secret: str | None = Field(default=None, repr=False)
    auth_origins: tuple[Origin, ...] = ()  # where its OAuth endpoints are, if not on its own host
    scope: str | None = None


class CdsClient(Value):
    issuer: str
    jwks: str  # a JWK Set's file or URL


class Settings(Value):
    token: Annotated[str, AfterValidator(_token)] = Field(
        default_factory=lambda: secrets.token_urlsafe(32), min_length=1, repr=False
    )
    host: str = "127.0.0.1"
    public_url: Address | None = None  # where users reach it, if through a proxy
    origins: tuple[Origin, ...] = ()
    fhir_servers: tuple[FhirServer, ...] = ()
    cds_clients: tuple[CdsClient, ...] = ()
    audit: Path | None = None  # else standard error
    referral_template: Path | None = None
    max_body_mb: int = Field(default=32, ge=1)

    def fhir_server(self, url: str) -> FhirServer | None:
        try:
            wanted = _address(url)
        except UsageError:
            return None
        return next((server for server in self.fhir_servers if server.url == wanted), None)


def load(file: Path | None, options: Mapping[str, Any]) -> Settings:
    """A TOML file's settings, then those options that were given. Lists add to the file's; values replace."""
    try:
        values = tomllib.loads(decode(file.read_bytes())) if file else {}
        for name, value in options.items():
            if value:
                values[name] = [*values.get(name, ()), *value] if isinstance(value, list | tuple) else value
        return Settings.model_validate(values)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file}: not valid TOML: {error}") from error
    except ValidationError as error:
        fault = error.errors()[0]
        raise UsageError(f"{file or 'settings'}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error
