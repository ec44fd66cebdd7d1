import gc
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import shared_openings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure(config):
    shared_openings.share()
    if hasattr(config, "workerinput"):
        return
    scratch = tempfile.TemporaryDirectory()
    config.add_cleanup(scratch.cleanup)
    # Hypothesis parses our source for its constants, and would do so again in each scratch folder.
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = f"{scratch.name}/hypothesis"
    os.environ[shared_openings.FOLDER] = scratch.name
    # Without bytecode, each of hundreds of child processes would compile the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    # The collector would go through all that pytest has loaded again and again while hands are played.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def shell_env():
    """As in an activated environment: `python` and `misdeal` are this interpreter's."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    return inherited | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


@pytest.fixture(scope="session")
def warm_start():
    argv = [sys.executable, Path(__file__).with_name("warm_start.py")]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield server


@pytest.fixture
def command(tmp_path, tmp_path_factory, shell_env, warm_start):
    """Runs the real `misdeal` in a process of its own, in a scratch folder or in `folder` under that."""
    streams = {name: tmp_path_factory.getbasetemp() / name for name in ("stdout", "stderr")}

    def run(*arguments, folder="", **env):
        job = {"arguments": list(map(str, arguments)), "cwd": tmp_path / folder, "env": shell_env | env}
        print(json.dumps(job | streams, default=str), file=warm_start.stdin, flush=True)
        status = int(warm_start.stdout.readline())
        done = subprocess.CompletedProcess(arguments, status, *map(Path.read_text, streams.values()))
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def serve():
    """Starts a service on loopback. `answer(request, handler)` gives a status, body and headers, or None."""
    servers = []

    def start(answer, *, tls=None, port=0):
        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                server.seen.append((time.monotonic(), self.client_address, request))
                if (reply := answer(request, self)) is None:
                    self.close_connection = True
                    return
                body = reply[1] if isinstance(reply[1], bytes) else json.dumps(reply[1]).encode()
                self.send_response(reply[0])
                for name, value in {"Content-Length": len(body), **(reply[2:] or [{}])[0]}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, *_):
                """Many a test hangs up on it."""

        server = Server(("127.0.0.1", port), Handler)
        server.socket = tls.wrap_socket(server.socket, server_side=True) if tls else server.socket
        server.seen, server.url = [], f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}/lookup"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
