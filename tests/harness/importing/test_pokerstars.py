import json
import re

import pytest

from misdeal.importing.formats import hands_in
from misdeal.importing.records import Skip
from misdeal_oracles import Rules

from .histories import BLINDS, CASH, GG_OMAHA, HI_LO, RUNOUT, SIDE_POT, STEAL, THREE, stars

FOUR = THREE | {4: "Di 1000"}
SHOVE = f"{BLINDS}; Ada: raises 900 to 1000 and is all-in; Bo: folds; Cy: calls 900 and is all-in; {RUNOUT}"
SHORT_CALL = f"{BLINDS}; Ada: calls 70 and is all-in; Bo: folds"


def test_money_becomes_cents_and_the_payout_is_saved_before_rake(imported):
    result = imported(SIDE_POT)
    assert result.table["big_blind"] == 100
    assert result.settlement["expected"] == {
        "status": "ok",
        "stacks": {"0": 10000 - 1025 + 1200, "1": 3 * 425, "3": 6000 - 1025, "4": 8000},
        "pots": [{"amount": 3 * 425, "seats": [0, 1, 3]}, {"amount": 1200, "seats": [0, 3]}],
    }
    assert "before 120 of rake" in result.settlement["source"]


def test_a_decision_expects_only_what_the_record_shows(imported):
    decisions = imported(SIDE_POT).decisions
    assert [case["expected"]["actor"] for case in decisions] == [4, 0, 1, 3, 0, 3, 0, 3, 0, 3, 0]
    assert decisions[4]["expected"] == {
        "status": "ok",
        "street": "preflop",
        "actor": 0,
        "to_call": 125,
        "pot": 300 + 425 + 425,
        "stacks": {"0": 9700, "1": 0, "3": 5575, "4": 8000},
        "bets": {"0": 300, "1": 425, "3": 425, "4": 0},
    }
    assert "to_call" not in decisions[0]["expected"]
    assert "stand-ins" in decisions[0]["source"]
    assert "stand-ins" not in decisions[1]["source"]


@pytest.mark.parametrize(
    "name",
    [
        "a b",
        "x: folds",
        "Bo",
        "Bo:",
        "wo :D",
        "(1 in chips)",
        "[Ah Kh]",
        "é漢",
        "Seat 9",
        "$5",
        ".*",
        "sold out",
    ],
)
def test_a_name_changes_nothing_and_is_not_saved(imported, name):
    renamed = SIDE_POT.replace("Bo ", "Bob ").replace("Bo:", "Bob:").replace("Ada", name)
    assert imported(renamed).cases == imported(SIDE_POT).cases


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_history_pasted_with_no_break_spaces_reads_the_same(imported, encoding):
    assert imported(SIDE_POT.replace(" ", "\xa0").encode(encoding)).cases == imported(SIDE_POT).cases != []


def test_no_name_of_a_player_table_or_file_is_saved(imported):
    text = json.dumps(imported(SIDE_POT.replace("Ada", "Quentin")).cases)
    assert not any(word in text for word in ("Quentin", "Example", "hands", "/"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("$", "€"),
        ("$", "£"),
        ("$", "₹"),
        ("$", "Rs. "),
        ("$4.25", "$4,25"),
        ("Hand #", "Zoom Hand #"),
        ("Hold'em No Limit", "No Limit Texas Hold'em"),
        ("Ada collected $11.40 from side pot\nBo: shows [As Ad] (a pair of Aces)\nBo collected", "Bo took"),
        ("Di: folds", "Di: folds [XX 4c]"),
        ("Hand #1001: ", "Home Game Hand #1001: {Omaha (1/2) club}"),
        ("PokerStars Hand #1001:  Hold'em No Limit", "POKERSTARS GAME #1001:  HOLD'EM NO LIMIT"),
        ("\n", " \n "),
        ("\n", "\n\n"),
        ("PokerStars", "Transcript for your last 1 games\n*********** # 1 **************\nPokerStars"),
        ("Di: folds", 'Di said, "Cy: calls $9"\nZed [observer] said, "PokerStars Hand #9: x"\nDi: folds'),
        ("Di: folds", "Di has timed out\nZed joins the table at seat #3\nZed: sits out\nDi: folds"),
        ("Cy: checks", "Cy: checks (disconnect)"),
        ("Seat 4: Cy ($60", "Seat 3: Zed ($9 in chips) is sitting out\nSeat 4: Cy ($60"),
        ("Seat 4: Cy ($60", "Seat 3: Zed ($9 in chips) out of hand (moved from a table)\nSeat 4: Cy ($60"),
        ("$60 in chips)", "$60 in chips, $2.50 bounty) is sitting out"),
        ("Cy: shows [Qs Qh] (a pair of Queens)", "Cy: mucks hand"),
        ("Total pot $24.75", "Total pot $23.55"),
        ("[2c 7d 9s] [3h]", "[2c 7d 9s 3h]"),
        ("[2c 7d 9s] [3h]", "[2c 7d 9s] []"),
    ],
)
def test_another_way_to_write_the_hand_gives_the_same_cases(imported, old, new):
    assert old in SIDE_POT
    assert imported(SIDE_POT.replace(old, new)).cases == imported(SIDE_POT).cases


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_read_alike(imported, encoding, line_end):
    text = STEAL.replace("Ada", "Zoë").replace("Bo", "Zoé").replace("\n", line_end)
    assert imported(text.encode(encoding)).stacks == {"0": 1150, "1": 950, "2": 900}


@pytest.mark.parametrize("money", [r"€\1", r"\1€", r"£\1"])
@pytest.mark.parametrize("gap", [0, 300_000])
@pytest.mark.parametrize("order", [1, -1])
def test_files_of_different_encodings_can_be_joined(imported, order, gap, money):
    text = re.sub(r"\$(\d+(?:\.\d+)?)", money, SIDE_POT).replace("Ada", "Zoë").replace("Cy", "Zoà") + "\n"
    first, second = [text.encode("cp1252"), text.encode("utf-8-sig")][::order]
    assert "2 agree" in imported(first + b" " * gap + b"\n" + second).output


def test_thousands_are_grouped(imported):
    assert imported(STEAL.replace("(1000", "(1,000")).stacks == {"0": 1150, "1": 950, "2": 900}


def test_an_old_history_has_no_line_for_an_uncalled_bet(imported):
    old = STEAL.replace("Uncalled bet (200) returned to Ada\n", "")
    assert (
        imported(old).stacks == imported(old.replace("250", "450")).stacks == {"0": 1150, "1": 950, "2": 900}
    )


def test_a_walk_may_return_the_whole_big_blind(imported):
    def walk(returned, pot):
        play = f"{BLINDS}; Ada: folds; Bo: folds; Uncalled bet ({returned}) returned to Cy"
        return imported(stars(THREE, f"{play}; Cy collected {pot} from pot", f"Total pot {pot} | Rake 0"))

    result = walk(100, 50)
    assert result.stacks == {"0": 1000, "1": 950, "2": 1050}
    assert "The pots are cut from its bets" in result.settlement["source"]
    assert walk(100, 100).code == walk(75, 75).code == 1


def test_only_a_walk_may_return_chips_that_were_matched(imported):
    assert imported(STEAL.replace("(200)", "(300)").replace("250", "150")).code == 1


@pytest.mark.parametrize(("brand", "site"), [("Betfair", "Betfair"), ("Full Tilt Rush", "Full Tilt")])
def test_a_site_that_writes_the_same_format_is_read_and_credited(imported, brand, site):
    assert imported(STEAL.replace("PokerStars", brand)).settlement["source"].startswith(f"{site} hand 5.")


def test_the_stakes_of_a_mixed_game_follow_the_name_of_the_round(imported):
    play = f"""Ada: posts small blind $0.10; Bo: posts big blind $0.15 and is all-in; Ada: calls $0.05
        ; {RUNOUT}; Ada: shows [As Ad]; Bo: shows [Ks Kd]; Ada collected $0.30 from pot"""
    game = "Mixed NLH/PLO (Hold'em No Limit, $0.10/$0.20 USD)"
    result = imported(stars({1: "Ada $9", 2: "Bo $0.15"}, play, "Total pot $0.30 | Rake $0", game=game))
    assert (result.table["big_blind"], result.stacks) == (20, {"0": 915, "1": 0})


def test_stacks_with_a_currency_sign_are_counted_in_cents_whatever_the_header_says(imported):
    assert imported(STEAL.replace("(1000", "($1000")).stacks == {"0": 115_000, "1": 95_000, "2": 90_000}


def test_a_check_with_nobody_to_bet_against_is_left_out(imported):
    play = f"""{SHORT_CALL}; Cy: checks; Uncalled bet (30) returned to Cy; {RUNOUT}
        ; Cy: shows [Ks Kd]; Ada: shows [As Ad]; Ada collected 190 from pot"""
    result = imported(stars(THREE | {1: "Ada 70"}, play, "Total pot 190 | Rake 0"))
    assert (len(result.decisions), result.stacks) == (2, {"0": 190, "1": 950, "2": 930})


@pytest.mark.parametrize("word", ["straddle", "big blind"])
def test_a_straddler_acts_last(imported, word):
    play = f"""Bo: posts small blind 50; Cy: posts big blind 100; Di: posts {word} 200; Ada: calls 200
        ; Bo: folds; Cy: folds; Di: raises 200 to 400; Ada: folds; Di collected 550 from pot"""
    result = imported(stars(FOUR, play, "Total pot 550 | Rake 0"))
    assert (result.table["straddle_seat"], result.stacks["3"]) == (3, 1350)


def test_a_post_is_saved_with_its_rule(imported):
    play = f"{BLINDS}; Di: posts big blind 100; Di: checks; Ada: folds; Bo: folds; Cy: raises 100 to 200"
    result = imported(stars(FOUR, f"{play}; Di: folds; Cy collected 250 from pot", "Total pot 250 | Rake 0"))
    assert result.table["post_seats"] == [3]
    assert all(case["rules"] == {"posts": "accept"} for case in result.cases)


def test_stakes_of_two_and_five_cents_are_saved_with_their_rule(imported):
    play = "Ada: posts small blind $0.02; Bo: posts big blind $0.05; Ada: folds; Bo collected $0.04 from pot"
    game = "Hold'em No Limit ($0.02/$0.05)"
    result = imported(stars({1: "Ada $5", 2: "Bo $5"}, play, "Total pot $0.04 | Rake $0", game=game))
    assert (result.settlement["rules"], result.stacks) == ({"odd_blinds": "accept"}, {"0": 498, "1": 502})


def test_a_rule_is_saved_only_from_the_move_that_needs_it(imported):
    play = f"{BLINDS}; Ada: calls 100; Bo: folds; Cy: folds; Ada collected 250 from pot"
    result = imported(stars(THREE, play, "Total pot 250 | Rake 0"))
    assert [case["rules"] for case in result.cases] == [{}, {}, {}, {"free_fold": "accept"}]


def test_a_dead_small_blind_and_a_dead_button_are_expressed(imported):
    play = "Cy: posts big blind 100; Ada: folds; Bo: folds; Uncalled bet (100) returned to Cy"
    seats = {1: "Ada 1000", 2: "Bo 1000", 5: "Cy 1000"}
    result = imported(stars(seats, play, "Total pot 0 | Rake 0", button=3))
    assert [result.table[key] for key in ("dealer_seat", "sb_seat", "bb_seat")] == [2, -1, 4]
    assert result.settlement["rules"] == {"dead_small_blind": "accept", "dead_button": "accept"}
    assert result.stacks == {"0": 1000, "1": 1000, "4": 1000}


@pytest.mark.parametrize(("empty", "last", "dealer_seat"), [(4, 9, 3), (4, 10, 1)])
def test_a_dead_button_keeps_its_empty_seat(imported, empty, last, dealer_seat):
    text = (
        STEAL.replace("Seat 2", "Seat 6").replace("Seat 3", f"Seat {last}").replace("#1 is", f"#{empty} is")
    )
    result = imported(text)
    assert (result.table["dealer_seat"], result.settlement["rules"]) == (
        dealer_seat,
        {"dead_button": "accept"},
    )


def test_with_two_players_a_dead_button_moves_to_the_small_blind(imported):
    play = f"{BLINDS}; Bo: folds; Cy collected 100 from pot"
    result = imported(stars({2: "Bo 900", 3: "Cy 900"}, play, "Total pot 100 | Rake 0"))
    assert (result.table["dealer_seat"], result.settlement["rules"]) == (1, {})


@pytest.mark.parametrize("total", ["Total pot 300", "Total pot 200 | Rake 0", "Total pot 2500 | Rake 2"])
def test_a_total_that_contradicts_the_bets_is_not_taken_for_a_cut(imported, total):
    result = imported(STEAL.replace("Total pot 250 | Rake 0", total))
    assert result.code == 1
    assert "the reference's 250: the total contradicts the bets" in result.output


@pytest.mark.parametrize("text", [SIDE_POT, GG_OMAHA], ids=["PokerStars", "GGPoker"])
def test_a_hand_cut_anywhere_in_its_total_is_never_a_disagreement(text):
    start = text.index("Total pot")
    for end in range(start, text.index("\n", start)):
        (found,) = hands_in(enumerate(text[:end].split("\n")), "hands")
        try:
            assert found.check(Rules()).with_result
        except Skip as skip:
            assert skip.reason == "cut off"


def test_the_tenth_seat_is_moved_in(imported):
    result = imported(STEAL.replace("Seat 3", "Seat 10"))
    assert result.stacks == {"0": 1150, "1": 950, "2": 900}


def test_a_capped_stack_plays_as_the_cap(imported):
    play = f"""Ada: posts small blind $0.50; Bo: posts big blind $1
        ; Ada: raises $19 to $20 and has reached the $20 cap; Bo: calls $19 and has reached the $20 cap
        ; {RUNOUT}; Ada: shows [As Ad]; Bo: shows [Ks Kd]; Ada collected $40 from pot"""
    game = "Hold'em No Limit ($0.50/$1 - $20 Cap -  USD)"
    result = imported(stars({1: "Ada $90", 2: "Bo $70"}, play, "Total pot $40 | Rake $0", game=game))
    assert result.stacks == {"0": 4000, "1": 0}


@pytest.mark.parametrize("call", [50, 10])
def test_either_price_of_a_short_big_blind_agrees(imported, call):
    play = f"""Bo: posts small blind 50; Cy: posts big blind 60 and is all-in; Ada: folds; Bo: calls {call}
        ; {RUNOUT}; Bo: shows [As Ad]; Cy: shows [Ks Kd]; Bo collected 120 from pot"""
    result = imported(stars(THREE | {3: "Cy 60"}, play, "Total pot 120 | Rake 0"))
    assert (result.table["big_blind"], result.stacks) == (100, {"0": 1000, "1": 1060, "2": 0})


def test_a_small_blind_who_is_all_in_for_the_ante_is_still_the_small_blind(imported):
    play = f"""Ada: posts the ante 10; Bo: posts the ante 4 and is all-in; Cy: posts the ante 10
        ; Cy: posts big blind 100; Ada: folds; Uncalled bet (100) returned to Cy; {RUNOUT}
        ; Cy: shows [Ks Kd]; Cy collected 12 from side pot
        ; Bo: shows [As Ad]; Bo collected 12 from main pot"""
    result = imported(stars(THREE | {2: "Bo 4"}, play, "Total pot 24 Main pot 12. Side pot 12. | Rake 0"))
    assert (result.table["sb_seat"], result.stacks) == (1, {"0": 990, "1": 12, "2": 1002})


def test_a_loser_who_mucked_unseen_still_gives_decisions_and_pots(imported):
    play = f"{SHOVE}; Ada: shows [Ah 4d]; Cy: mucks hand; Ada collected 2050 from pot"
    result = imported(stars(THREE, play, "Total pot 2050 | Rake 0; Seat 3: Cy (big blind) mucked"))
    assert len(result.decisions) == 3
    assert result.settlement["expected"] == {"status": "ok", "pots": [{"amount": 2050, "seats": [0, 2]}]}
    assert "seat 2 are stand-ins" in result.settlement["source"]


def test_the_summary_tells_who_won_a_pot_that_was_cashed_out(imported):
    text = SIDE_POT.replace(
        "Bo collected $12.15 from main pot", "Bo cashed out the hand for $8 | Cash Out Fee $1"
    )
    text = text.replace("with a pair of Aces", "with a pair of Aces (pot not awarded as player cashed out)")
    assert imported(text).cases == imported(SIDE_POT).cases


def _tie(first, second, rake):
    play = f"""{SHOVE.replace("blind 50", "blind 25")}; Ada: shows [As Kd]; Cy: shows [Ad Ks]
        ; Cy collected {first} from pot; Ada collected {second} from pot"""
    return stars(THREE, play, f"Total pot 2025 | Rake {rake}")


def test_an_odd_chip_must_go_to_the_left_of_the_button(imported):
    assert imported(_tie(1013, 1012, 0)).stacks == {"0": 1012, "1": 975, "2": 1013}
    assert imported(_tie(1012, 1013, 0)).code == 1


def test_a_raked_split_settles_the_pots_but_not_the_stacks(imported):
    result = imported(_tie(1015, 1005, 5))
    assert (result.code, set(result.settlement["expected"])) == (0, {"status", "pots"})


def test_a_split_in_larger_chips_is_skipped(imported):
    assert "1 a pot split in larger chips" in imported(_tie(1025, 1000, 0)).output


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "Cy: bets $6\nAda: calls $6",
            "Ada: bets $6\nCy: calls $6",
            "seat 0 bets, but by the reference seat 3",
        ),
        ("Di: folds\n", "", "by the reference seat 4 is to act"),
        ("Cy: calls $3.25", "Cy: calls $3.20", "for 320, but the price is 325"),
        ("Cy: calls $3.25", "Cy: checks", "for 0, but the price is 325"),
        ("Ada: calls $1.25", "Ada: raises $5 to $9.25", "short of a full 200"),
        ("Cy: bets $6", "Cy: bets $6 and is all-in", "has 4975 left"),
        ("Cy: checks\nAda: checks\n*** SHOW", "Cy: checks\n*** SHOW", "the record ends"),
        ("Total pot $24.75", "Total pot $25.75", "total pot is 2575, the reference's 2475"),
        ("Rake $1.20", "Rake $1.10", "before 110 of rake"),
        ("Main pot $12.15. Side pot $11.40", "Main pot $13. Side pot $10.55", "the reference's [1275, 1200]"),
        ("Ada collected", "Cy collected", "the record pays 1215 to seat 1 and 1140 to seat 3"),
        ("As Ad", "5s 4d", "the reference 2475 to seat 0"),
        ("from side pot", "from main pot", "gives the main pot to seats [0, 1]"),
        ("*** SHOW DOWN", "Uncalled bet ($1) returned to Cy\n*** SHOW DOWN", "returns 100 to seat 3"),
    ],
)
def test_a_disagreement_is_reported_and_nothing_of_the_hand_is_saved(imported, old, new, message):
    result = imported(SIDE_POT.replace(old, new))
    assert (result.code, result.cases) == (1, [])
    assert result.output.startswith("hands:1: disagrees:")
    assert message in result.output


def test_a_disagreement_names_the_house_rule_that_would_explain_it(imported):
    play = """Bo: posts small blind 50; Cy: posts big blind 100; Di: posts straddle 200
        ; Ada: raises 100 to 300; Bo: folds; Cy: folds; Di: folds; Ada collected 550 from pot"""
    text = stars(FOUR, play, "Total pot 550 | Rake 0")
    assert "it agrees with --rule straddle_open=plus_big_blind" in imported(text).output
    result = imported(text, "--rule", "straddle_open=plus_big_blind")
    assert result.settlement["rules"] == {"straddle_open": "plus_big_blind"}


ELEVEN = {seat: f"P{seat} 1000" for seat in range(1, 12)}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (HI_LO, "another game"),
        (STEAL.replace("No Limit", "Limit"), "another game"),
        (
            stars({1: "Ada 900", 2: "Bo 900"}, "Bo: posts big blind 100; Ada: folds", "Total pot 0 | Rake 0"),
            "no small blind with two players",
        ),
        (STEAL.replace("Cy: posts big", "Cy: posts button"), "a button blind outside short deck"),
        (STEAL.replace("Bo: posts", "Ada: posts the ante 100\nBo: posts"), "unequal antes"),
        (STEAL.replace("*** HOLE", "Ada: posts small & big blinds 150\n*** HOLE"), "a dead blind"),
        (STEAL.replace("*** HOLE", "Ada: posts small blind 50\n*** HOLE"), "a dead blind"),
        (STEAL.replace("*** HOLE", "Ada: posts straddle 200\n*** HOLE"), "another kind of straddle"),
        (STEAL.replace("Seat #1", "Seat #2"), "blinds out of their usual seats"),
        (SIDE_POT.replace("*** RIVER", "*** FIRST RIVER"), "run twice"),
        (STEAL.replace("collected 250", "collected 249.5"), "half chips"),
        (STEAL.replace("*** HOLE CARDS ***", "Hand cancelled"), "cancelled"),
        (SIDE_POT.replace("HOLE CARDS", "KARTEN").replace("SUMMARY", "ENDE"), "not in English"),
        (SIDE_POT[:700], "cut off"),
        (SIDE_POT[: SIDE_POT.index("| Rake")], "cut off"),
        (SIDE_POT[: SIDE_POT.index(".20\nBoard")], "cut off"),
        (SIDE_POT[100:], "cut off"),
        (SIDE_POT.replace("*** FLOP", "Bo: folds\n*** FLOP"), "a fold or check by a player who is all-in"),
        (
            stars(
                THREE | {1: "Ada 70"},
                f"{SHORT_CALL}; Cy: folds; Ada collected 190 from pot",
                "Total pot 190 | Rake 0",
            ),
            "a fold after every opponent is all-in and matched",
        ),
        (
            SIDE_POT.replace("Cy: checks", "Cy is being treated as all-in"),
            "a disconnected player treated as all-in",
        ),
        (SIDE_POT.replace("[Jc]", "[]").replace(" Jc]", "]"), "unknown board cards"),
        (
            SIDE_POT.replace("Bo collected", "Bo cashed out the hand for").partition("Seat 2: Bo (s")[0],
            "cut off",
        ),
        (
            stars(ELEVEN, "; ".join(f"P{n}: folds" for n in ELEVEN), "Total pot 0", game=CASH),
            "more than ten players",
        ),
        (STEAL.replace("Bo: folds", "Zed: folds"), "unreadable"),
        (SIDE_POT.replace("Qs Qh", "Ks Kh"), "unreadable"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_hand_that_cannot_be_expressed_is_skipped_and_the_rest_imported(imported, text, reason):
    result = imported(text + STEAL)
    assert (result.code, len(result.cases)) == (0, 4)
    assert f"1 skipped 1 {reason} (at hands:" in result.output


def test_a_hand_that_lost_its_header_does_not_spoil_the_one_before(imported):
    result = imported(STEAL + SIDE_POT.partition("\n")[2])
    assert "1 agree" in result.output
    assert "1 cut off" in result.output
