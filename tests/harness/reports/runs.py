"""Reports to render."""

from collections import Counter

from harness.explaining.hands import HOSTILE, ODD_CHIP, SHORT_ALL_IN, finding, request
from misdeal.model.report import Report
from misdeal_strategies.situations.names import SITUATIONS

MISSED = "closed by one chip"


def passing(**fields):
    return Report(**{"command": "fuzz", "target": "--py mine:parse", "cases": 1000} | fields)


def full():
    """A run with something of every kind."""
    minimum, payout = {"status": "ok", "min_raise_to": 550}, {"status": "ok", "stacks": {"1": 151, "2": 1250}}
    return passing(
        findings=[
            finding(ODD_CHIP, payout, "settle", id="side_pots-new", flaky=True),
            finding(SHORT_ALL_IN, minimum, id="min_raise-new", replay="misdeal replay min_raise-new"),
            finding(
                request([900, 900], "raise 199", cards=1), {"status": "ok"}, id="min_raise-old", known=True
            ),
        ],
        disputes=[finding(SHORT_ALL_IN, minimum, id="a-dispute", symptom="dispute:min_raise_to")],
        departures=[finding(SHORT_ALL_IN, minimum, id="a-departure", symptom="departure:other")],
        saved={"min_raise-new": "failed", "twin": "failed", "mended": "passed", "elsewhere": "skipped"},
        fixed=["mended"],
        notes=["Settling was not tested."],
        coverage=Counter({(name, ""): 5 for name in SITUATIONS if name != MISSED}),
    )


def hostile():
    """A run in which every text that comes from outside is an attack."""
    texts = dict.fromkeys(("id", "topic", "symptom", "file", "replay", "stderr", "note"), HOSTILE)
    played = request([900, 900], "call", cards=1)
    played["hand"]["actions"]["entries"].append({"action": HOSTILE})
    findings = [
        finding(played, {"status": "crash", "reason": HOSTILE}, **texts),
        finding(SHORT_ALL_IN, {"status": "ok", "street": HOSTILE, "stacks": {HOSTILE: 1}}, **texts),
        finding(HOSTILE, [HOSTILE], **texts),
    ]
    lists = {name: [HOSTILE] for name in ("notes", "fixed", "compared")}
    words = dict.fromkeys(("command", "target", "shard", "error"), HOSTILE)
    return passing(findings=findings, saved={HOSTILE + "2": "failed"}, **lists, **words)
