"""Trouble that tends to pass: a busy service, a stale connection, too much load."""

import threading
import time
from email.utils import formatdate

import httpx
import pytest

from harness.targets.asking import PLAIN, WITH_ANTE, asking, statuses
from misdeal.errors import MisdealError, Outage, OutOfRequests
from misdeal.targets.http.posting import retry_after

OK = 200, {}
AT_ONCE = {"Retry-After": 0}


@pytest.fixture
def scripted(serve):
    """A service that gives these replies in turn, and then the last for ever. None drops the connection."""

    def start(*replies):
        server = serve(lambda *_: replies[min(len(server.seen), len(replies)) - 1])
        return server

    return start


@pytest.mark.parametrize("status", [408, 429, 502, 503, 504])
def test_a_busy_service_is_asked_again_and_the_cap_counts_that(scripted, status):
    server = scripted((status, {}, AT_ONCE), (status, {}), OK)
    with asking(url=server.url) as examiner:
        assert examiner.examine(PLAIN[0]).answer.status == "ok"
        assert examiner.meter.take_spent() == {"start-up": 1, "retries": 2}
    assert len({request["request_id"] for *_, request in server.seen}) == 1


def test_retry_after_is_honoured(scripted):
    server = scripted((429, {}, {"Retry-After": 0.4}), OK)
    with asking(url=server.url) as examiner:
        examiner.examine(PLAIN[0])
    assert server.seen[1][0] - server.seen[0][0] >= 0.4


@pytest.mark.parametrize(
    ("wait", "flags", "said", "sent"),
    [
        (0, {}, "lower --rate", 4),
        (0, {"retries": 0}, "lower --rate", 1),
        (600, {}, "asks for a wait of 600 s", 1),
        (0, {"max_requests": 2}, "--max-requests 2 ran out", 2),
    ],
)
def test_retries_are_bounded(scripted, wait, flags, said, sent):
    server = scripted((429, {}, {"Retry-After": wait}))
    with asking(url=server.url, **flags) as examiner, pytest.raises(MisdealError, match=said):
        examiner.examine(PLAIN[0])
    assert len(server.seen) == sent


@pytest.mark.parametrize(("wait", "seconds_left"), [(61, 3600), (6, 0)])
def test_an_unavailable_service_is_not_waited_for_too_long_or_far_past_the_time(scripted, wait, seconds_left):
    server = scripted((503, {}, {"Retry-After": wait}))
    with asking(url=server.url) as examiner:
        examiner.target.wire.deadline = time.monotonic() + seconds_left
        assert (examiner.examine(PLAIN[0]).answer.status, len(server.seen)) == ("crash", 1)


def test_a_status_that_the_config_maps_is_not_tried_again(scripted):
    server = scripted((503, {}))
    with asking(url=server.url, reply={"unsupported_status": [503]}) as examiner:
        assert (examiner.examine(PLAIN[0]).skipped, len(server.seen)) == (True, 1)


@pytest.mark.parametrize(
    "until",
    ["Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994", "7"],
)
def test_every_form_of_retry_after_is_read(until):
    now = formatdate(784111770, usegmt=True)
    assert retry_after(httpx.Headers({"Retry-After": until, "Date": now}), 99) == 7


@pytest.mark.parametrize(
    ("replies", "status"),
    [
        ([OK, None, OK], "ok"),
        ([OK, None, None, OK], "crash"),
        ([(*OK, {"Connection": "close"}), None, OK], "crash"),
    ],
    ids=["stale", "twice", "fresh"],
)
def test_only_a_connection_that_was_kept_alive_may_be_dropped_once(scripted, replies, status):
    with asking(url=scripted(*replies).url, is_up=True) as examiner:
        assert examiner.examine(PLAIN[1]).answer.status == status


def test_a_service_that_has_gone_is_an_outage(scripted):
    server = scripted((*OK, {"Connection": "close"}))
    with asking(url=server.url, retries=1, is_up=True) as examiner:
        server.shutdown()
        server.server_close()
        with pytest.raises(Outage, match="cannot connect"):
            examiner.examine(PLAIN[1])


def test_a_service_that_has_just_come_back_is_asked_the_case_again(scripted):
    with asking(url=scripted(OK, (503, {}), OK).url, retries=0, is_up=True) as examiner:
        assert examiner.examine(PLAIN[1]).answer.status == "ok"


def test_a_service_that_refuses_everything_from_now_on_is_down_and_not_wrong(scripted):
    with asking(url=scripted(OK, OK, (422, {})).url, is_up=True) as examiner:
        outcomes = examiner.examine_all(PLAIN[1:])
        assert next(outcomes).answer.status == "ok"
        with pytest.raises(Outage, match="a request that passed before now fails") as outage:
            next(outcomes)
    assert '"amount": 302' in outage.value.note


def test_what_was_answered_before_the_cap_ran_out_is_kept(scripted):
    outcomes = []
    with (
        asking(url=scripted(OK).url, concurrency=4, max_requests=6) as examiner,
        pytest.raises(OutOfRequests),
    ):
        outcomes += examiner.examine_all(PLAIN)
    assert [each.case for each in outcomes] == PLAIN[:6]


@pytest.mark.parametrize("concurrency", [1, 8])
def test_the_rate_limit_holds(scripted, concurrency):
    server = scripted(OK)
    with asking(url=server.url, rate=40, concurrency=concurrency) as examiner:
        began = time.monotonic()
        list(examiner.examine_all(PLAIN[:11]))
    assert server.seen[-1][0] - began >= 10 / 40


def test_a_429_among_our_own_requests_uses_up_no_retry(serve):
    refused = threading.Event()

    def answer(request, handler):
        if request["hand"]["ante"] and not refused.is_set():
            # The other lane sends its second request only once it has had the reply to its first.
            while len(server.seen) < 3:
                time.sleep(0.01)
            refused.set()
            return 429, {}, AT_ONCE
        while len(server.seen) < 2:
            time.sleep(0.01)
        return OK

    server = serve(answer)
    with asking(url=server.url, concurrency=2, retries=0) as examiner:
        assert statuses(examiner.examine_all([WITH_ANTE, *PLAIN[:2]])) == ["ok"] * 3


def test_a_failure_among_others_that_passes_alone_lowers_the_concurrency(scripted):
    with asking(url=scripted(None, OK).url, concurrency=8) as examiner:
        assert examiner.examine(PLAIN[0]).answer.unconfirmed
        assert examiner.examine(PLAIN[0], afresh=True).answer.status == "ok"
        assert "--concurrency was lowered to 4" in examiner.target.wire.remarks[0]
