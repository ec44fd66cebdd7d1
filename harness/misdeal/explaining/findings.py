"""A finding in words: its headline, and the account that bears it out."""

from contextlib import suppress

from misdeal.checking.crashes import crash_in
from misdeal.errors import own_error
from misdeal.explaining.consequences import consequence
from misdeal.explaining.fields import changes
from misdeal.explaining.layout import WIDTH, as_json, clipped, columns, counted, fitted, in_one_line, listed
from misdeal.explaining.mismatches import Point, point_of
from misdeal.explaining.objections import fault_of
from misdeal.explaining.story import Story
from misdeal.model.finding import Finding
from misdeal.text.safe import inert
from misdeal_oracles.comparing import Difference, every_difference, following_from, wrong_fields
from misdeal_oracles.misreadings import MISREADINGS, misread
from misdeal_oracles.names import FAILURES, Topic

_MOST_CHANGES = 12
_STDERR_LINES = 6
_NEEDS = {
    "ante": "an ante",
    "bb_ante": "a big-blind ante",
    "straddle": "a straddle",
    "posts": "a post",
    "short_blind": "a player all-in from a forced bet",
    "dead button": "a dead button",
    "seat_gaps": "an empty seat",
    "listing_order": "players listed out of order",
    "extra_fields": "a harmless extra field",
    "large numbers": "large numbers",
    "short all-in": "a short all-in",
    "side pot": "a side pot",
    "play after an all-in": "play on a street after an all-in",
    "dead money": "folded chips",
    "odd chip": "an odd chip",
}
_ABOUT = {
    "refused": "in which a legal hand is refused",
    "min_raise": "about the minimum raise",
    "side_pots": "about pots and payouts",
    "showdown": "about the best hand",
    "order": "about whose turn it is",
}
_FAILURES = {
    "crash": ("crashes", "crashed"),
    "hang": ("gives no answer", "gave no answer"),
    "protocol": ("breaks the protocol", "broke the protocol"),
}


class Account:
    """One finding, judged afresh: the ruling has more to say than the saved `expected`."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding
        omits = finding.expected.get("reason") == "omitted_fields"
        self.story = Story(finding.op, finding.request, finding.rules, for_target=omits)
        self.kind, self.detail = finding.symptom.what, finding.symptom.how
        self.who = "pokerkit" if self.kind in ("departure", "dispute") else "The parser"
        self.misreading = MISREADINGS.get(finding.misreading or "")
        self.reply = finding.actual if isinstance(finding.actual, dict) else {}
        found = every_difference(self.story.ruling, finding.actual)
        found.sort(key=lambda each: (each.symptom != finding.symptom, each.what != self.kind))
        self.failed = bool(found) and found[0].what == "protocol"
        wrong = wrong_fields(self.story.ruling, finding.actual)
        follows = {self.kind, *following_from(self.kind, finding.op)}
        #: The wrong fields that this finding is about, and those that need not follow from them.
        self.other_fields = [name for name in wrong if follows.isdisjoint(each.what for each in wrong[name])]
        if self.misreading or len(self.other_fields) == len(wrong):
            self.other_fields = []
        self.own_fields = [name for name in wrong if name not in self.other_fields]
        self.point = self._point(found)

    def _point(self, found: list[Difference]) -> Point:
        finding, detail = self.finding, self.detail
        if self.kind == "invariant":
            said = in_one_line(finding.assertion, 600)
            lines = [
                f"The invariant {detail} does not hold: {said}",
                f"  verdict = {as_json(finding.actual, 400)}",
            ]
            return Point(f"breaks the invariant {detail}: {said}", lines)
        if self.kind == "silenced":
            does = "answers unsupported" if detail == "unsupported" else f"leaves out {detail}"
            line = f"The parser {does} here, so a bug in this hand would go unseen."
            return Point(f"{does}, where it used to answer", [line])
        if self.kind == "outside":
            line = f'This table is outside the limit {detail}, and outside = "reject" forbids an ok.'
            return Point(f"serves a table outside the limit {detail}", [line])
        if self.failed:
            return self._failure(found[0].actual)
        if found:
            topic, entry = self._place_of_refusal()
            return point_of(self.story, found[0], topic, self.who, entry)
        line = f"The recorded answer, {as_json(finding.actual)}, does not differ from the ruling."
        return Point(f"showed {in_one_line(finding.symptom, 60)}", [line])

    def _place_of_refusal(self) -> tuple[Topic, int | None]:
        """The topic and entry of a refusal. A misreading that plays every entry objects to the turn."""
        finding = self.finding
        if self.misreading is None or self.kind != "refused":
            return finding.topic, finding.refused_entry
        ruling = misread(frozenset([self.misreading.name])).judge(finding.op, finding.request, finding.rules)
        return "order" if ruling.hand and ruling.entry is None else finding.topic, ruling.entry

    def headline(self) -> str:
        if self.misreading:
            return f"answers as if it {self.misreading.does}"
        count = len(self.finding.after)
        subject = "pokerkit " if self.who == "pokerkit" else ""
        if count:
            subject += f"only after {counted(count, 'other request') if count > 1 else 'another request'}, "
        instead = self.finding.instead and f"refuses a legal hand, and {self.finding.instead}"
        return clipped(inert(subject + (instead or self.point.headline)), WIDTH)

    def lead(self) -> list[str]:
        """The mistake and the evidence for it, or else what is known of one that has no name."""
        finding, misreading = self.finding, self.misreading
        if finding.after:
            return [
                "The answer is wrong only after the parser has been sent something else, so it keeps "
                "something from one request to the next, such as a cached reply."
            ]
        if misreading is None:
            return [] if finding.known or finding.flaky or not finding.wrong_answers else self._unnamed()
        said = []
        if finding.right_answers:
            given = counted(finding.count - finding.lookalikes, "wrong answer")
            said.append(f"That mistake would cause {given} of the run.")
        if finding.right_answers and not finding.exceptions:
            beside = ", once the other findings are allowed for" * (finding.wrong_answers > finding.count)
            said.append(f"No answer that was checked speaks against it{beside}.")
        if finding.exceptions:
            said.append(
                f"But the parser got {counted(finding.exceptions, 'answer')} right that this mistake would "
                "make wrong. Another bug may cancel it out there."
            )
        if finding.lookalikes:
            alike = counted(finding.lookalikes, "similar wrong answer")
            said.append(f"The mistake does not explain {alike}, so this finding may hold a second bug.")
        said += [*self._other_topics(), f"{misreading.rule.right} ({misreading.rule.source})."]
        if misreading.house_rule:
            said.append(f"If the parser's way is the house rule, run with --rule {misreading.house_rule}.")
        return [" ".join(said)]

    def _other_topics(self) -> list[str]:
        """Says that the finding's other answers break further rules, which it would otherwise hide."""
        if not (topics := self.finding.other_topics):
            return []
        counts = listed(f"{count:,} {_ABOUT.get(topic, f'about {topic}')}" for topic, count in topics.items())
        if sum(topics.values()) >= self.finding.count:
            return [f"This hand was traced from wrong answers of other kinds: {counts}."]
        return [f"The wrong answers include {counts}."]

    def _unnamed(self) -> list[str]:
        finding = self.finding
        if finding.topic in ("format", "invariant", *FAILURES) and self.kind != "refused":
            return []
        said = ["No known mistake was shown to be its cause."]
        if finding.topic == "format" and not (finding.shrunk or finding.note):
            said = ["What the parser objects to was not traced, so it may be any rule, whatever the topic."]
        needs = [_NEEDS[each] for each in finding.traits if each in _NEEDS] if finding.shrunk else []
        raises = [each for each in finding.traits if each.endswith(" raises") and finding.shrunk]
        needs += [f"at least {len(raises) + 1} raises on one street"] if len(raises) > 1 else []
        said += [f"The smallest hand that was found for it has {listed(needs)}."] if needs else []
        if finding.count > 1:
            said.append(f"Its {finding.count:,} wrong answers may hold more than one bug.")
        return [" ".join(said + self._other_topics())]

    def earlier(self) -> list[tuple[str, list[str]]]:
        """Each request that must come before, under a title."""
        told = []
        for place, each in enumerate(self.finding.after):
            story = Story(each["op"], each["request"], self.finding.rules)
            lines = [*story.seating(), *story.action()] if story.steps else [as_json(each["request"], 600)]
            told.append((f"Request {place + 1}" if place else "The first request", lines))
        return told

    @property
    def last_request(self) -> str:
        return f"The {'second' if len(self.finding.after) == 1 else 'last'} request, answered wrongly"

    @property
    def rule(self) -> str:
        """The rule to quote. A misreading brings its own, and a parser that remembers has broken none."""
        return "" if self.misreading or self.finding.after else self.point.rule

    def _hand(self) -> list[list[str]]:
        before = [[f"{title}:", *(f"  | {line}" for line in lines)] for title, lines in self.earlier()]
        before += [[f"{self.last_request}:"]] if before else []
        if self.story.steps:
            return [*before, self.story.seating(), self.story.action(self.point.entry)]
        shown_with_fault = self.story.ruling.path and (self.failed or self.reply.get("status") == "ok")
        return before + ([] if shown_with_fault else [[f"  request = {as_json(self.finding.request, 600)}"]])

    def blocks(self) -> list[list[str]]:
        """The whole account, as paragraphs. Some may be empty."""
        dispute = [self.point.lines, [self.rule] if self.rule else [], self.remarks()]
        return [self.lead(), *self._hand(), *dispute, self._changes(), self._sent(), self._stderr()]

    def _sent(self) -> list[str]:
        """The request as the target got it. Of a notation's work, only the entries are shown."""
        if (sent := self.finding.sent) is None:
            return []
        with suppress(LookupError, TypeError):
            ours, theirs = self.finding.request["hand"], sent["hand"]
            if sent.keys() <= {"hand", "request_id"} and {**ours, "actions": 0} == {**theirs, "actions": 0}:
                return [
                    "Amounts above, the parser's too, are street totals. The entries were sent as:",
                    f"  {as_json(theirs['actions']['entries'], 1500)}",
                ]
        return ["The request was sent as:", f"  {as_json(sent, 1500)}"]

    def _failure(self, malformed: str) -> Point:
        status, ruling = self.reply.get("status"), self.story.ruling
        reported = isinstance(status, str) and status in _FAILURES
        does, did = _FAILURES[str(status) if reported else "protocol"]
        reason = in_one_line(self.reply.get("reason") or "no reason was given" if reported else malformed)
        lines = [f"{self.who} {did}: {reason}"]
        if not reported:
            lines.append(f"  reply = {as_json(self.finding.actual, 400)}")
        if ruling.status == "ok":
            lines.append(f"This is a legal {ruling.op} request, so the answer should have been ok.")
        else:
            due = "be refused as illegal" if ruling.status == "illegal" else "be accepted or refused"
            lines += [f"The request should {due}.", *fault_of(self.story).why]
        if status == "crash":
            crash = crash_in(str(self.reply.get("reason") or ""), self.finding.stderr)
            does += f" with {crash.exception}" if crash.exception else ""
            does += f" in {crash.place}" if crash.place else ""
            reason = crash.message or reason
        return Point(in_one_line(f"{does}: {reason}"), lines)

    def remarks(self) -> list[str]:
        remarks: list[str] = []
        if self.misreading and self.kind in ("accepted", "refused"):
            entry = self._place_of_refusal()[1] if self.kind == "refused" else self.story.ruling.entry
            reading = misread(frozenset([self.misreading.name]))
            remarks += filter(None, [consequence(reading, self.story, entry)])
        rivals = [MISREADINGS[each].does for each in self.finding.fits_as_well if each in MISREADINGS]
        if self.misreading and rivals:
            remarks.append(
                f"These answers would fit just as well a parser that {', or one that '.join(rivals[:2])}."
            )
        if not self.failed and self.reply.get("reason"):
            remarks.append(f"{self.who}'s reason: {in_one_line(self.reply['reason'])}")
        if self.kind == "departure":
            # Imported here, as it brings in pokerkit.
            from misdeal_oracles.departures import EVERY_DEPARTURE

            known = (each.summary for each in EVERY_DEPARTURE if each.name == self.detail)
            remarks += [f"This is a known departure of pokerkit from the rules. {text}" for text in known]
        elif self.kind == "dispute":
            remarks.append("No known departure of pokerkit explains this, so either oracle may be wrong.")
        if (second := self.finding.second_answer) is not None:
            keys = [
                key
                for key in self.reply | second
                if key == "status" or self.reply.get(key) != second.get(key)
            ]
            remarks.append("This same request, but for its request_id, got two answers:")
            for label, each in (("first: ", self.reply), ("second:", second)):
                remarks.append(f"  {label} {as_json({key: each[key] for key in keys if key in each}, 300)}")
        if self.other_fields:
            remarks.append(f"Also wrong here: {', '.join(self.other_fields)}.")
        if self.finding.note and not any(self.finding.note in remark for remark in remarks):
            remarks.append(in_one_line(self.finding.note, 1000))
        return remarks + self._precedent()

    def _precedent(self) -> list[str]:
        """How the same request fared before. An old build's answer is given in the fields that matter."""
        finding, old = self.finding, self.finding.old_answer
        if old is None and finding.result in (None, "new", "known"):
            return []
        was = f"wrong ({', '.join(finding.was_wrong[:4])})" if finding.was_wrong else "right"
        if old is None:
            return [f"In the baseline's record, the answer to this request was {was}."]
        if old.get("status") == "unsupported" or finding.result == "known":
            return ["The old build " + ("is wrong here too." if finding.known else "answered unsupported.")]
        # Offers take many lines, and mostly follow from the other fields.
        wrong = [each for each in self.own_fields if each != "offers"] or self.own_fields
        at_stake = {"status", *wrong, *self.detail.split(", ")}
        lines = [f"The old build was {was}."]
        for build, verdict in (("old", old), ("new", self.reply)):
            brief = {name: verdict[name] for name in verdict if name in at_stake}
            lines.append(f"  {build} build: {as_json(brief, 300)}")
        return lines

    def _changes(self) -> list[str]:
        found = [] if self.failed else list(changes(self.story.ruling, self.reply, self.own_fields))
        rows = [("", "field", "expected", self.who.lower()), *(("", *each) for each in found[:_MOST_CHANGES])]
        more = [f"  and {len(found) - _MOST_CHANGES} more"] if len(found) > _MOST_CHANGES else []
        return columns(rows) + more if found else []

    def _stderr(self) -> list[str]:
        """Both ends of stderr, as Python gives the cause after the stack trace, and others before it."""
        lines = [line for line in self.finding.stderr[-20_000:].splitlines() if line.strip()]
        lines = [f"  | {clipped(line.expandtabs(4).rstrip(), 300)}" for line in lines]
        if (left_out := len(lines) - 2 * _STDERR_LINES) > 1:
            lines[_STDERR_LINES:-_STDERR_LINES] = [f"  ({left_out:,} lines left out)"]
        return ["Its stderr:", *lines] if lines else []


def headline(finding: Finding) -> str:
    """One short line that says what is wrong."""
    try:
        return Account(finding).headline()
    except Exception:
        # Neither a value too large to work with nor an error of ours may cost the finding.
        return clipped(inert(f"shows {in_one_line(finding.symptom)}"), WIDTH)


def explain(finding: Finding) -> list[str]:
    """The dealer's account of a finding, in lines of at most 78 columns that are safe in any log."""
    try:
        return fitted(Account(finding).blocks())
    except Exception as error:
        parts = {"request": finding.request, "expected": finding.expected, "actual": finding.actual}
        raw = [f"  {name} = {as_json(value, 600)}" for name, value in parts.items()]
        return fitted([raw, [f"This could not be put in words, for {own_error(error)}."]])
