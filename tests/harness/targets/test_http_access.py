"""A service as its users meet it: starting late, behind TLS or a token, under load, or slow."""

import socket
import ssl
import sys
import threading
import time

import trustme

from harness.targets.asking import PLAIN, TOO_SMALL, asking, statuses
from misdeal import MisdealError
from shorthand import accepting_or_refusing, findings_in, has_ante

FEW = ("--no-replay", "--seed", 1, "--cases", 20, "--pokerkit-share", 0, "--report", "report.json")


def first_answer(**flags):
    """Its status, or the error that ends the run."""
    try:
        with asking(**flags) as examiner:
            return examiner.examine(PLAIN[0]).answer.status
    except MisdealError as error:
        return str(error)


def test_wait_gives_a_service_time_to_come_up(serve):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, replies = f"http://127.0.0.1:{port}/", iter([(503, {}), None, (200, {})])
    assert "give --wait" in first_answer(url=url)
    assert "after waiting 0.1 s" in first_answer(url=url, wait=0.1)
    threading.Timer(0.2, serve, [lambda *_: next(replies)], {"port": port}).start()
    assert first_answer(url=url, wait=30, retries=0) == "ok"


def test_a_private_authority_and_a_client_certificate(serve, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.configure_trust(context)
    context.verify_mode = ssl.CERT_REQUIRED
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("client").private_key_and_cert_chain_pem.write_to_path(tmp_path / "me.pem")
    url = serve(accepting_or_refusing(), tls=context).url
    assert "give --ca-cert" in first_answer(url=url, wait=30)
    assert "--client-cert" in first_answer(url=url, ca_cert="ca.pem")
    assert first_answer(url=url, ca_cert="ca.pem", client_cert="me.pem") == "ok"
    monkeypatch.setenv("SSL_CERT_FILE", "ca.pem")
    assert first_answer(url=url, client_cert="me.pem") == "ok"
    monkeypatch.setenv("SSL_CERT_FILE", "gone.pem")
    assert "SSL_CERT_FILE=gone.pem cannot be read" in first_answer(url=url)


def test_a_bad_proxy_is_one_line(command, serve):
    # With the final dot, the name is not seen to be loopback's, for which no proxy is used.
    url = f"http://localhost.:{serve(accepting_or_refusing()).server_port}/"
    done = command("fuzz", "--url", url, *FEW, HTTP_PROXY="ftp://user:sesame@localhost")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "HTTP_PROXY" in done.stderr
    assert "sesame" not in done.stderr


def test_a_token_from_a_command_is_fetched_again_after_a_401(serve, tmp_path):
    token, right = tmp_path / "token", accepting_or_refusing()
    token.write_text("first-token\n")

    def answer(request, handler):
        if len(server.seen) == 2:
            token.write_text("second-token\n")
        is_valid = handler.headers["Authorization"] == f"Bearer {token.read_text().strip()}"
        return right(request, handler) if is_valid else (401, {})

    server = serve(answer)
    with asking(url=server.url, headers={"Authorization": "Bearer $(cat token)"}) as examiner:
        assert statuses(examiner.examine_all([*PLAIN[:2], TOO_SMALL])) == ["ok", "ok", "illegal"]
        assert examiner.meter.take_spent()["retries"] == 1
    failing = {"X-Key": f"$({sys.executable} -c 'exit(3)')"}
    assert "exited with status 3" in first_answer(url=server.url, headers=failing)


def test_dripped_headers_do_not_escape_the_timeout(serve):
    def drip(request, handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n")
        for _ in range(600):
            handler.wfile.write(b"X-Wait: 1\r\n")
            time.sleep(0.05)

    assert first_answer(url=serve(drip).url, timeout=0.2) == "hang"


def test_the_findings_are_the_same_for_any_concurrency(command, serve, tmp_path):
    faulty, busy, peaks = accepting_or_refusing("no_minimum"), [], []

    def answer(request, handler):
        busy.append(handler)
        peaks.append(len(busy))
        time.sleep(0.01 * (len(peaks) < 20) * (1 + has_ante(request)))
        busy.remove(handler)
        return faulty(request, handler)

    found = []
    for width in (1, 8):
        peaks.clear()
        command("fuzz", "--url", serve(answer).url, *FEW, "--max-findings", 1, "--concurrency", width)
        found.append([(each["id"], each["count"]) for each in findings_in(tmp_path)])
    assert found[0] == found[1] != []
    assert 1 < max(peaks) <= 8
