"""Refusals that no misreading explains, and that share something other than the traits of their hands."""

from harness.triage.answers import answered, case_of, group_for
from misdeal.config.settings import Settings, TargetSpec
from misdeal.explaining import explain
from misdeal.runner import commands
from misdeal.triage import diagnose_refusal
from misdeal.triage.filing import Groups
from misdeal_oracles import judge
from misdeal_oracles.misreadings import misread
from misdeal_strategies.writing import Draft
from shorthand import DEEP, examiner_of, hand


def findings_of(is_refused, *requests):
    def parser(op, request):
        ruling = judge(op, request)
        return {"status": "ok" if ruling.status == "ok" and not is_refused(ruling.hand) else "illegal"}

    target = TargetSpec(kind="py", value="parser", function=parser)
    drafts = [
        Draft("settle" if judge("settle", each).status == "ok" else "decide", each) for each in requests
    ]
    return commands.shrink(Settings(target=target), drafts).findings


def test_a_parser_with_room_for_six_entries_has_one_finding_that_says_so():
    six = hand([DEEP] * 3, "call call check 2c7d9h check check", 0)
    limpers = hand([DEEP] * 9, "call " * 7, 1)
    raises = hand([DEEP] * 2, " ".join(f"raise:{total}00" for total in range(2, 9)), 1)
    turn = hand([DEEP] * 2, "call check 2c7d9h check check Js check", 0)
    (finding,) = findings_of(lambda played: len(played.moves) + played.street > 6, six, limpers, raises, turn)
    assert (finding.count, finding.misreading) == (3, None)
    assert finding.note.endswith("the parser accepts none with over 6 entries.")


def test_no_ceiling_is_claimed_that_an_accepted_hand_is_over():
    longer, folded = hand([DEEP] * 6, "call " * 4, 1), hand([DEEP] * 6, "call call fold", 0)
    (finding,) = findings_of(
        lambda played: len(played.moves) > 2 and len(played.live) < len(played.bets), longer, folded
    )
    assert "accepts none" not in finding.note


def test_hands_that_are_refused_for_their_cards_are_one_finding_that_says_so():
    decision = hand([DEEP] * 2, "call check TcJc2d", 1)
    showdown = hand([100, DEEP], "call 2d3d4d Ts 9s", {0: "KdKh", 1: "Ad5d"})
    (finding,) = findings_of(lambda played: "T" in "".join(played.board), decision, showdown)
    assert (finding.topic, finding.note) == ("format", "The parser accepts the same hand with other cards.")


def test_a_raise_that_is_refused_as_too_large_is_not_held_against_the_minimum():
    def is_refused(played):
        return played.current_bet > 7 * played.table.big_blind

    (finding,) = findings_of(is_refused, hand([DEEP] * 2, "raise:5000", 1))
    assert finding.note == "At entry 0, the parser accepts a raise to 70, but not 71."
    assert "minimum" not in " ".join(explain(finding))


def asking_folded_seats(op, request):
    return {"status": misread(frozenset(["turn_skips_nobody"])).judge(op, request).status}


def test_the_entry_before_which_a_parser_waits_for_another_seat_is_marked():
    """The button has folded, and is asked again once the big blind has raised."""
    case = case_of([DEEP] * 3, "fold call raise:200 raise:300", 2)
    found = diagnose_refusal(examiner_of(lambda each: asking_folded_seats(each.op, each.request)), case)
    assert (found.entry, found.note) == (3, "The parser waits for folded seat 0 to act before entry 3.")


def test_waiting_for_a_folded_seat_is_one_bug_whether_a_move_or_a_board_is_refused():
    examiner, groups = examiner_of(lambda each: asking_folded_seats(each.op, each.request)), Groups()
    for moves, reason in (
        ("fold call raise:200", "not your turn"),
        ("fold raise:200 call 2c7d9h", "no flop yet"),
    ):
        case = case_of([DEEP] * 3, moves, 1)
        group = group_for(answered(case, {"status": "illegal", "reason": reason}))
        group.diagnosis = diagnose_refusal(examiner, case)
        groups.join(group)
    assert len(groups) == 1
