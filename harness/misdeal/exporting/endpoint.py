"""A URL and headers fit to be shared: whatever may be a secret is a reference to an environment variable."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from misdeal.config.settings import VARIABLE, Settings
from misdeal.errors import MisdealError

_NO_URL = "${MISDEAL_URL}"
_PUBLIC_HEADERS = ("accept", "content-type", "user-agent")


@dataclass(frozen=True)
class Endpoint:
    url: str
    headers: Mapping[str, str]

    @property
    def variables(self) -> list[str]:
        texts = (self.url, *self.headers.values())
        return sorted({match[1] for text in texts for match in VARIABLE.finditer(text)})


def endpoint_of(settings: Settings, op: str) -> Endpoint:
    if op != "decide":
        raise MisdealError("an HTTP service is asked only to decide, and this is a settle case")
    url = settings.target.value if settings.target and settings.target.kind == "url" else _NO_URL
    if not url.isprintable() or not (url.lower().startswith(("http://", "https://")) or VARIABLE.match(url)):
        raise MisdealError("the URL must start with http:// or https://, and hold no control character")
    url = re.sub(r"(?<=//)[^/]*(?=@)", lambda match: _credentials(match[0]), url, count=1)
    url = re.sub(r"(?<=[?&])([^=&]*)=([^&]*)", lambda match: f"{match[1]}={_hidden(*match.groups())}", url)

    headers = {}
    for name, value in (
        settings.headers_for(settings.target) if settings.target else settings.headers
    ).items():
        if not re.fullmatch(r"[\w.-]+", name, re.ASCII) or not value.isprintable():
            raise MisdealError(f"the header {name!r} has a character that HTTP does not allow")
        # A file that is shared runs nobody's command.
        value = re.sub(r"\$\(.+\)$", _hidden(name, "a command's output"), value)
        headers[name] = value if name.lower() in _PUBLIC_HEADERS else _hidden(name, value)
    if "content-type" not in map(str.lower, headers):
        headers = {"Content-Type": "application/json", **headers}
    return Endpoint(_braced(url), {name: _braced(value) for name, value in headers.items()})


def _credentials(text: str) -> str:
    user, colon, password = text.partition(":")
    return _hidden("user", user) + colon + _hidden("password", password)


def _hidden(name: str, value: str) -> str:
    """A variable in place of a value that names none, as that may be a key."""
    if not value or VARIABLE.search(value):
        return value
    return f"${{MISDEAL_{re.sub(r'[^A-Z0-9]', '_', name.upper())}}}"


def _braced(text: str) -> str:
    def brace(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        if not (name.isascii() and name.isidentifier()):
            raise MisdealError(f"{name!r} cannot be the name of an environment variable")
        return f"${{{name}}}"

    return VARIABLE.sub(brace, text)
