"""Choosing games for a run: what is sent, what is found, and what an existing gate sees of it."""

import json
import tomllib
from pathlib import Path

import pytest

import misdeal
import zoo
from misdeal.explaining import explain
from misdeal.reports import html, untested
from misdeal_oracles import Rules, judge
from misdeal_oracles.rules import HOUSE_RULES
from shorthand import DEEP, TELLING, fuzz_function, fuzz_zoo, hand, report_in, shrink_function, zoo_command

OMAHA = hand([DEEP] * 3, "raise:351", {1: "AhKhQdJd"}, game_type="plo4")


def recording(sent, *faults):
    parser = zoo.parser(faults)

    def parse(op, request):
        sent.append(json.dumps(request))
        return parser(op, request)

    return parse


def save(folder, name, request, expected, **more):
    (folder / "corpus" / "regressions").mkdir(parents=True, exist_ok=True)
    case = {"format": 1, "op": "decide", "request": request, "expected": expected, **more}
    (folder / "corpus" / "regressions" / f"{name}.json").write_text(json.dumps(case))


@pytest.mark.parametrize(
    ("fault", "chosen", "name", "told"),
    [
        ("bomb_played_as_holdem", {"games": ("bomb",)}, "bomb_pot_played_as_holdem", "starts on the flop"),
        ("aof_played_as_holdem", {"games": ("aof",)}, "all_in_or_fold_played_as_holdem", "only two moves"),
        ("plo_played_as_holdem", {"games": ("plo4",)}, "omaha_played_as_holdem", "exactly two play"),
        (
            "shortdeck_played_as_holdem",
            {"games": ("shortdeck",)},
            "short_deck_played_as_holdem",
            "a flush beats",
        ),
        ("bb_ante_played_as_holdem", {"options": ("bb_ante",)}, "bb_ante_ignored", "antes 5 for the table"),
        (
            "plo_pot_counted_before_call",
            {"games": ("plo4",)},
            "pot_counted_before_call",
            "limit is 10 + 20 = 30",
        ),
        ("plo_any_five_cards", {"games": ("plo4",)}, "any_five_cards_play", ", playing "),
        ("bb_ante_counts_as_live", {"options": ("bb_ante",)}, "bb_ante_counts_as_live", "no part of a bet"),
        (
            "bb_ante_returned_as_uncalled",
            {"options": ("bb_ante",)},
            "bb_ante_returned_as_uncalled",
            "dead money",
        ),
    ],
)
def test_a_games_mistake_is_one_small_finding_that_is_named_and_told(fault, chosen, name, told):
    report = shrink_function(zoo.parser([fault]), TELLING[name]["request"], op=TELLING[name]["op"], **chosen)
    (finding,) = report.findings
    assert (report.exit_code, finding.misreading, len(finding.request["hand"]["players"])) == (1, name, 2)
    assert told in " ".join(" ".join(explain(finding)).split())
    assert finding.id in html.render(report)


@pytest.mark.parametrize(
    ("faults", "refused", "name"),
    [
        ((), "dead_button", "dead_button_refused"),
        ((), "dead_small_blind", "dead_small_blind_refused"),
        (("dead_button_passes_to_next_player",), "free_fold", "dead_button_passes_to_next_player"),
    ],
)
def test_a_mistake_at_a_tournament_table_is_named(faults, refused, name):
    pinned = {"dead_button": "accept", "dead_small_blind": "accept"}
    parser = zoo.parser(faults, rules=pinned | {refused: "reject"})
    report = fuzz_function(parser, cases=250, rules=Rules(**pinned))
    assert [finding.misreading for finding in report.findings] == [name]
    assert {"open: dead_button", "open: dead_small_blind"}.isdisjoint(untested.missed(report))


def test_a_bug_that_holdem_shares_is_shown_in_holdem():
    (finding,) = fuzz_zoo("no_minimum", cases=30, games=("nlhe", "plo4", "shortdeck")).findings
    assert "game_type" not in finding.request["hand"]


def test_a_game_that_the_target_skips_is_no_pass_beside_one_that_it_plays():
    def holdem_only(op, request):
        return {"status": "unsupported"} if "plo4" in str(request) else zoo.parser()(op, request)

    report = fuzz_function(holdem_only, cases=40, games=("nlhe", "plo4"))
    assert (report.exit_code, report.problem[:23]) == (2, "tested nothing of plo4:")


def test_nothing_of_a_game_is_sent_unless_it_is_chosen(tmp_path, command):
    faulty, sent = ("--cmd", zoo_command("plo_no_pot_limit"), "--baseline", "known.json"), []
    few = ("--seed", 1, "--cases", 10)
    assert command("fuzz", *faulty, "--game", "plo4", *few, "--update-baseline").returncode == 0
    save(tmp_path, "mine", OMAHA, {"status": "illegal"})

    report = misdeal.fuzz(py=recording(sent, "plo_no_pot_limit"), seed=2, cases=10, baseline="known.json")
    assert (report.exit_code, report.findings, report.fixed) == (0, [], [])
    assert [each for each in sent if "plo4" in each or "bb_ante" in each] == []
    assert "Saved cases of games that were not chosen were left out: plo4 2." in report.notes

    sent.clear()
    assert misdeal.replay(py=recording(sent, "plo_no_pot_limit"), game="plo4").saved["mine"] == "failed"
    assert all("plo4" in each for each in sent)


def test_a_finding_is_replayed_by_the_command_that_it_prints(tmp_path, command):
    (tmp_path / "request.json").write_text(json.dumps(OMAHA))
    target = ("--cmd", zoo_command("plo_no_pot_limit"))
    assert command("shrink", *target, "request.json", "--report", "report.json").returncode == 1
    (finding,) = report_in(tmp_path)["findings"]
    assert "--game plo4" in finding["replay"]
    assert command("replay", *target, "--game", "plo4", finding["id"]).returncode == 1
    unchosen = command("replay", *target, finding["id"])
    assert (unchosen.returncode, "sent only with --game plo4" in unchosen.stdout) == (2, True)


def test_init_works_out_the_games_house_rules_and_writes_the_games(tmp_path, command):
    played = {name: values[-1] for name, values in HOUSE_RULES.items()}
    target = zoo_command(rules=[f"{name}={value}" for name, value in played.items()])
    games = ("--game", "plo5,nlhe,shortdeck,bomb", "--with", "bb_ante")
    assert command("init", "--cmd", target, *games, "--yes").returncode == 0
    config = tomllib.loads((tmp_path / "misdeal.toml").read_text())
    assert (config["game"], config["with"]) == (["nlhe", "bomb", "plo5", "shortdeck"], ["bb_ante"])
    assert played.items() <= config["rules"].items()


@pytest.mark.parametrize(
    ("fault", "chosen"),
    [
        ("plo_no_pot_limit", ("--game", "plo4")),
        ("aof_small_blind_may_complete", ("--game", "aof")),
        ("bomb_short_ante_refused", ("--game", "bomb", "--ante", 2)),
    ],
)
def test_a_sweep_covers_the_chosen_game(command, fault, chosen):
    small = ("--players", 2, "--pokerkit-share", 0, "--max-findings", 1, *chosen)
    Path("misdeal.toml").write_text("shrink_calls = 0")
    assert command("sweep", "--cmd", zoo_command(), "--chips", 4, *small).returncode == 0
    assert command("sweep", "--cmd", zoo_command(fault), "--chips", 7, *small).returncode == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "omaha"}, "unknown game 'omaha': choose from nlhe, bomb"),
        ({"game": "bb_ante"}, "write --with bb_ante"),
        ({"with_": "plo4"}, "write --game plo4"),
        (
            {"game": "bomb", "limits": {"ante_bb": [0, 0]}},
            "no player ever has a decision to make in a bomb pot",
        ),
    ],
)
def test_a_slip_in_choosing_is_named(arguments, message):
    with pytest.raises(misdeal.MisdealError, match=message):
        misdeal.fuzz(engine="reference", **arguments)


def test_cases_that_an_earlier_release_ruled_otherwise_still_open(tmp_path, command):
    dead_button = hand([DEEP] * 3, cards=2, dealer_seat=5, sb_seat=0, bb_seat=1)
    save(tmp_path, "dead-button", dead_button, {"status": "illegal", "reason": "empty_seat"})
    heads_up = hand([DEEP] * 2, cards=0, sb_seat=-1)
    save(tmp_path, "heads-up", heads_up, {"status": "ok", "pot": 100}, rules={"dead_small_blind": "accept"})
    save(tmp_path, "two-cards", hand([DEEP] * 3, cards=0, game_type="plo4"), {"status": "ok", "pot": 150})

    report = misdeal.replay(py=zoo.parser(rules={"dead_button": "accept"}), game="nlhe,plo4")
    assert (report.exit_code, {report.saved[name] for name in ("dead-button", "heads-up", "two-cards")}) == (
        0,
        {"skipped"},
    )
    pinned = misdeal.replay(py=zoo.parser(rules={"dead_button": "accept"}), rules={"dead_button": "reject"})
    assert pinned.saved["dead-button"] == "failed"
    assert "Runs skip 3," in command("corpus", "verify").stdout


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (OMAHA, "So the limit is 100 + 250 = 350. A raise to 351 is more than that."),
        (hand([DEEP] * 3, cards={0: "AhKhQdJd"}), 'write "game_type": "plo4"'),
        (hand([DEEP] * 3, cards=0, game_type="short_deck"), 'write "game_type": "shortdeck"'),
        (hand([DEEP] * 3, cards=0, big_blind_ante=100), 'the field is called "bb_ante"'),
        (hand([DEEP] * 3, "call call check 6c7d5h", 1, game_type="shortdeck"), "Short deck has no 5h."),
    ],
)
def test_check_needs_no_flag_and_says_what_is_wrong(tmp_path, command, asked, said):
    (tmp_path / "request.json").write_text(json.dumps(asked))
    done = command("check", "request.json")
    assert done.returncode == {"ok": 0, "illegal": 1, "unsupported": 2}[judge("decide", asked).status]
    assert said in " ".join(done.stdout.split())
