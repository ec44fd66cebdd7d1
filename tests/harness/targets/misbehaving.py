"""A parser that misbehaves whenever there is an ante: `python misbehaving.py HOW`, or as functions.

With `--accepting` it takes every request for legal, and so starts without importing the reference.
"""

import json
import os
import signal
import sys
import time
from functools import cache
from pathlib import Path


@cache
def rules():
    # Shrinking starts this program again after each failure, so it imports nothing until it must.
    from misdeal_oracles import Rules

    return Rules().permissive()


def right(op, request):
    if "--accepting" in sys.argv:
        return {"status": "ok"}
    from misdeal_oracles import judge

    return judge(op, request, rules()).verdict()


def triggers(request):
    hand = request.get("hand") if isinstance(request, dict) else None
    return isinstance(hand, dict) and type(hand.get("ante")) is int and hand["ante"] > 0


def noisy(op, request):
    verdict = right(op, request)
    print("thinking", flush=True)
    os.write(1, b'{"id": 0}\n')
    if isinstance(request, dict):
        request.clear()
    return verdict


def raising(op, request):
    return 1 / 0 if triggers(request) else right(op, request)


def exiting(op, request):
    return sys.exit(0) if triggers(request) else right(op, request)


def looping(op, request):
    while triggers(request):
        time.sleep(0.01)
    return right(op, request)


def returning_none(op, request):
    return None if triggers(request) else right(op, request)


def serve(how):
    with open("pids", "a") as pids:
        helper = os.posix_spawnp("sleep", ["sleep", "300"], os.environ) if how == "spawns" else ""
        print(os.getpid(), helper, file=pids)
    if how == "logs_then_crashes":
        print(f"[{os.getpid()}] ImportError: starting without the fast reader", file=sys.stderr, flush=True)
    for number, line in enumerate(sys.stdin):
        asked = json.loads(line)
        wrong = how if triggers(asked["request"]) else ""
        if how == "logs_then_crashes" and not wrong:
            print("RuleError: this is only logged", file=sys.stderr, flush=True)
        if wrong in ("crashes", "spawns", "logs_then_crashes"):
            sys.exit("the ante broke me")
        elif wrong == "crashes_in_new_words":
            sys.exit(f"Process{os.getpid()}Error: the ante broke me")
        elif wrong == "segfaults":
            os.kill(os.getpid(), signal.SIGSEGV)
        elif wrong == "hangs":
            Path("hanging").touch()
            time.sleep(300)
        elif wrong == "babbles":
            print("not json")
        elif wrong == "floods":
            sys.stderr.write("x" * 200_000)
        while wrong == "rambles":
            sys.stdout.write("x" * 65536)
        reply = {"id": asked["id"] + (wrong == "misnumbers"), **right(asked["op"], asked["request"])}
        if how == "slips_once" and number > 10 and "pot" in reply and not Path("slipped").exists():
            Path("slipped").touch()
            reply["pot"] += 1
        if how == "wears_out" and number == 20:
            sys.exit(1)
        if how == "skips":
            reply["status"] = "unsupported"
        if how == "skips_the_legal" and reply["status"] == "ok":
            reply["status"] = "unsupported"
        if how == "miscounts_then_stalls" and number == 50:
            time.sleep(300)
        if wrong.startswith("miscounts") and "pot" in reply:
            Path("miscounted").touch()
            reply["pot"] += 1
        if wrong == "dies_after_replying":
            print("LateError: the ante broke me", file=sys.stderr, flush=True)
        print(json.dumps(reply), flush=True)
        if wrong == "dies_after_replying":
            sys.exit(1)


def serve_in_turns():
    """As Node.js meets an unhandled rejection: only once it has answered all that it had read."""
    unfinished = b""
    while data := os.read(0, 2**20):
        *lines, unfinished = (unfinished + data).split(b"\n")
        every = list(map(json.loads, lines))
        for asked in every:
            print(json.dumps({"id": asked["id"], **right(asked["op"], asked["request"])}), flush=True)
        if any(triggers(asked["request"]) for asked in every):
            sys.exit("LateError: the ante broke me")


if __name__ == "__main__":
    serve_in_turns() if sys.argv[1] == "dies_after_its_turn" else serve(sys.argv[1])
