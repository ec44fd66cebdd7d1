"""Following a path such as `hand.players[1].stack` into a request that may be malformed."""

import re
from typing import Any

_STEP = re.compile(r"\.?(\w+)|\[(\d+)\]")


def nearest_object(request: Any, path: str) -> tuple[str, Any]:
    """The innermost object that holds what `path` names, or that should, with its own path."""
    found, value = ("", request), request
    for step in _STEP.finditer(path):
        if isinstance(value, dict):
            found = path[: step.start()], value
            value = value.get(step[1])
        elif isinstance(value, list) and step[2] and int(step[2]) < len(value):
            value = value[int(step[2])]
        else:
            break
    return found
