"""The preset, against a mock that gives the recorded shape of the solver's reply."""

import pytest

import misdeal
import zoo
from harness.targets.asking import ON_THE_FLOP, PLAIN, TOO_SMALL, asking, symptoms
from misdeal_oracles import Rules
from misdeal_oracles.trace import trace_of


def solver(spoil):
    parser = zoo.parser()

    def answer(request, handler):
        assert request["disable_bet_randomness"] is True
        verdict = parser("decide", request)
        if verdict["status"] != "ok":
            return 200, {"success": False, "error_code": 7}
        trace = trace_of(request, Rules().permissive())
        table, past = trace.end.table, []
        for step in trace.steps:
            past.append({**step.entry, "seat_no": step.move.seat if step.move else 8, "pot_size": None})
            if step.move and step.move.kind == "raise":
                past[-1]["pot_size"] = step.move.lift / (step.before.pot + step.before.to_call)
        seats = table.seats[::-1] if len(table.seats) == 2 else table.seats
        put_in = [table.stacks[seat] - verdict["stacks"][str(seat)] for seat in seats]
        numbers = "|".join(map(str, [table.stacks[seat] for seat in seats] + put_in))
        reply = {
            "solution_information": {
                "situation_key": {"street": verdict["street"]},
                "obs_string": f"r:{numbers}",
            },
            "strategy": {
                "decision_action_seq": {"entries": past},
                "actions": [{"action": {**each, "seat_no": verdict["actor"]}} for each in verdict["offers"]],
            },
        }
        spoil(reply)
        return 200, reply

    return answer


PRESET = '[reply]\npreset = "solver"\n'


@pytest.fixture
def outcome_with(serve):
    def outcome_with(spoil, case=ON_THE_FLOP):
        with asking(PRESET, url=serve(solver(spoil)).url) as examiner:
            return examiner.examine(case)

    return outcome_with


def test_a_run_passes_with_all_of_the_reply_compared(serve, tmp_path):
    (tmp_path / "misdeal.toml").write_text(f"pokerkit_share = 0\n{PRESET}")
    report = misdeal.fuzz(url=serve(solver(lambda reply: None)).url, seed=1, cases=20, replay=False)
    fields = ("actor", "offers", "past_moves", "stacks", "status", "street")
    assert (report.exit_code, report.compared) == (0, [f"decide.{name}" for name in fields])


@pytest.mark.parametrize("no_error", [{}, {"error_code": 0}, {"error_code": "0", "errors": []}])
def test_an_empty_error_is_none(outcome_with, no_error):
    for case, status in ((PLAIN[0], "ok"), (TOO_SMALL, "illegal")):
        outcome = outcome_with(lambda reply: reply.update(no_error), case)
        assert (outcome.answer.status, outcome.differences) == (status, [])


def first_move(reply):
    return reply["strategy"]["decision_action_seq"]["entries"][0]


def halve_past_fractions(reply):
    for entry in reply["strategy"]["decision_action_seq"]["entries"]:
        entry["pot_size"] = entry["pot_size"] and entry["pot_size"] / 2


@pytest.mark.parametrize(
    ("change", "symptom"),
    [
        (lambda reply: reply["solution_information"].update(situation_key={"street": "preflop"}), "street"),
        (lambda reply: first_move(reply).update(seat_no=first_move(reply)["seat_no"] + 1), "past_seat"),
        (halve_past_fractions, "past_pot_size"),
        (lambda reply: reply.update(errors=["no"]), "refused"),
        (lambda reply: reply["solution_information"].update(error_code=3), "refused"),
    ],
)
def test_each_part_of_a_reply_can_be_found_wrong(outcome_with, change, symptom):
    assert symptoms(outcome_with(change)) == {symptom}


def test_a_spot_with_no_model_is_skipped(outcome_with):
    assert outcome_with(lambda reply: reply.update(strategy={})).skipped
