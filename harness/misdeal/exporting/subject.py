"""The case that is exported."""

from __future__ import annotations

from typing import Any

from misdeal.config.settings import Settings
from misdeal.explaining import Story, explain_ruling
from misdeal.model.question import digest
from misdeal.targets.base import with_additions


class Subject:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.ruling = story.ruling
        self.digest = digest(story.ruling.op, story.request, story.rules)

    def request_to_send(self, settings: Settings) -> Any:
        """With a `request_id` and the config's additions, which a service may insist on."""
        request = with_additions(self.story.request, settings.additions)
        return {"request_id": f"misdeal-{self.digest}", **request} if isinstance(request, dict) else request

    def account_as_comment(self) -> str:
        """For Python and TOML alike. The lines hold no control character, so none can end its comment."""
        return "\n".join(f"# {line}".rstrip() for line in explain_ruling(self.story))
