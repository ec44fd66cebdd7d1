"""Equal blinds and ten players, and records that contradict themselves."""

import pytest

from .histories import BLINDS, RUNOUT, STEAL, THREE, phh, stars

SHOWDOWN = stars(
    THREE,
    f"""{BLINDS}; Dealt to Ada [Ah Ad]; Ada: raises 900 to 1000 and is all-in; Bo: folds
    ; Cy: calls 900 and is all-in; {RUNOUT}; *** SHOW DOWN ***; Ada: shows [Ah Ad]; Cy: shows [Ks Kc]
    ; Ada collected 2050 from pot""",
    """Total pot 2050 | Rake 0; Board [2c 7d 9s 3h Jc]; Seat 1: Ada (button) showed [Ad Ah] and won (2050)
    ; Seat 2: Bo (small blind) folded before Flop; Seat 3: Cy (big blind) showed [Ks Kc] and lost""",
)
EQUAL = (
    STEAL.replace("(50/100)", "(100/100)").replace("small blind 50", "small blind 100").replace("250", "300")
)


@pytest.mark.parametrize(
    "history",
    [EQUAL, phh(blinds_or_straddles=[100, 100, 0], seats=[2, 3, 1], finishing_stacks=[900, 900, 1200])],
)
def test_equal_blinds_are_read(imported, history):
    result = imported(history)
    assert result.stacks == {"0": 1200, "1": 900, "2": 900}
    assert (result.table["small_blind"], result.settlement["rules"]) == (100, {"odd_blinds": "accept"})


def test_a_table_of_ten_is_read(imported):
    folds = "; ".join(f"P{seat}: folds" for seat in (*range(4, 11), 1, 2))
    result = imported(
        stars(
            {seat: f"P{seat} 1000" for seat in range(1, 11)},
            f"""P2: posts small blind 50; P3: posts big blind 100; *** HOLE CARDS ***; {folds}
            ; Uncalled bet (50) returned to P3; P3 collected 100 from pot""",
            "Total pot 100 | Rake 0",
        )
    )
    assert result.stacks == {**{str(seat): 1000 for seat in range(10)}, "1": 950, "2": 1050}
    assert result.settlement["rules"] == {"oversize": "accept"}


def test_cards_may_be_repeated_in_another_order(imported):
    assert imported(SHOWDOWN).stacks == {"0": 2050, "1": 950, "2": 0}


@pytest.mark.parametrize(
    ("history", "what"),
    [
        (SHOWDOWN.replace("shows [Ah Ad]", "shows [4h 5d]"), "seat 0's cards both as 4h 5d and as Ad Ah"),
        (SHOWDOWN.replace("to Ada [Ah Ad]", "to Ada [Ah As]"), "seat 0's cards"),
        (SHOWDOWN.replace("Cy: shows [Ks Kc]", "Cy: shows [Qs]"), "seat 2's cards"),
        (SHOWDOWN.replace("3h Jc]\nSeat", "3h Kd]\nSeat"), "the board"),
        (SHOWDOWN.replace("TURN *** [2c 7d 9s]", "TURN *** [2c 7d 9h]"), "the board"),
        (SHOWDOWN.replace("won (2050)", "won (2000)"), "seat 0's winnings both as 2050 and as 2000"),
        (SHOWDOWN.replace("and lost", "and won (50)"), "seat 2's winnings"),
        (SHOWDOWN.replace("and won (2050)", "and lost"), "seat 0's winnings"),
        (phh("d dh p3 AhAd, p3 cbr 300, p1 f, p2 f, p3 sm AhAs"), "seat 2's cards"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_record_that_contradicts_itself_disagrees_and_is_not_saved(imported, history, what):
    result = imported(history)
    assert (result.code, result.cases) == (1, [])
    assert f"disagrees: the record gives {what}" in result.output
