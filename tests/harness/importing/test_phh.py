import pytest

from .histories import phh, phhs

SHOVE = "d dh p2 KsKd, d dh p3 AsAd, p3 cbr 1000, p1 f, p2 cc, d db 2c7d9s, d db 3h, d db Jc"
STEAL_STACKS = {"0": 950, "1": 900, "2": 1150}


def test_the_last_player_has_the_button(imported):
    result = imported(phh())
    assert [result.table[key] for key in ("dealer_seat", "sb_seat", "bb_seat")] == [2, 0, 1]
    assert result.stacks == STEAL_STACKS


def test_heads_up_the_forced_bets_are_reversed(imported):
    two = {"antes": [0, 0], "blinds_or_straddles": [50, 100], "starting_stacks": [700, 1000]}
    result = imported(phh("p2 f", **two, finishing_stacks=[750, 950]))
    assert (result.table["sb_seat"], result.stacks) == (1, {"0": 750, "1": 950})


@pytest.mark.parametrize(
    ("seats", "button"), [([8, 9, 3], 2), ([7, 10, 3], 0), ([3, 2, 1], 2), ([1, 1, 4], 2), ("'x'", 2)]
)
def test_recorded_seats_are_used_when_they_go_round_the_table(imported, seats, button):
    result = imported(phh(seats=seats))
    assert (result.table["dealer_seat"], result.stacks[str(button)]) == (button, 1150)


def test_money_is_exact_even_when_it_was_added_in_binary(imported):
    cash = {"blinds_or_straddles": [0.05, 0.1, 0], "min_bet": 0.1, "starting_stacks": [1.15, 0.1 + 0.2, 4.35]}
    result = imported(phh("p3 cbr 0.29, p1 f, p2 f", **cash, finishing_stacks=[1.15 - 0.05, 0.2, 4.5]))
    assert result.stacks == {"0": 110, "1": 20, "2": 450}


@pytest.mark.parametrize(
    "actions",
    [
        SHOVE.replace("p1 f", "  p1   f # a slow fold, # said the dealer, "),
        SHOVE.replace("2c7d9s", "2c, d db 7d, d db 9s"),
        SHOVE.replace(", d db 3h, d db Jc", "3hJc"),
        SHOVE.replace("AsAd", "As, d dh p3 Ad"),
        SHOVE.replace("AsAd", "As??") + ", p3 sm ????, p3 sm AsAd",
        SHOVE + ", p3 sm -, p2 sm",
    ],
)
def test_every_way_to_write_the_actions_gives_the_same_payout(imported, actions):
    assert imported(phh(actions, finishing_stacks=[950, 0, 2050])).stacks == {"0": 950, "1": 0, "2": 2050}


def test_comments_and_fields_of_the_users_own_change_nothing(imported):
    text = "# A title\n" + phhs(
        phh(players="['Quentin', 'b', 'c']", hand="'Quentin'") + "[1._notes]\nx = 1\n"
    )
    assert imported(text).cases == imported(phh() + "[_notes]\nx = 1\n").cases == imported(phh()).cases


def test_cash_is_counted_in_cents_only_when_it_has_any(imported):
    assert imported(phh(currency="'USD'")).stacks == STEAL_STACKS
    assert imported(phh(currency="'USD'", finishing_stacks=[950, 900, 1149.5])).stacks["2"] == 115_000


def test_a_hand_pasted_from_a_web_page_reads_alike(imported):
    pasted = "```toml\n" + phh(variant="'nt'").replace(" =", "\xa0=") + "```\n"
    assert imported(pasted).stacks == STEAL_STACKS


@pytest.mark.parametrize("won", [250, 450, 240, 440])
def test_winnings_may_lack_rake_and_may_include_the_uncalled_bet(imported, won):
    assert imported(phh(finishing_stacks=None, winnings=[0, 0, won])).stacks == STEAL_STACKS


@pytest.mark.parametrize("winnings", [None, [0, 0, 0]])
def test_a_hand_with_no_result_gives_no_expected_stacks(imported, winnings):
    result = imported(phh(finishing_stacks=None, winnings=winnings))
    assert "1 are legal, and record no result" in result.output
    assert result.settlement["expected"] == {"status": "ok", "pots": [{"amount": 250, "seats": [2]}]}


@pytest.mark.parametrize(
    ("gains", "outcome"),
    [([-50, -100, 150], "1 agree"), ([150, -100, -50], "1 disagree"), ([3, 2, 1], "1 are"), ("'x'", "1 are")],
)
def test_net_results_are_evidence_if_they_add_up_to_nothing(imported, gains, outcome):
    assert outcome in imported(phh(finishing_stacks=None, _results=gains), "--dry-run").output


def test_a_winner_whose_cards_are_unknown_must_have_been_in_the_pot(imported):
    actions = SHOVE.replace("AsAd", "????")
    assert imported(phh(actions, finishing_stacks=[950, 0, 2050])).code == 0
    assert imported(phh(actions, finishing_stacks=[3000, 0, 0])).code == 1


def test_a_negative_blind_is_a_post(imported):
    result = imported(phh(blinds_or_straddles=[50, 100, -100]))
    assert (result.table["post_seats"], result.stacks) == ([2], STEAL_STACKS)


def test_a_lone_first_blind_is_the_big_blind(imported):
    text = phh("p2 cbr 300, p3 f, p1 f", blinds_or_straddles=[100, 0, 0], finishing_stacks=[900, 1100, 1000])
    assert imported(text).settlement["rules"] == {"dead_small_blind": "accept"}


@pytest.mark.parametrize(("total", "rules"), [(400, {}), (300, {"straddle_open": "plus_big_blind"})])
def test_the_rule_that_min_bet_implies_is_taken_only_if_needed(imported, total, rules):
    four = {"antes": 0, "blinds_or_straddles": [50, 100, 200], "starting_stacks": [1000] * 4}
    text = phh(f"p4 cbr {total}, p1 f, p2 f, p3 f", **four, finishing_stacks=[950, 900, 800, 1350])
    assert imported(text).settlement["rules"] == rules


def test_a_call_of_a_short_blind_may_match_only_what_was_posted(imported):
    actions = "p3 cc, p1 cc, d db 2c7d9s, p1 cbr 100, p3 f, d db 3h, d db Jc, p1 sm AsAd, p2 sm KsKd"
    text = phh(actions, starting_stacks=[1000, 60, 1000], finishing_stacks=[1120, 0, 940])
    assert imported(text).settlement["rules"] == {"short_blind": "posted"}


def test_a_player_who_seems_all_in_may_have_called_only_what_was_posted(imported):
    actions = "p3 cc, p1 cbr 300, p3 cc, d db 2c7d9s3hJc, p1 sm AsAd, p2 sm KsKd, p3 sm QsQd"
    result = imported(phh(actions, starting_stacks=[1000, 60, 80], finishing_stacks=[1140, 0, 0]))
    assert result.settlement["rules"]["short_blind"] == "posted"


SHORT_ANTE = {"antes": 10, "starting_stacks": [1000, 1000, 4]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (phh(finishing_stacks=[950, 1150, 900]), "the record pays"),
        (phh(finishing_stacks=[951, 900, 1149]), "the record pays"),
        (phh(finishing_stacks=[950, 900, 1151]), "rake cannot explain"),
        (phh(finishing_stacks=[950, 900, 1100]), "rake cannot explain"),
        (phh(finishing_stacks=None, winnings=[0, 250, 0]), "the record pays 250 to seat 1"),
        (phh("p1 cbr 199", **SHORT_ANTE), "below the minimum of 200"),
        (
            phh(
                "p1 f, d db 2c7d9s3hJc, p2 sm AsAd, p3 sm KsKd", **SHORT_ANTE, finishing_stacks=[950, 1054, 0]
            ),
            "the record pays",
        ),
        (phh("p3 cbr 199, p1 f, p2 f"), "below the minimum of 200"),
        (phh("p3 cbr 300, p2 f, p1 f"), "seat 1 folds, but by the reference seat 0 is to act"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_disagreement_is_reported_and_not_saved(imported, text, message):
    result = imported(text)
    assert (result.code, result.cases) == (1, [])
    assert message in result.output


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (phh(variant="'FO/8'"), "another game (at hands:1: fixed-limit Omaha hi/lo)"),
        (phh(SHOVE + ", d db 4c, p2 cc"), "another game (at hands:1: a double board)"),
        (phh(antes=[0, 0, 100]), "unequal antes"),
        (phh(antes=[0, 100, 0], ante_trimming_status="true"), "a big-blind ante that is handed back"),
        (phh(starting_stacks="[inf, inf, inf]"), "unknown stacks"),
        (phh(finishing_stacks=[950, 900.5, 1149.5]), "half chips"),
        (phh(SHOVE + ", d db 4c"), "run twice"),
        (phh(SHOVE.replace("Jc", "??")), "unknown board cards"),
        (phh(SHOVE + ", p3 sm", finishing_stacks=[950, 2050, 0]), "a winning hand was mucked"),
        (phh("p3 cbr 300, p1 f"), "cut off"),
        (phh(blinds_or_straddles=[50, 100, 200]), "another kind of straddle"),
        (phh(blinds_or_straddles=[50, 100, -50]), "a post other than one big blind"),
        (phh(blinds_or_straddles=[150, 100, 0]), "a small blind above the big blind"),
        (phh(blinds_or_straddles=[0, 0, 0]), "no big blind"),
        (phh(min_bet=1), "a minimum bet other than the big blind"),
        (
            phh(
                "p1 f, d db 2c7d9s3hJc, p2 sm KsKd, p3 sm AsAd",
                **SHORT_ANTE,
                finishing_stacks=[940, 1040, 24],
            ),
            "a short ante that can win the full antes",
        ),
        (phh(variant="''"), "unreadable"),
        (phh("p4 f"), "unreadable (at hands:1: no such player or action: 'p4 f')"),
        (phh(min_bet=None), "unreadable (at hands:1: min_bet is missing)"),
        (phh(min_bet="1e99999"), "unreadable"),
        (phh(min_bet="[" * 5000), "unreadable"),
        (phh("p3 cc," * 1001), "unreadable"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_hand_that_cannot_be_expressed_is_skipped_and_the_rest_imported(imported, text, reason):
    result = imported(phhs(text, phh()))
    assert (result.code, len(result.cases)) == (0, 4)
    assert f"1 skipped 1 {reason}" in result.output


def test_broken_toml_is_named_by_its_line_in_the_file(imported):
    assert "at line 14, column 11" in imported(phhs(phh(), phh(min_bet="$1"))).output
