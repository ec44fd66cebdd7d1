"""Text from users and targets stays text."""

from __future__ import annotations


def printable(text: str) -> str:
    """`text` with each control character but the newline spelled out, so that it can drive nothing."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text)
