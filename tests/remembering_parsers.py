"""Correct parsers with a memory: `python remembering_parsers.py KIND`, or made by `parser(kind)`."""

import copy
import json
import sys

from misdeal_oracles import Rules, judge

RULES = Rules().permissive()


def right(op, request):
    return judge(op, request, RULES).verdict()


def _without_stacks(hand):
    for player in hand["players"]:
        del player["stack"]


def _without_last_amount(hand):
    del [entry for entry in hand["actions"]["entries"] if "amount" in entry][-1]["amount"]


LEFT_OUT = {"stacks": _without_stacks, "ante": lambda hand: hand.pop("ante"), "amount": _without_last_amount}


def caching(leave_out):
    cache = {}

    def parse(op, request):
        try:
            key = copy.deepcopy(request["hand"])
            leave_out(key)
        except (LookupError, TypeError, AttributeError):
            return right(op, request)
        return cache.setdefault(op + json.dumps(key), right(op, request))

    return parse


def leaving_the_ante_over():
    """With no ante of its own, a hand gets the last one's in its pot."""
    left = [0]

    def parse(op, request):
        verdict = right(op, request)
        if "pot" in verdict:
            ante = request["hand"].get("ante") or 0
            verdict["pot"] += 0 if ante else left[0]
            left[0] = int(ante)
        return verdict

    return parse


def parser(kind):
    return {"none": right, "leftover": leaving_the_ante_over()}.get(kind) or caching(LEFT_OUT[kind])


if __name__ == "__main__":
    parse = parser(sys.argv[1])
    for line in sys.stdin:
        asked = json.loads(line)
        print(json.dumps({"id": asked["id"], **parse(asked["op"], asked["request"])}), flush=True)
