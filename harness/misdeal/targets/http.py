"""An HTTP service, asked over one kept-alive connection."""

from __future__ import annotations

import base64
import contextlib
import ipaddress
import secrets
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx
import orjson

from misdeal.config.settings import VARIABLE, Settings
from misdeal.errors import MisdealError, Outage
from misdeal.model.answer import Answer
from misdeal.targets.base import LONGEST_REPLY, NoVerdict, Patience, Target, to_bytes, with_request_id
from misdeal.targets.mapping import Mapper
from misdeal.targets.secrets import Secrets
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case

LONGEST_RETRY_AFTER = 60.0
_UNAVAILABLE = (502, 503, 504)
# A service that is unavailable gets its first Retry-After, and further ones up to this much in all.
_SECONDS_FOR_AN_OUTAGE = 30.0
_SECONDS_PAST_THE_DEADLINE = 5.0
_NO_ACCESS = {401: "check the credentials", 403: "check the credentials", 404: "check the URL"}


class _Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes


class HttpTarget(Target):
    remote = True

    def __init__(self, url: str, settings: Settings) -> None:
        assert settings.target
        self._name = settings.target.flags()
        self._settings = settings
        self._secrets = Secrets()
        self._mapper = Mapper(settings.reply)
        self._patience = Patience(settings.timeout)
        self._url = self._checked_url(url)
        # Redirects are not followed: they would carry the credentials elsewhere, and hide a wrong URL.
        self._client = httpx.Client(headers=self._headers(), trust_env=not _is_loopback(self._url.host))
        self._interval = settings.workers / settings.rate if settings.rate else 0.0
        self._next_turn = 0.0
        self._sent = secrets.randbelow(10**9) * 10**6
        self._up = False

    def trust(self, case: Case) -> None:
        self._up = True

    def answer(self, case: Case, *, full: bool = False, patient: bool = True) -> Answer:
        if case.op != "decide":
            return Answer.of({"status": "unsupported", "reason": "a URL is asked only to decide"})
        self._sent += 1
        try:
            body = to_bytes(with_request_id(case.request, self._sent))
            answer = Answer.of(self._verdict(self._post(body, full, patient)))
        except NoVerdict as failure:
            answer = failure.answer
        return answer._replace(verdict=self._secrets.hide_in(answer.verdict))

    def answer_afresh(self, case: Case) -> Answer:
        return self.answer(case, full=True)

    def answer_as_canary(self, case: Case, *, afresh: bool) -> Answer:
        return self.answer(case, full=True, patient=False)

    def may_have_passed(self, failure: Answer) -> bool:
        return failure.reason.startswith(tuple(f"HTTP {status}" for status in _UNAVAILABLE))

    def unmatched_fields(self) -> Mapping[str, str]:
        return self._mapper.unmatched

    def close(self) -> None:
        self._client.close()

    def _checked_url(self, template: str) -> httpx.URL:
        try:
            url = httpx.URL(self._secrets.fill(template, "the URL"))
        except (httpx.InvalidURL, ValueError):
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
            raise MisdealError(f"{self._name} is not a URL that starts with http:// or https://")
        basic = base64.b64encode(f"{url.username}:{url.password}".encode()).decode() if url.username else ""
        for secret in (url.password, basic, *url.params.values()):
            self._secrets.add(secret)
        return url

    def _headers(self) -> httpx.Headers:
        headers = httpx.Headers({"Content-Type": "application/json", "User-Agent": "misdeal"})
        for name, template in self._settings.headers.items():
            value = self._secrets.fill(template, f"the header {name}")
            if not VARIABLE.search(template):
                # The shell may have filled it in before we saw it.
                self._secrets.add(value)
            if not name or not (name + value).isascii() or not (name + value).isprintable() or " " in name:
                raise MisdealError(f"the header {name!r} has a character that HTTP does not allow")
            headers[name] = value
        return headers

    def _post(self, body: bytes, full: bool, patient: bool) -> _Reply:
        """The reply, after a bounded number of tries for trouble that tends to pass."""
        dropped: NoVerdict | None = None
        waited = 0.0
        for attempt in range(self._settings.retries + 1):
            last, pause = attempt == self._settings.retries, 0.1 * 2**attempt
            try:
                reply = self._post_once(body, self._patience.seconds(full=full))
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
                if dropped and last:
                    raise dropped from None
                if last or not self._up:
                    unusable = self._unusable(f"cannot connect: {error}")
                    raise Outage(str(unusable)) if self._up else unusable from None
            except httpx.TransportError as error:
                # The first drop may be a kept-alive connection that had gone stale.
                if dropped or last:
                    raise dropped or NoVerdict("crash", f"the connection was dropped: {error}") from None
                dropped, pause = NoVerdict("crash", f"the connection was dropped: {error}"), 0.0
            except httpx.DecodingError as error:
                raise NoVerdict("protocol", f"the body cannot be decoded: {error}") from None
            else:
                if reply.status not in (429, *_UNAVAILABLE) or last:
                    return reply
                if patient or reply.status == 429:
                    pause = _retry_after(reply.headers.get("Retry-After", ""), pause)
                if reply.status == 429 and pause > LONGEST_RETRY_AFTER:
                    raise self._unusable(f"HTTP 429 asks for a wait of {pause:.0f} s")
                if reply.status != 429 and not self._can_wait(waited, pause):
                    return reply
                waited += pause
            self._next_turn = max(self._next_turn, time.monotonic() + pause)
        raise AssertionError("the last attempt returns or raises")

    def _can_wait(self, waited: float, pause: float) -> bool:
        in_all = _SECONDS_FOR_AN_OUTAGE if waited else LONGEST_RETRY_AFTER
        in_time = time.monotonic() + pause <= self.deadline or waited + pause <= _SECONDS_PAST_THE_DEADLINE
        return waited + pause <= in_all and in_time

    def _post_once(self, body: bytes, seconds: float) -> _Reply:
        time.sleep(max(0.0, self._next_turn - time.monotonic()))
        began = time.monotonic()
        self._next_turn = began + self._interval
        content = b""
        try:
            timeout = httpx.Timeout(seconds, connect=max(5.0, seconds))
            with self._client.stream("POST", self._url, content=body, timeout=timeout) as response:
                for chunk in response.iter_bytes():
                    content += chunk
                    if len(content) > LONGEST_REPLY:
                        raise NoVerdict("protocol", f"the body went on for over {LONGEST_REPLY // 2**20} MiB")
                    if time.monotonic() - began > seconds:
                        raise self._patience.hang(seconds)
        except (httpx.ReadTimeout, httpx.WriteTimeout):
            raise self._patience.hang(seconds) from None
        self._patience.slowest = max(self._patience.slowest, time.monotonic() - began)
        return _Reply(response.status_code, response.headers, content)

    def _verdict(self, reply: _Reply) -> Verdict:
        # Secrets go before the text is cut, or half of one could be left.
        text = self._secrets.hide(reply.body.decode("utf-8", "replace"))[:300]
        said = f"HTTP {reply.status} {text}".strip()
        try:
            body = self._secrets.hide_in(orjson.loads(reply.body)) if reply.body.strip() else None
        except (orjson.JSONDecodeError, RecursionError):
            body = None
            if reply.status < 300 and "json" in reply.headers.get("Content-Type", ""):
                raise NoVerdict("protocol", f"the body is not JSON: {text}") from None

        if reply.status in _NO_ACCESS or 300 <= reply.status < 400 or reply.status == 429:
            advice = (
                "lower --rate" if reply.status == 429 else _NO_ACCESS.get(reply.status, "give the final URL")
            )
            raise self._unusable(f"HTTP {reply.status}: {advice}")
        if reply.status in self._settings.reply.illegal_status:
            return {"status": self._mapper.status_in(body) or "illegal", "reason": said}
        if reply.status >= 500:
            raise NoVerdict("crash", said)
        if reply.status >= 400:
            raise NoVerdict("protocol", said)
        return self._mapper.verdict_in(body, said)

    def _unusable(self, why: str) -> MisdealError:
        return MisdealError(self._secrets.hide(f"{self._name}: {why}"))


def _retry_after(header: str, otherwise: float) -> float:
    """Retry-After is seconds or a date."""
    with contextlib.suppress(ValueError):
        return max(0.0, float(header))
    with contextlib.suppress(ValueError, TypeError):
        return max(0.0, (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
    return otherwise


def _is_loopback(host: str) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
