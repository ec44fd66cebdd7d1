"""The case that is exported."""

from typing import Any

from misdeal.config.settings import Settings
from misdeal.errors import MisdealError
from misdeal.explaining import Story, explain_ruling
from misdeal.model.question import digest
from misdeal.targets.base import Wire
from misdeal.targets.secrets import Secrets
from misdeal.targets.translating import Translation
from misdeal.text.json_writing import flat
from misdeal_oracles.objections import Unsupported
from misdeal_strategies import Case


class Subject:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.ruling = story.ruling
        self.digest = digest(story.ruling.op, story.request, story.rules)

    def request_to_send(self, settings: Settings) -> Any:
        """The request in the target's own form, with a `request_id` and the config's additions."""
        secrets = Secrets()
        translation = Translation.of(settings, secrets)
        try:
            request = translation.request_for(Case(self.ruling.op, self.story.request, self.ruling))
        except Unsupported as skip:
            raise MisdealError(f"the target cannot be asked this case: {skip.message}") from None
        if secrets.hide(text := flat(request)) != text:
            raise MisdealError("the adapter puts a secret into the request, so it is not exported")
        request = Wire(additions=settings.additions, game_types=settings.game_types).completed(request)
        has_id = isinstance(request, dict) and not translation.writes
        return {"request_id": f"misdeal-{self.digest}", **request} if has_id else request

    def account_as_comment(self) -> str:
        """The account as a comment for Python or TOML. It holds no control character that could end one."""
        return "\n".join(f"# {line}".rstrip() for line in explain_ruling(self.story))
