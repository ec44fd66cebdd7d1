"""A service as its users meet it: starting late, behind TLS or a token, under load, or slow."""

import socket
import ssl
import sys
import threading
import time
from email.utils import formatdate

import httpx
import pytest
import trustme

from misdeal.targets.http.posting import retry_after
from shorthand import accepting_or_refusing, findings_in, has_ante, report_in

FEW = ("--no-replay", "--seed", 1, "--cases", 12, "--pokerkit-share", 0, "--report", "report.json")


def test_wait_gives_a_service_time_to_come_up(command, serve):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}/"
    assert "give --wait" in command("fuzz", "--url", url, *FEW).stderr
    threading.Timer(0.7, serve, [accepting_or_refusing()], {"port": port}).start()
    assert command("fuzz", "--url", url, "--wait", 30, *FEW).returncode == 0


def test_a_private_authority_and_a_client_certificate(command, serve, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.configure_trust(context)
    context.verify_mode = ssl.CERT_REQUIRED
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("client").private_key_and_cert_chain_pem.write_to_path(tmp_path / "me.pem")
    run = ("fuzz", "--url", serve(accepting_or_refusing(), tls=context).url, *FEW)
    assert "give --ca-cert" in command(*run).stderr
    assert "--client-cert" in command(*run, "--ca-cert", "ca.pem").stderr
    assert command(*run, "--ca-cert", "ca.pem", "--client-cert", "me.pem").returncode == 0
    assert command(*run, "--client-cert", "me.pem", SSL_CERT_FILE="ca.pem").returncode == 0
    assert "SSL_CERT_FILE=gone.pem cannot be read" in command(*run, SSL_CERT_FILE="gone.pem").stderr


def test_a_bad_proxy_is_one_line(command, serve):
    # With the final dot, the name is not seen to be loopback's, for which no proxy is used.
    url = f"http://localhost.:{serve(accepting_or_refusing()).server_port}/"
    done = command("fuzz", "--url", url, *FEW, HTTP_PROXY="ftp://user:sesame@localhost")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "HTTP_PROXY" in done.stderr
    assert "sesame" not in done.stderr


def test_a_token_from_a_command_is_fetched_again_after_a_401(command, serve, tmp_path):
    token, right = tmp_path / "token", accepting_or_refusing()
    token.write_text("first-token\n")

    def answer(request, handler):
        if len(server.seen) == 5:
            token.write_text("second-token\n")
        is_valid = handler.headers["Authorization"] == f"Bearer {token.read_text().strip()}"
        return right(request, handler) if is_valid else (401, {})

    server = serve(answer)
    done = command("fuzz", "--url", server.url, "--header", "Authorization: Bearer $(cat token)", *FEW)
    assert (done.returncode, report_in(tmp_path)["requests"]["retries"]) == (0, 1)
    failing = f"X-Key: $({sys.executable} -c 'exit(3)')"
    assert "exited with status 3" in command("fuzz", "--url", server.url, "--header", failing, *FEW).stderr


def test_dripped_headers_do_not_escape_the_timeout(command, serve):
    def drip(request, handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n")
        for _ in range(600):
            handler.wfile.write(b"X-Wait: 1\r\n")
            time.sleep(0.05)

    done = command("fuzz", "--url", serve(drip).url, "--timeout", 0.2, *FEW)
    assert (done.returncode, "no reply within 0.2 s" in done.stderr) == (2, True)


def test_a_fresh_connection_that_is_dropped_once_is_a_crash(command, serve, tmp_path):
    right = accepting_or_refusing()

    def answer(request, handler):
        return None if len(server.seen) == 5 else (*right(request, handler), {"Connection": "close"})

    server = serve(answer)
    assert command("fuzz", "--url", server.url, *FEW).returncode == 1
    assert [(each["topic"], each["flaky"]) for each in findings_in(tmp_path)] == [("crash", True)]


@pytest.mark.parametrize(
    "until",
    ["Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994", "7"],
)
def test_every_form_of_retry_after_is_read(until):
    now = formatdate(784111770, usegmt=True)
    assert retry_after(httpx.Headers({"Retry-After": until, "Date": now}), 99) == 7


def test_the_findings_are_the_same_for_any_concurrency(command, serve, tmp_path):
    faulty, busy, peaks = accepting_or_refusing("minimum_twice_the_bet"), [], []

    def answer(request, handler):
        busy.append(handler)
        peaks.append(len(busy))
        time.sleep(0.02 * has_ante(request) * (width > 1))
        busy.remove(handler)
        return faulty(request, handler)

    found = []
    for width in (1, 8):
        command("fuzz", "--url", serve(answer).url, *FEW, "--cases", 80, "--concurrency", width)
        found.append([(each["id"], each["count"]) for each in findings_in(tmp_path)])
    assert found[0] == found[1] != []
    assert 1 < max(peaks) <= 8


def test_the_rate_limit_holds_with_many_in_flight(command, serve):
    server = serve(accepting_or_refusing())
    command("fuzz", "--url", server.url, *FEW, "--rate", 25, "--concurrency", 8)
    assert server.seen[-1][0] - server.seen[1][0] >= 0.8 * (len(server.seen) - 2) / 25
