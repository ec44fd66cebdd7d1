"""Asking a target a few hands that are written out here, with no run around it."""

from contextlib import closing, contextmanager
from pathlib import Path

from misdeal.checking.examiner import open_examiner
from misdeal.config.loading import load_settings
from misdeal_strategies import Case
from shorthand import DEEP, hand


def opened_to(amount, **fields):
    """The small blind's decision after a raise by the button. It is legal from 200."""
    return Case.of("decide", hand([DEEP] * 3, f"raise:{amount}", 1, **fields))


PLAIN = [opened_to(amount) for amount in range(300, 320)]
WITH_ANTE = opened_to(300, ante=10)
TOO_SMALL = opened_to(150)
ON_THE_FLOP = Case.of("decide", hand([DEEP] * 3, "raise:300 call fold 2c7d9h bet:200", 0))


@contextmanager
def asking(config="", *, is_up=False, **flags):
    """An examiner. One whose target `is_up` has had a plain hand accepted, as at the start of a run."""
    if config:
        Path("misdeal.toml").write_text(config)
    examiner = open_examiner(load_settings(None, flags))
    with closing(examiner.target):
        if is_up:
            assert examiner.examine(PLAIN[0]).answer.status == "ok"
            examiner.health.trust(PLAIN[0], accepted=True)
        yield examiner


def statuses(outcomes):
    return [outcome.answer.status for outcome in outcomes]


def symptoms(outcome):
    return {difference.symptom for difference in outcome.differences}
