"""Short ways to write requests and findings, and strategies for damaged ones."""

import copy
from functools import cache
from itertools import islice

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from misdeal import Finding
from misdeal_oracles import judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies.stream import Mix, Stream

HOSTILE = (
    "</script></pre></details><img src=x onerror=window.owned=1><script>window.owned=1</script>"
    "]]> &amp; `` ```\n# heading [link](http://localhost/) $(touch owned) `touch owned` '\" \\\n"
    "::error::boo\n  ::stop-commands::x ##[error] ##vso[task.complete] \x1b[31m\x00\x07\r\u202e\ud800\ufffe"
)


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=HealthCheck,
    )


def request(stacks, actions="", cards=(), **table):
    """The button is seat 0 and the blinds are 50/100. `actions` reads "raise 300, call, 2c7d9h"."""
    players = [{"seat_no": seat, "stack": stack} for seat, stack in enumerate(stacks)]
    for seat, held in ({cards: "AhKh"} if isinstance(cards, int) else dict(cards)).items():
        players[seat]["hole_cards"] = held
    entries = [
        {"action": word, **({"amount": int(amount)} if amount else {})}
        for word, _, amount in (action.partition(" ") for action in actions.split(", ") if action)
    ]
    blinds = {"sb_seat": 0, "bb_seat": 1} if len(stacks) == 2 else {"sb_seat": 1, "bb_seat": 2}
    hand = {"big_blind": 100, "dealer_seat": 0, **blinds, "players": players, "actions": {"entries": entries}}
    return {"hand": hand | table}


def finding(asked, actual, op="decide", rules=DEFAULT_RULES, **fields):
    ruling = judge(op, asked, rules)
    found = differences(ruling, actual)
    named = {"id": "case-1", "topic": found[0].topic, "symptom": found[0].symptom} if found else {}
    defaults = {"id": "case-1", "topic": "format", "symptom": "refused"} | named
    return Finding(
        op=op, request=asked, expected=ruling.verdict(), actual=actual, rules=rules, **defaults | fields
    )


# The button raises by 200 to 300, and the small blind's all-in adds 125. The big blind's minimum is 625.
SHORT_ALL_IN = request([5000, 425, 5000], "raise 300, allin 425", cards=2)

# Seats 1 and 2 tie with the same straight. The main pot is 3 x 101 = 303, the side pot 2 x 199 = 398.
ODD_CHIP = request(
    [300, 101, 1000], "allin 300, call, call, 2c7d9h, Ts, Jd", cards={0: "3c3d", 1: "8c4d", 2: "8h4s"}
)


@cache
def generated():
    return [case for case, _ in islice(Stream("explaining", Mix()), 500)]


_WORDS = [
    "ok",
    "illegal",
    "crash",
    "allin",
    "raise",
    "call",
    "10h",
    "AhKh",
    "400",
    "0",
    "",
    HOSTILE,
    "\u6f22" * 90,
]
json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False, width=32)
    | st.sampled_from(_WORDS)
    | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["action", "amount", "seats", "hand", *_WORDS]), inner, max_size=3)
    ),
    max_leaves=5,
)


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places_in(value[key])


@st.composite
def damaged(draw, value):
    """`value` with up to two of its parts replaced, renamed or removed."""
    root = [copy.deepcopy(value)]
    for _ in range(draw(st.integers(0, 2))):
        places = list(places_in(root))
        holder, key = places[draw(st.integers(0, 10**6)) % len(places)]
        how = draw(st.sampled_from(["replace", "replace", "remove", "rename"]))
        if how == "replace" or holder is root:
            holder[key] = draw(json_values)
        elif how == "rename" and isinstance(holder, dict):
            holder[key + "s"] = holder.pop(key)
        else:
            del holder[key]
    return root[0]


cases = st.integers(0, 499).map(lambda index: generated()[index])
