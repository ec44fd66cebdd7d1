"""A case as a curl command for a POSIX shell."""

import re
import shlex

from misdeal.config.settings import Settings
from misdeal.exporting.endpoint import endpoint_of
from misdeal.exporting.subject import Subject
from misdeal.text.json_writing import pretty


def render(subject: Subject, settings: Settings) -> str:
    endpoint = endpoint_of(settings, subject.ruling.op)
    certificates = {"cacert": settings.ca_cert, "cert": settings.client_cert, "key": settings.client_key}
    lines = [
        f"curl --silent --show-error --include --globoff --url {_word(endpoint.url)}",
        *(f"  --header {_word(f'{name}: {value}')}" for name, value in endpoint.headers.items()),
        *(f"  --{flag} {shlex.quote(str(path))}" for flag, path in certificates.items() if path),
        f"  --data-raw {shlex.quote(pretty(subject.request_to_send(settings)))}",
    ]
    needs = f"# Needs these environment variables: {', '.join(endpoint.variables)}\n"
    return (needs if endpoint.variables else "") + " \\\n".join(lines) + "\n"


def _word(template: str) -> str:
    """One shell word in which each `${NAME}` is expanded, and nothing else is."""
    parts = re.split(r"(\$\{\w+\})", template)
    return "".join(
        f'"{part}"' if index % 2 else shlex.quote(part) for index, part in enumerate(parts) if part
    )
