"""Weighing names and joining groups, on answers that are built by hand."""

from dataclasses import replace
from itertools import islice

import pytest

from harness.triage.answers import acceptance, answered, case_of, group_for, mispaid, misread_by, namer_asking
from misdeal.checking.predicting import effect_of, first_parting, gives_alone
from misdeal.model.finding import Diagnosis
from misdeal.model.judgement import Judgement
from misdeal.triage import Namer, Retests, group_of
from misdeal.triage.evidence import Evidence
from misdeal.triage.filing import Groups
from misdeal.triage.trials import Trials
from misdeal_oracles import Rules
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Mix
from misdeal_strategies.writing import Draft
from shorthand import DEEP, RUN_OUT, examiner_of, hand

LIMPERS = "any_all_in_reopens_unraised_street"
TO_THE_FLOP = "call call check 2c7d9h"


BLINDS_ALL_IN = ruled(Draft("settle", hand([50, 50], RUN_OUT, {0: "AhKh", 1: "AcKc"})), Rules())


ALL_IN_CALLED = ruled(
    Draft("settle", hand([300, DEEP], f"allin:300 call {RUN_OUT}", {0: "AhKh", 1: "AcKc"})), Rules()
)


@pytest.mark.parametrize(
    ("name", "refused", "seat", "is_belied"),
    [
        ("all_in_seat_opens_preflop", BLINDS_ALL_IN, 0, False),
        ("all_in_seat_opens_preflop", BLINDS_ALL_IN, None, True),
        ("last_player_never_asked", ALL_IN_CALLED, None, False),
        ("last_player_never_asked", ALL_IN_CALLED, 0, True),
        ("last_player_never_asked", ALL_IN_CALLED, 1, True),
    ],
)
def test_a_name_for_a_refusal_needs_the_parser_to_give_the_turn_to_the_same_seat(
    name, refused, seat, is_belied
):
    """Whichever seat a parser waits for, and if it waits for none, it may refuse the board all the same."""

    def examine(case):
        is_first = refused is ALL_IN_CALLED and not case.request["hand"]["actions"]["entries"]
        is_taken = is_first or seat in case.ruling.hand.table.hole_cards
        return answered(case, {"status": "ok" if is_taken else "illegal"})

    wrong = answered(refused, {"status": "illegal"})
    assert namer_asking(examine).questioner.refuses_for_another_cause(name, wrong) == is_belied


def test_a_name_for_a_refusal_needs_the_parser_to_accept_the_hand_until_the_misreading_errs():
    def refuse(case):
        return answered(case, {"status": "illegal"})

    assert namer_asking(refuse).questioner.refuses_for_another_cause(
        "last_player_never_asked", refuse(ALL_IN_CALLED)
    )


def test_a_trial_that_is_skipped_does_not_count_as_asked():
    """Each all-in so far is one chip short, so half a raise would explain them too."""
    bug, sent = ["any_all_in_reopens"], []

    def examine(case):
        sent.append(case)
        return misread_by(bug, case) if len(sent) > 4 else answered(case, {"status": "unsupported"})

    namer = namer_asking(examine, spare=100)
    namer.refuted.update(MISREADINGS.keys() - {*bug, "half_a_raise_reopens"})
    seen = [misread_by(bug, case_of([DEEP + n, 199, DEEP], "call allin:199 call", 0)) for n in range(5)]
    for each in seen:
        namer.receive(each)
    assert namer.name_for(group_for(seen[0]).mistake, frozenset()) == "any_all_in_reopens"


@pytest.mark.parametrize(("answers", "trials"), [(100, 6), (1000, 10), (9000, 20)])
def test_a_longer_run_puts_a_name_to_more_trials(answers, trials):
    bug, sent = ["minimum_one_chip_high"], []
    namer = namer_asking(lambda case: sent.append(case) or misread_by(bug, case))
    namer.refuted.update(MISREADINGS.keys() - bug)
    wrong, right = (misread_by(bug, case_of([DEEP] * 3, "", seat)) for seat in (0, 1))
    for each in (wrong, *[right] * answers):
        namer.receive(each)
    assert (namer.name_for(group_for(wrong).mistake, frozenset()), len(sent)) == (*bug, trials)


def test_a_misreading_that_a_known_one_overrides_is_not_borne_out():
    """Beside the summed all-ins a shrunk increment changes nothing, so no answer could speak against it."""
    known, evidence = frozenset(["all_raises_of_all_in_players_summed"]), Evidence()
    evidence.add(misread_by(known, case_of([DEEP, 150, DEEP], "call allin:150", 2)))
    for stack in range(110, 190, 10):
        case = case_of([DEEP, stack, DEEP], f"call allin:{stack} call raise:900", 2)
        evidence.add(misread_by(known | {LIMPERS}, case))
    assert evidence.standing(LIMPERS, known).explained == 8
    assert evidence.standing("short_all_in_shrinks_increment", known).explained == 0


def test_a_wide_name_that_takes_in_two_narrow_bugs_is_first_asked_about_beyond_its_rivals():
    """A limper or checker may raise, and so may the caller of an all-in. That is not every caller."""
    bugs, asked = [LIMPERS, "full_then_short_all_in_reopens"], []

    def examine(case):
        asked.append(case)
        return misread_by(bugs, case)

    namer = namer_asking(examine, spare=1)
    cases = [case_of([DEEP, stack, DEEP], f"call allin:{stack} call", 0) for stack in range(110, 190, 10)]
    cases.append(case_of([DEEP, DEEP, 150], f"{TO_THE_FLOP} check allin:50 call", 1))
    cases.append(case_of([DEEP, DEEP, 350, 300], "allin:300 call call allin:350", 0))
    cases.append(case_of([DEEP, 499, DEEP], "raise:300 allin:499 call", 0))
    for case in cases:
        namer.receive(misread_by(bugs, case))
    namer.name_for(group_for(misread_by(bugs, cases[0])).mistake, frozenset())
    assert len(asked) == 2
    for case in asked:
        assert misread_by(["only_the_raiser_is_barred"], case).differences
        narrower = ("caller_may_raise", "limper_or_checker_may_raise", "first_short_all_in_reopens", LIMPERS)
        assert any(not misread_by([rival], case).differences for rival in narrower)


@pytest.mark.parametrize(("ante", "name"), [(10, "any_all_in_reopens"), (0, None)])
def test_refusals_are_put_down_to_another_bug_only_if_the_hand_is_refused_before_the_move(ante, name):
    """The parser refuses every ante. A raiser who raises again is refused for that, or else rightly."""

    def examine(case):
        is_beyond = case.request["hand"]["ante"] != 0
        verdict = misread_by(["any_all_in_reopens" if ante else LIMPERS], case).answer.verdict
        return answered(case, {"status": "illegal" if is_beyond else verdict["status"]})

    examiner = examiner_of(lambda case: examine(case).answer.verdict)
    namer = Namer(Retests(examiner=examiner, calls=9), Mix(without=frozenset({"ante"})), 100)
    cases = [case_of([DEEP, 110 + n, DEEP], f"call allin:{110 + n} call raise:900", 2) for n in range(30)]
    for stack in range(310, 340, 10):
        moves = f"raise:300 allin:{stack} call raise:900"
        cases.append(case_of([DEEP, stack + ante, DEEP], moves, 2, ante=ante))
        cases.append(case_of([DEEP, stack, DEEP], "", 0, ante=10))
    for case in cases:
        namer.receive(examine(case))
    namer.refuted.update(MISREADINGS.keys() - {"any_all_in_reopens"})
    assert namer.name_for(group_for(examine(cases[0])).mistake, frozenset()) == name


def refusal(*arguments, reason="", diagnosis=("order",), **fields):
    group = group_for(answered(case_of(*arguments, **fields), {"status": "illegal", "reason": reason}))
    return replace(group, diagnosis=Diagnosis(*diagnosis))


def miscount(field, *arguments, **fields):
    case = case_of(*arguments, **fields)
    return group_for(answered(case, {"status": "ok", field: case.ruling.verdict()[field] + 1}))


def lost_pot(*arguments, **fields):
    pots = [{"amount": 1, "seats": [0, 1, 2]}]
    return group_for(answered(case_of(*arguments, **fields), {"status": "ok", "pots": pots}))


CLOSED = "order", "It takes the betting to have closed.", True
FLOP_ALL_IN = [100, DEEP, DEEP], TO_THE_FLOP, 1
FLOP_SHORT_BET = [DEEP, 150, DEEP], f"{TO_THE_FLOP} bet:50", 2


@pytest.mark.parametrize(
    ("one", "other", "findings"),
    [
        pytest.param(refusal(*FLOP_ALL_IN), refusal(*FLOP_SHORT_BET), 1, id="one needs more"),
        pytest.param(
            refusal(*FLOP_ALL_IN),
            refusal(*FLOP_SHORT_BET, diagnosis=("amounts", "It accepts allin 50.")),
            2,
            id="another thing is accepted in its place",
        ),
        pytest.param(
            refusal([DEEP] * 3, "call", 1),
            refusal(
                [DEEP] * 3,
                "raise:300",
                1,
                diagnosis=("order", "It takes seat 0 to be the one to act.", False),
            ),
            2,
            id="only one is traced to another seat's turn",
        ),
        pytest.param(
            refusal(*FLOP_ALL_IN, reason="seat 1 is to act"),
            refusal(*FLOP_SHORT_BET, reason="the least bet is 100"),
            2,
            id="another reason",
        ),
        pytest.param(
            miscount("pot", [DEEP] * 3, "", 0, ante=10),
            refusal([DEEP, 5, DEEP], "", 0, ante=10),
            1,
            id="the same forced bet",
        ),
        pytest.param(
            miscount("pot", [DEEP] * 3, "fold", 1, ante=10),
            miscount("pot", [DEEP] * 3, "fold", 1),
            1,
            id="an ante is only a way to have chips to fold",
        ),
        pytest.param(
            miscount("pot", [DEEP] * 3, "", 0, ante=10),
            miscount("pot", [DEEP] * 3, "fold", 1),
            2,
            id="each needs what the other does not",
        ),
        pytest.param(
            miscount("min_raise_to", [DEEP] * 3, "", 0, ante=10),
            miscount("min_raise_to", [DEEP] * 3, f"{TO_THE_FLOP} check check check Js", 1),
            2,
            id="a late street is a need of its own",
        ),
        pytest.param(
            acceptance([100, DEEP], "call", 1),
            refusal([50, DEEP, DEEP], "call call raise:200", 1),
            1,
            id="the turn goes astray beside an all-in",
        ),
        pytest.param(
            miscount("to_call", [DEEP] * 3, "", 0, ante=10),
            miscount("to_call", [DEEP] * 4, "", 0, straddle_seat=3),
            2,
            id="another forced bet",
        ),
        pytest.param(
            lost_pot([DEEP] * 3, "", 0, ante=10),
            lost_pot([DEEP] * 3, TO_THE_FLOP, 1),
            1,
            id="an ante is only a way to have a pot",
        ),
        pytest.param(
            refusal([150, DEEP], "allin:150", 1, diagnosis=CLOSED),
            refusal([DEEP, DEEP, 100], "fold", 1, diagnosis=CLOSED),
            1,
            id="the betting closes early beside an all-in",
        ),
        pytest.param(
            refusal([150, DEEP], "allin:150", 1, diagnosis=CLOSED),
            acceptance([100, DEEP], "call 2c7d9h", 1),
            2,
            id="one closes early and the other stays open",
        ),
        pytest.param(
            refusal([150, DEEP], "allin:150", 1, reason="a board card is due"),
            refusal([DEEP] * 3, "call fold", 2, reason="a board card is due"),
            2,
            id="the same words, which right refusals have too",
        ),
        pytest.param(
            refusal([150, DEEP], "allin:150", 1, reason="out of memory"),
            refusal([DEEP] * 3, "call fold", 2, reason="out of memory"),
            1,
            id="the same words, which no right refusal has",
        ),
        pytest.param(
            miscount("min_raise_to", [DEEP] * 2, "", 0, ante=200),
            lost_pot([DEEP] * 3, "fold", 1, ante=10),
            2,
            id="an ante joins no pot to the betting",
        ),
        pytest.param(
            miscount("to_call", [DEEP] * 2, "", 0, ante=10),
            lost_pot([DEEP] * 3, "fold", 1, ante=10),
            1,
            id="an ante that is miscounted shows in the pots too",
        ),
        pytest.param(
            mispaid([301] * 3, "allin:301 call call", {0: "AhKh", 1: "AcKc", 2: "5c4s"}, {"1": -1, "2": 1}),
            mispaid(
                [900, 300, 900], "allin:900 call call", {0: "KhKc", 1: "AcAd", 2: "5c4s"}, {"0": -9, "1": 9}
            ),
            2,
            id="an odd chip and a side pot",
        ),
        pytest.param(
            miscount("to_call", [50, DEEP, DEEP], "allin:50", 1),
            refusal([DEEP, DEEP, 200], "raise:300 raise:500 allin:200", 0),
            1,
            id="an allin entry that only calls",
        ),
        pytest.param(
            miscount("to_call", [50, DEEP, DEEP], "call", 1),
            refusal([DEEP, DEEP, 200], "raise:300 raise:500 allin:200", 0),
            2,
            id="only one needs it to be written so",
        ),
        pytest.param(
            refusal([DEEP, 150, DEEP], "call allin:150", 2, diagnosis=("min_raise",)),
            acceptance([DEEP, 150, DEEP], "call allin:150 call raise:900", 2),
            2,
            id="two rules that both need a short all-in",
        ),
    ],
)
@pytest.mark.parametrize("order", [list, reversed])
def test_two_smallest_hands_are_one_finding_only_if_they_are_alike(one, other, findings, order):
    groups = Groups()
    groups.wordings.update([*"abcd", "a board card is due"])
    for group in order([one, other]):
        groups.join(replace(group, signatures=[], symptoms={group.symptom}))
    assert len(groups) == findings


@pytest.mark.parametrize(("stacks", "findings"), [((DEEP, 300), 1), ((300, DEEP), 2)])
def test_a_hand_that_needs_an_all_in_joins_only_a_group_that_would_have_taken_it_unshrunk(stacks, findings):
    groups = Groups()
    for stack in stacks:
        groups.join(miscount("pot", [stack, DEEP, DEEP], "raise:300", 1))
    assert len(groups) == findings


@pytest.mark.parametrize("order", [list, reversed])
def test_a_named_bug_takes_one_that_is_like_it_whichever_comes_first(order):
    named = group_for(misread_by(["minimum_one_chip_high"], case_of([DEEP] * 3, "", 0)))
    named.suspect, groups = "minimum_one_chip_high", Groups()
    alike = group_for(answered(case_of([DEEP] * 3, "", 0), {"status": "ok", "min_raise_to": 207}))
    for group in order([named, alike]):
        groups.join(group)
    assert groups == [named]


@pytest.mark.parametrize("order", [list, reversed])
def test_a_named_bug_does_not_take_another_that_only_needs_a_short_blind_too(order):
    """The price is too low, and the hand stalls when the blinds put both players all-in."""
    name, groups = "short_blind_lowers_price", Groups()
    named = replace(group_for(misread_by([name], case_of([DEEP, DEEP, 50], "", 0))), suspect=name)
    named.symptoms.add("refused")
    for group in order([named, group_for(answered(BLINDS_ALL_IN, {"status": "illegal"}))]):
        groups.join(group)
    assert len(groups) == 2


def test_a_new_name_does_not_inherit_the_lookalikes_of_a_group_whose_hand_it_gives():
    seen, groups = misread_by(["minimum_one_chip_high"], case_of([DEEP] * 3, "", 0)), Groups()
    groups.join(group_for(seen))
    assert groups.join(replace(group_for(seen), suspect="minimum_one_chip_high")).signatures == []


@pytest.mark.parametrize("order", [list, reversed])
def test_a_narrow_way_to_reopen_gives_way_to_any_other_hand_that_is_wrongly_reopened(order):
    groups, name = Groups(), "limper_may_raise"
    limper, raiser = (
        group_for(misread_by(["any_all_in_reopens"], case_of([DEEP, stack, DEEP], moves, 0)))
        for stack, moves in ((150, "call allin:150 call"), (425, "raise:300 allin:425 call"))
    )
    for group in order([replace(limper, suspect=name), raiser]):
        groups.join(group)
    assert groups == [raiser]


@pytest.mark.parametrize("order", [list, reversed])
def test_a_narrow_way_to_close_the_betting_gives_way_to_any_other_hand_that_is_wrongly_closed(order):
    """Two short all-ins add up to a full raise in the first hand. The second has one full all-in."""
    groups = Groups()
    added_up, full = (
        group_for(misread_by(["all_ins_never_reopen"], case_of(stacks, moves, seat)))
        for stacks, moves, seat in (
            ([150, DEEP, 200, DEEP], "call allin:150 call allin:200", 3),
            ([DEEP, DEEP, 300], "call call check 2c7d9h bet:100 allin:200 call", 1),
        )
    )
    for group in order([replace(added_up, suspect="short_all_ins_never_add_up"), full]):
        groups.join(group)
    assert groups == [full]


def test_every_narrow_name_gives_way_and_not_only_the_first():
    groups = Groups()
    hands = {
        "limper_may_raise": ([DEEP, 150, DEEP], "call allin:150 call", 0),
        "checker_may_raise": ([DEEP, DEEP, 150], f"{TO_THE_FLOP} check allin:50 call", 1),
        None: ([DEEP, 425, DEEP], "raise:300 allin:425 call", 0),
    }
    for name, arguments in hands.items():
        groups.join(replace(group_for(misread_by(["any_all_in_reopens"], case_of(*arguments))), suspect=name))
    assert [each.suspect for each in groups] == [None]


@pytest.mark.parametrize("order", [list, reversed])
def test_raising_against_nobody_keeps_its_name_beside_a_hand_that_is_wrongly_reopened_too(order):
    groups, name = Groups(), "raise_offered_without_opponent"
    unopposed, reopened = (
        group_for(misread_by([name, "any_all_in_reopens"], case_of([stack, DEEP], moves, 1)))
        for stack, moves in ((300, "allin:300"), (350, "raise:200 raise:300 allin:350"))
    )
    named = replace(unopposed, suspect=name)
    for group in order([named, reopened]):
        groups.join(group)
    assert named in groups


@pytest.mark.parametrize(("other", "is_spare"), [("any_all_in_reopens", True), ("limper_may_raise", False)])
def test_a_name_can_be_spared_only_if_the_others_give_all_its_answers(other, is_spare):
    limper, caller = (
        group_for(misread_by(["caller_may_raise"], case_of([DEEP, DEEP, stack], moves, seat)))
        for stack, moves, seat in ((150, "call call allin:150", 0), (425, "raise:300 call allin:425 call", 1))
    )
    first = replace(limper, suspect="caller_may_raise", members=[limper.mistake, caller.mistake])
    assert Groups([first, replace(limper, suspect=other)]).can_spare(first) == is_spare


def test_a_name_takes_over_a_smaller_hand_only_if_it_gives_it():
    name = "minimum_is_twice_the_bet"
    large, small = (
        group_for(misread_by([name], case_of([DEEP] * size, "raise:300", seat)))
        for size, seat in ((4, 0), (2, 1))
    )
    large.suspect = name
    large.show_if_better(miscount("min_raise_to", [DEEP] * 2, "", 0))
    assert len(large.shown.case.ruling.hand.table.seats) == 4
    large.show_if_better(small)
    assert large.shown is small.shown


def test_a_hand_that_the_name_gives_alone_is_shown_in_place_of_a_smaller_one_that_takes_two_bugs():
    name, stacks = "any_all_in_reopens", [DEEP, 150, DEEP]
    small = group_for(
        misread_by([name, "minimum_is_twice_the_bet"], case_of(stacks, "call allin:150 call", 0))
    )
    exact = group_for(misread_by([name], case_of(stacks, "call allin:150 call raise:900", 2)))
    small.suspect, small.members = name, [small.mistake]
    assert small.misreading is None
    small.show_if_better(exact)
    assert (small.misreading, small.shown) == (name, exact.shown)


def test_an_accepted_turn_speaks_against_a_name_though_a_named_bug_accepts_wrong_turns():
    """The parser swaps heads-up play, and does leave out a big blind who has folded."""
    evidence = Evidence()
    for stack in range(DEEP, DEEP + 5):
        evidence.add(answered(case_of([stack] * 2, "", 1), {"status": "ok"}))
    after_a_fold = case_of([DEEP] * 3, "raise:300 call fold 2c7d9h check", 0)
    evidence.add(answered(after_a_fold, {"status": "ok"}))
    assert evidence.standing("folds_forgotten", frozenset(["heads_up_blinds_swapped"])).exceptions == 1


def test_a_trial_that_a_name_would_refuse_ends_where_the_refusal_begins():
    """A parser with any other bug might refuse a longer hand too."""
    name = "heads_up_preflop_order_swapped"
    trials = Trials(Mix(without=frozenset({"format", "illegal", "short_blind"})))
    cases = list(islice(trials.telling(name, frozenset(), "decide"), 5))
    assert [case.ruling.hand.moves for case in cases] == [()] * 5


def test_two_names_are_told_apart_on_the_shortest_hands_first():
    cases = islice(
        Trials(Mix()).telling("any_all_in_reopens", frozenset(), "decide", "half_a_raise_reopens"), 6
    )
    lengths = [len(case.ruling.hand.moves) for case in cases]
    assert (len(lengths), lengths) == (6, sorted(lengths))


def test_a_wide_name_that_only_a_refusal_speaks_against_is_tried_before_it_bars_a_narrower_one():
    """The parser takes any raise up to the stack, even one to the current bet."""
    bugs = ["no_minimum", "low_wager_is_a_call"]

    def examine(case):
        return answered(case, {"status": misread_by(bugs, case).answer.status})

    namer = namer_asking(examine, spare=100)
    namer.refuted.update(MISREADINGS.keys() - {"no_minimum", "amount_fitted_into_range"})
    seen = [examine(case_of([DEEP] * 3, f"raise:{total}", 1)) for total in (101, 150, 100, 99, DEEP + 1)]
    for each in [*seen, *(examine(case_of([DEEP + n] * 3, "", 0)) for n in range(40))]:
        namer.receive(each)
    assert namer.name_for(group_for(seen[0]).mistake, frozenset()) == "no_minimum"


def test_a_name_that_another_one_undoes_is_not_borne_out():
    """A parser that asks only for what a short blind posted does not ask for the rest of it."""
    name, evidence = "last_player_must_match_a_short_blind", Evidence()
    for stack in range(10, 50, 10):
        evidence.add(answered(case_of([DEEP, stack], "", 0), {"status": "ok"}))
    assert evidence.standing(name, frozenset(), in_full=True).explained == 4
    assert evidence.standing(name, frozenset(["short_blind_lowers_price"]), in_full=True).explained == 0


def test_a_name_gives_way_to_a_plainer_hand_that_goes_wrong_alike():
    """The parser forgets the first raise of every street, and not only an opening bet after the flop."""
    name, groups = "opening_bet_leaves_increment", Groups()
    named = group_for(misread_by([name], case_of([DEEP] * 3, f"{TO_THE_FLOP} bet:300", 2)))
    plainer = group_for(answered(case_of([DEEP] * 3, "raise:400", 1), {"status": "ok", "min_raise_to": 500}))
    groups.join(replace(named, suspect=name))
    groups.join(plainer)
    assert groups == [plainer]


@pytest.mark.parametrize(("accepted", "stands"), [(True, True), (False, False)])
def test_a_name_that_only_refusals_bear_out_needs_the_parser_to_accept_what_it_would(accepted, stands):
    """Heads-up the parser refuses the button's cards. Only the big blind's tell that it swaps the order."""
    evidence = Evidence()
    for stack in range(1000, 1030):
        evidence.add(misread_by([], case_of([stack] * 3, "", 0)))
        evidence.add(answered(case_of([stack] * 2, "", 0), {"status": "illegal"}))
        evidence.add(answered(case_of([stack] * 2, "raise:300 call 2c7d9h", 1), {"status": "illegal"}))
    evidence.add(answered(case_of([DEEP] * 2, "", 1), {"status": "ok" if accepted else "illegal"}))
    assert evidence.standing("heads_up_preflop_order_swapped", frozenset()).is_credible == stands


def test_an_accepted_hand_speaks_against_a_name_that_refuses_one_of_its_entries():
    """The parser gives the turn back to the raiser. So it is not the short all-in that it refuses."""
    evidence, stacks = Evidence(), [150, DEEP, DEEP]
    evidence.add(answered(case_of(stacks, "allin:150", 1), {"status": "illegal"}))
    assert evidence.standing("short_all_in_refused", frozenset()).exceptions == 0
    evidence.add(answered(case_of(stacks, "allin:150", 0), {"status": "ok"}))
    assert evidence.standing("short_all_in_refused", frozenset()).exceptions == 1


def test_two_that_only_their_names_kept_apart_are_one_once_those_fall():
    groups = Groups()
    for name, arguments in (("all_in_seat_asked", FLOP_SHORT_BET), ("all_in_seat_opens", FLOP_ALL_IN)):
        groups.join(replace(refusal(*arguments), suspect=name, count=2))
    smaller = groups[1].shown
    groups.join_up()
    assert len(groups) == 2
    groups[0].suspect = groups[1].suspect = None
    groups.join_up()
    assert [(each.count, each.shown) for each in groups] == [(4, smaller)]


def test_trials_leave_out_what_the_target_has_only_ever_skipped():
    trials = Trials(Mix())
    trials.note(answered(case_of([DEEP] * 3, "", 0), {"status": "ok"}))
    trials.note(answered(case_of([DEEP] * 3, "", 0, ante=10), {"status": "unsupported"}))
    cases = list(islice(trials.telling("no_minimum", frozenset(), "decide"), 20))
    assert [case.ruling.hand.table.ante for case in cases] == [0] * 20


def test_a_rare_payout_is_tried_on_hands_that_differ_in_one_field():
    """Three share a pot with two folded blinds in it, which no smaller hand has."""
    name, cards = "pots_split_layer_by_layer", {0: "AhKh", 3: "AcKc", 4: "AdKd"}
    request = hand([25, 100, 100, 25, 25], f"allin:25 call call fold fold {RUN_OUT}", cards, big_blind=10)
    seen = misread_by([name], ruled(Draft("settle", request), Rules()))
    (trials := Trials(Mix())).note(seen)
    others = list(trials.like(name, frozenset(), seen.case, seen.differences[0].symptom))
    assert len(others) >= 2 and all(misread_by([name], each).differences for each in others)


def test_a_rival_is_not_said_to_be_alike_once_an_answer_tells_it_apart():
    """The two differ only in what may follow: 1,900 is a full raise over 1,000, and none over 1,001."""
    name, rival = "overbet_accepted", "overbet_cut_to_stack"
    namer = namer_asking(lambda case: answered(case, {"status": "ok"}), spare=20)
    namer.refuted.update(MISREADINGS.keys() - {name, rival})
    namer.receive(seen := answered(case_of([1000, DEEP, DEEP], "raise:1001", 1), {"status": "ok"}))
    named = namer.name_for(group_for(seen).mistake, frozenset())
    assert (named, namer.equals_of(name, frozenset())) == (name, [rival])
    namer.receive(answered(case_of([1000, DEEP, DEEP], "raise:1001 raise:1900", 2), {"status": "illegal"}))
    assert namer.equals_of(name, frozenset()) == []


def test_a_raise_with_nobody_to_answer_it_is_given_by_the_misreading_that_allows_it():
    """Were the betting open, that raise would be an open matter, on which the target may say ok."""
    request = hand([DEEP, 150], f"call allin:150 allin:{DEEP} {RUN_OUT}", {0: "AhKh", 1: "AcKc"})
    seen = answered(ruled(Draft("settle", request), Rules()), {"status": "ok"})
    assert group_for(seen).mistake.is_explained_by(frozenset(["any_all_in_reopens"]))


def test_a_new_name_gets_its_answers_back_from_a_group_that_only_took_them_for_alike():
    names, group = frozenset(["minimum_one_chip_high"]), miscount("pot", [DEEP] * 3, "", 0)
    given = miscount("min_raise_to", [DEEP] * 3, "", 0).mistake
    group.members, group.count = [group.mistake, given], 2
    assert (group.give_up(names), group.members, group.count) == ([given], [group.mistake], 1)


def test_a_finding_shows_the_smaller_of_two_hands_that_go_wrong_alike():
    large, small = miscount("pot", *FLOP_SHORT_BET), miscount("pot", *FLOP_ALL_IN)
    smaller = small.shown
    for other in (miscount("to_call", [DEEP] * 2, "", 0), small, miscount("pot", *FLOP_SHORT_BET)):
        large.show_if_better(other)
    assert large.shown is smaller


def test_a_decision_is_not_given_up_for_a_finished_hand_with_fewer_players():
    """Heads-up the raise has a second fault, as nobody is left to answer it."""
    decision = acceptance([DEEP, 150, DEEP], "call allin:150 call raise:900", 2)
    request = hand([DEEP, 150], f"call allin:150 allin:{DEEP} {RUN_OUT}", {0: "AhKh", 1: "AcKc"})
    finished = group_for(answered(ruled(Draft("settle", request), Rules()), {"status": "ok"}))
    assert finished.symptom == decision.symptom
    decision.show_if_better(finished)
    assert decision.shown.case.op == "decide"


def test_a_group_counts_its_answers_that_are_wrong_in_another_topic_only():
    group, both = miscount("pot", [DEEP] * 3, "", 0), {"status": "ok", "pot": 1, "min_raise_to": 1}
    judged = Judgement(answered(case_of([DEEP] * 2, "", 0), both))
    others = (refusal(*FLOP_ALL_IN), refusal(*FLOP_SHORT_BET), miscount("actor", [DEEP] * 3, "", 0))
    group.members = [group_of(judged, each).mistake for each in judged.outcome.differences]
    group.members += [each.mistake for each in others]
    assert group.other_topics == {"refused": 2, "order": 1}


def test_a_name_that_falls_takes_its_topic_along():
    name = "short_all_in_shrinks_increment"
    seen = misread_by([name], case_of([DEEP, 150, DEEP], "call allin:150 call raise:900", 2))
    seen = answered(seen.case, {"status": seen.answer.status})
    assert [replace(group_for(seen), suspect=each).topic for each in (name, None)] == [
        "min_raise",
        "reopening",
    ]


@pytest.mark.parametrize(("exceptions", "is_named"), [(1, True), (2, False)])
def test_a_name_is_not_given_if_more_answers_speak_against_it_than_for_it(exceptions, is_named):
    group = group_for(misread_by(["minimum_one_chip_high"], case_of([DEEP] * 3, "", 0)))
    group = replace(group, suspect="minimum_one_chip_high", members=[group.mistake], exceptions=exceptions)
    assert bool(group.misreading) == is_named


def test_a_name_for_split_pots_does_not_give_way_to_a_plainer_hand_that_pays_the_wrong_cards():
    name, groups, cards = "chips_split_into_fractions", Groups(), {0: "AhKh", 1: "AcKc", 2: "5c4s"}
    halves = mispaid([301] * 3, "allin:301 call call", cards, {"0": 0.5, "1": -0.5})
    loser_paid = mispaid([300] * 2, "allin:300 call", {0: "AhAd", 1: "5c4s"}, {"0": -600, "1": 600})
    groups.join(replace(halves, suspect=name))
    groups.join(loser_paid)
    assert [each.misreading for each in groups] == [name, None]


@pytest.mark.parametrize(("refuses_plain_hands", "falls"), [(False, True), (True, False)])
def test_a_name_falls_if_its_own_smallest_hand_is_refused_at_the_very_move(refuses_plain_hands, falls):
    """Only beside a short blind does the parser let the raise pass. It also refuses every ante."""
    name = "whole_stack_raise_may_be_a_call"

    def examine(case):
        table = case.ruling.hand.table
        if table.stacks[table.bb_seat] < table.big_blind:
            return answered(case, {"status": "ok"})
        is_taken = case.ruling.status == "ok" and not (table.ante or refuses_plain_hands)
        return answered(case, {"status": "ok" if is_taken else "illegal"})

    namer = namer_asking(examine)
    namer.receive(examine(case_of([100, DEEP, 50], "raise:100", 1)))
    namer.receive(examine(case_of([DEEP] * 3, "", 0, ante=10)))
    assert namer.smallest(name, frozenset()) is None
    assert (name in namer.refuted) == falls


def test_a_hand_that_is_not_shrunk_is_not_joined_to_one_that_errs_the_other_way():
    groups, stacks = Groups(), [DEEP, 150, DEEP]
    groups.join(refusal(stacks, "call allin:150 raise:900", 0, diagnosis=("reopening",)))
    groups.join(replace(acceptance(stacks, "call allin:150 call raise:900", 2), shrunk=False))
    assert [each.topic for each in groups] == ["reopening"] * 2


@pytest.mark.parametrize(("heads_up_hands", "name"), [(30, "heads_up_preflop_order_swapped"), (5, None)])
def test_once_a_wide_name_is_set_aside_only_one_that_gives_half_as_much_is_given(heads_up_hands, name):
    """Beside swapped heads-up play, the parser takes anyone's cards on the flop, and that comes first."""
    swapped = "heads_up_preflop_order_swapped"

    def examine(case):
        is_on_the_flop = case.ruling.hand.street
        return answered(
            case, {"status": "ok" if is_on_the_flop else misread_by([swapped], case).answer.status}
        )

    cases = [case_of([DEEP + n] * 3, TO_THE_FLOP, 0) for n in range(20)]
    cases += [case_of([DEEP + n] * 3, "", 1) for n in range(3)]
    cases += [case_of([DEEP + n] * 2, "", 1) for n in range(heads_up_hands)]
    namer = namer_asking(examine, spare=3)
    namer.refuted.update(MISREADINGS.keys() - {swapped, "cards_need_not_be_the_actors"})
    for case in cases:
        namer.receive(examine(case))
    assert namer.name_for(group_for(examine(cases[-1])).mistake, frozenset()) == name


def test_an_answer_that_takes_two_payout_bugs_does_not_count_against_either():
    """Two tie for an odd pot. Where one has chips that nobody called, those are shared out too."""
    name, known = "chips_split_into_fractions", frozenset(["best_hand_takes_every_chip"])
    cards, evidence = {0: "AhKh", 1: "AcKc", 2: "5c4s"}, Evidence()
    for most in range(301, 313, 2):
        request = hand([most, 301, 301], f"allin:{most} call call {RUN_OUT}", cards)
        seen = misread_by(known | {name}, ruled(Draft("settle", request), Rules()))
        evidence.add(answered(seen.case, {"status": "ok", "stacks": seen.answer.verdict["stacks"]}))
    assert evidence.standing(name, known).score > 0


def test_of_two_names_the_better_gives_the_very_numbers_beside_a_known_one():
    """Both let the limper raise, but only one to 300, which is twice the bet."""
    known, evidence = frozenset(["minimum_is_twice_the_bet"]), Evidence()
    for stack in range(DEEP, DEEP + 5):
        case = case_of([stack, 150, DEEP], "call allin:150 call", 0)
        evidence.add(misread_by(known | {"any_all_in_reopens"}, case))
    assert evidence.standing("any_all_in_reopens", known) > evidence.standing("all_in_is_always_open", known)


@pytest.mark.parametrize(("players", "findings"), [(2, 2), (3, 1)])
def test_a_name_gives_way_to_a_heads_up_bug_only_on_a_heads_up_hand(players, findings):
    name, groups = "short_blind_lowers_price", Groups()
    named = group_for(misread_by([name], case_of([DEEP, DEEP, 50], "", 0)))
    groups.join(miscount("to_call", [DEEP] * players, "", 0, post_seats=[]))
    groups.join(replace(named, suspect=name))
    assert len(groups) == findings


def test_a_name_is_not_shown_under_another_rule_because_its_own_hand_is_spoilt():
    """A raise of one blind would reopen the betting too, but so might a second bug."""
    name = "increment_never_grows"
    minimum = case_of([DEEP] * 3, "raise:300", 1)
    reopened = case_of([DEEP, 400, DEEP], "raise:300 allin:400 call", 0)

    def examine(case):
        is_heads_up = len(case.ruling.hand.table.seats) == 2
        return answered(case, {"status": "illegal"}) if is_heads_up else misread_by([name], case)

    namer = namer_asking(examine)
    for case in (minimum, reopened):
        namer.receive(examine(case))
    assert namer.smallest(name, frozenset()) is None


def test_refusals_of_hands_that_are_refused_before_the_illegal_move_do_not_speak_against_a_name():
    """The parser has no minimum raise, and refuses every hand with an ante."""

    def examine(case):
        status = (
            "illegal" if case.request["hand"].get("ante") else misread_by(["no_minimum"], case).answer.status
        )
        return answered(case, {"status": status})

    namer = Namer(
        Retests(examiner=examiner_of(lambda case: examine(case).answer.verdict), calls=9),
        Mix(without=frozenset(["ante"])),
        100,
    )
    namer.refuted.update(MISREADINGS.keys() - {"no_minimum"})
    seen = [examine(case_of([DEEP] * 3, f"raise:{150 + n}", 1, ante=n % 2 * 10)) for n in range(10)]
    for each in seen:
        namer.receive(each)
    assert namer.name_for(group_for(seen[0]).mistake, frozenset()) == "no_minimum"
    assert namer.evidence.standing("no_minimum", frozenset(), in_full=True).exceptions == 0


def test_stacks_that_are_wrong_anyway_do_not_excuse_a_misreading_of_whose_turn_it_is():
    seen = answered(case_of([DEEP] * 3, "", 0), {"status": "ok", "stacks": dict.fromkeys("012", DEEP)})
    effect = effect_of(frozenset(["preflop_opens_one_seat_late"]), seen)
    assert (effect.is_refuted, list(effect.alters)) == (True, [])


@pytest.mark.parametrize(("share", "is_given"), [(133.33, True), (133.333333, True), (133.5, False)])
def test_a_third_of_a_chip_may_be_rounded(share, is_given):
    tied = hand([100] * 4, f"call call call {RUN_OUT}", {0: "AhKh", 1: "AcKc", 2: "AdKd", 3: "4c5h"})
    stacks = {**dict.fromkeys("012", share), "3": 0}
    seen = answered(ruled(Draft("settle", tied), Rules()), {"status": "ok", "stacks": stacks})
    assert gives_alone("chips_split_into_fractions", seen) == is_given


@pytest.mark.parametrize("order", [list, reversed])
def test_a_named_way_to_close_the_betting_does_not_give_way_to_an_unrelated_refusal(order):
    added_up = refusal([DEEP, 150, 200, DEEP], "call call allin:150 allin:200 raise:300", 0)
    overflow = refusal([10**10] * 2, f"raise:{2**32}", 1, diagnosis=("amounts",), big_blind=10**7)
    groups = Groups()
    for group in order([replace(added_up, suspect="short_all_ins_never_add_up"), overflow]):
        groups.join(group)
    assert len(groups) == 2


def test_two_smallest_hands_that_need_large_numbers_are_one_finding():
    arguments, groups = ([10**10] * 2, f"raise:{2**32}", 1), Groups()
    for group in (miscount("pot", *arguments, big_blind=10**7), refusal(*arguments, big_blind=10**7)):
        groups.join(group)
    assert len(groups) == 1


def test_with_no_requests_left_a_name_for_a_refusal_is_held_against_what_was_asked_before():
    examiner = examiner_of(lambda case: {"status": "illegal"}, cap=2)
    for turn, _ in first_parting("all_in_seat_opens_preflop", BLINDS_ALL_IN):
        examiner.recall(turn)
    namer, wrong = (
        Namer(Retests(examiner=examiner, calls=9), Mix(), 0),
        answered(BLINDS_ALL_IN, {"status": "illegal"}),
    )
    assert namer.questioner.refuses_for_another_cause("all_in_seat_opens_preflop", wrong)


def test_a_hand_that_needs_particular_cards_is_not_like_one_that_does_not():
    """Shrinking would have made the cards plain, if the bug showed with those too."""
    groups = Groups()
    for board in ("2c3d7h 8s Qc", "AsAh7h 8s Qc"):
        case = ruled(
            Draft("settle", hand([300, 300], f"allin:300 call {board}", {0: "AcAd", 1: "KcKd"})), Rules()
        )
        groups.join(group_for(answered(case, {"status": "ok", "stacks": {"0": 0, "1": 600}})))
    assert [group.mistake.needs_cards for group in groups] == [False, True]
