"""Kinds of count."""

from collections import Counter
from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(ge=0)]


class Coverage(Counter[tuple[str, str]]):
    """Answered cases by situation and context. The context "" is the situation's total."""
