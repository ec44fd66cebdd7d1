"""Text from users and targets stays text."""

import re

# GitHub Actions obeys a line that starts with "::". It, Azure Pipelines and TeamCity obey "##[", "##vso[" and
# "##teamcity[" anywhere in one.
LOG_COMMAND = re.compile(r"(?<=#)#(?=\w*\[)")
_LEADING_COLONS = re.compile(r"^( *):(?=:)", re.MULTILINE)


def printable(text: str) -> str:
    """`text` with each control character but the newline spelled out, so that it can drive nothing."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text)


def inert(text: str) -> str:
    """`printable` text in which a CI service finds no log command either."""
    return LOG_COMMAND.sub(r"\\x23", _LEADING_COLONS.sub(r"\1\\x3a", printable(text)))
