import contextlib
import gc
import gzip
import json
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.explaining.hands import HOSTILE, SHORT_ALL_IN, json_values, request, seeded
from misdeal.errors import MisdealError
from misdeal.importing.lines import read_lines
from misdeal.storage import carried, corpus
from misdeal.storage.cases import SavedCase
from misdeal.storage.request_files import read_requests
from misdeal.text.json_reading import documents
from misdeal.text.json_writing import flat, pretty
from misdeal.text.pasted_json import plain_json
from misdeal_oracles import Rules

ASKED = {"request_id": "http://a//b #// /* \xe9 */ ,]\xa0", **SHORT_ALL_IN}
CLEAN = json.dumps(ASKED, indent=2, ensure_ascii=False)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("requests") / "r.json"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_requests(path))

    return read


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("100,", '100, // the "big" blind\n /* and\n more */'),
        CLEAN.replace("100,", '100, # a 6" chip /*\n#\n /* #1 */'),
        CLEAN.replace("425\n", "425,\n").replace("}\n    ]", "}, // last\n    ]"),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n  ", "\n\xa0\xa0"),
        f"```json\n{CLEAN}\n```\n",
        f"[{CLEAN},]",
        *(
            CLEAN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
    ],
    ids=range(13),
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, saved):
    assert [item.request for item in read(saved)] == [ASKED]


@pytest.mark.parametrize(
    "text", ['{"a": 1}\n\n// note\n{"b": 2}\n', '[{"a": 1},\n/* one\ntwo */\n {"b": 2}]']
)
def test_each_request_knows_its_line(read, text):
    assert [item.where.rpartition("/")[2] for item in read(text)] == ["r.json:1", "r.json:4"]


def test_only_a_file_that_says_so_sets_the_op_and_the_rules(read):
    lines = [
        {"hand": {}, "op": "settle", "request": 1},
        {"op": "settle", "request": 2},
        {"format": 1, "op": "decide", "request": 3},
        {"request": 4, "rules": {"min_raise": "double"}},
    ]
    assert [(item.request, item.op, item.rules) for item in read(json.dumps(lines))] == [
        (lines[0], None, None),
        (2, "settle", None),
        (3, "decide", Rules()),
        (4, None, Rules(min_raise="double")),
    ]


def test_any_json_value_on_a_line_is_one_request(read):
    assert [item.request for item in read('null\n[]\n[1, 2]\n"x"')] == [None, [], [1, 2], "x"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": {"b": 1},\n "b": "a",\n "\\u0061": 2}', r'json:3:2: the key "\\u0061" appears twice'),
        ("{'hand': 1}", "json:1:2: .*double quotes"),
        ("{hand: 1}", "a key needs double quotes"),
        ('{"a": 1\n "b": 2}', "json:2:2: .*comma"),
        ('{"a": [,]}', "json:1:8: not JSON"),
        ('{"a": { /* b */ , }}', "json:1:17: not JSON"),
        ("[{},,]", "json:1:5: not JSON"),
        ('{"a": True}', "true, false and null"),
        ('{"stack": 10,000}', "without separators"),
        ("{\u201chand\u201d: 1}", "curly quote"),
        ('"hand": {}', "outer braces"),
        ('{"a": [1, ...]}', "left out"),
        ('{"a": [', "ends too soon"),
        ('{"a": 1} /* open', "comment is not closed"),
        ('{"NaN": 1.5,\n "a": NaN}', "json:2:7: NaN is not a number"),
        ("// nothing\n", "holds no request"),
        ("[]", "holds no request"),
        ('{"op": "fold", "request": {}}', "op must be decide or settle"),
        ('{"format": 99, "request": {}}', "upgrade misdeal"),
        ('{"format": "1", "request": {}}', 'whole number such as 1, not "1"'),
        ('{"rules": {"minraise": "double"}, "request": {}}', "did you mean min_raise"),
        pytest.param("[" * 100_000, "nested more than 64 deep", id="unclosed nesting"),
        pytest.param("[" * 70 + "]" * 70, "nested more than 64 deep", id="nesting"),
        pytest.param("9" * 5000, "more than 100 digits", id="digits"),
        pytest.param(json.dumps(request([9, 9], "call, " * 10_001)), "10,001 entries", id="entries"),
    ],
)
def test_an_unreadable_file_gets_the_place_and_the_cause(read, text, message):
    with pytest.raises(MisdealError, match=message):
        read(text)


def test_too_many_bytes_or_requests_are_refused(read):
    with pytest.raises(MisdealError, match="limit of 500,000 items"):
        read("[" + "0," * 500_000 + "0]")
    with pytest.raises(MisdealError, match="limit of 64 MiB"):
        read(gzip.compress(b" " * 2**20) * 65)


def test_a_whole_number_of_any_size_stays_exact(read):
    assert read("[36893488147419103233, // over 64 bits\n]")[0].request == 2**65 + 1


@pytest.mark.parametrize("sign", ["€", "£"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_currency_sign_far_into_a_file_is_read_as_it_was_written(read, sign, encoding):
    assert read(f'{" " * 300_000}"{sign}5"'.encode(encoding))[0].request == f"{sign}5"


def test_a_name_that_was_saved_garbled_reads_as_it_was_saved(tmp_path):
    line = "Zoë: calls 2".encode().decode("cp1252")
    (tmp_path / "hands").write_text(line, encoding="utf-8")
    assert list(read_lines(str(tmp_path / "hands"))) == [(1, line)]


def test_a_heap_of_tiny_values_is_refused_before_it_is_decoded(read):
    with pytest.raises(MisdealError, match="millions of values too small"):
        read("[" + "{}," * 1_000_000 + "not even JSON")


def test_a_string_full_of_brackets_is_not_nesting(read):
    assert [item.request for item in read(json.dumps("[" * 100))] == ["[" * 100]


_TOKENS = [
    *'{}[],:"\\/*\n -1e.\xa0\ufeff',
    '"a"',
    '"a":',
    '{"a":1,"a":',
    '"request":',
    '"rules":',
    "//",
    "```",
]


@seeded(150)
@given(st.binary(max_size=30) | st.lists(st.sampled_from(_TOKENS), max_size=14).map("".join))
def test_no_file_gives_a_traceback(read, content):
    with contextlib.suppress(MisdealError):
        read(content)


@seeded(40)
@given(
    st.fixed_dictionaries(
        {"request": json_values}, optional=dict.fromkeys(("op", "rules", "format"), json_values)
    )
)
def test_no_wrapper_gives_a_traceback(read, wrapper):
    with contextlib.suppress(MisdealError):
        read(json.dumps(wrapper))


@seeded(40)
@given(json_values | st.just({HOSTILE: [HOSTILE, "\x7f\x85\U000e0001"]}))
def test_written_json_is_printable_and_reads_back_the_same(value):
    for text in (flat(value), pretty(value)):
        assert text.replace("\n", "").isprintable()
        assert "##[" not in text
        assert [document.value for document in documents(text, "text")] == [value]


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"hand": nested(70)}, "nested more than 64"),
        ({"hand": {"actions": {"entries": [0] * 10_001}}}, "10,000"),
    ],
)
def test_a_carried_case_is_held_to_the_limits_of_a_file(misdeal, request_, cause):
    case = SavedCase(
        title="", topic="format", source="", op="decide", request=request_, expected={"status": "illegal"}
    )
    ran = misdeal("replay", "--engine", "reference", carried.as_word(case))
    assert (ran.code, cause in ran.err, Path("corpus").exists()) == (2, True, False)


def test_a_case_that_could_not_be_read_back_is_not_saved():
    case = SavedCase(
        title="", topic="format", source="", op="decide", request=nested(64), expected={"status": "illegal"}
    )
    with pytest.raises(MisdealError, match="cannot save"):
        corpus.save(Path("corpus"), corpus.REGRESSIONS, case)
    assert not Path("corpus").exists()


def test_comments_are_taken_out_only_until_one_object_is_over_the_limit():
    within, over = ('{"a": [' + '{"b": "}"}, ' * count + "1]} // end\n" for count in (3, 4))
    assert plain_json(within * 5, 3) == within.replace("// end", " " * 6) * 5
    assert plain_json(over * 5, 3) == over[: over.index(", 1]")]


@pytest.mark.parametrize("form", ["{}", "[{}]", "// a hand\n{}"])
def test_a_request_far_over_the_limit_is_refused_before_its_end_is_read(misdeal, form):
    unfinished = '{"hand": {"actions": {"entries": [' + '{"action": "fold"}, ' * 100_010 + "oops"
    Path("long.json").write_text(form.format(unfinished))
    assert "far over the limit of 10,000 entries" in misdeal("check", "long.json").err


def test_a_text_is_let_go_once_it_is_read():
    """A run collects garbage seldom, so a large baseline would otherwise stay in memory as text too."""
    text = json.dumps([ASKED["hand"]] * 3)
    gc.disable()
    try:
        holders = sys.getrefcount(text)
        assert len(list(documents(text, "r.json", unpack=True))) == 3
        assert sys.getrefcount(text) == holders
    finally:
        gc.enable()
