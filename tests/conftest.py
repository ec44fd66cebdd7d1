import gc
import json
import os
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import pytest
from hypothesis import HealthCheck, settings

import forking_misdeal
import shared_openings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure(config):
    shared_openings.share()
    if hasattr(config, "workerinput"):
        return
    scratch = TemporaryDirectory()
    config.add_cleanup(scratch.cleanup)
    # Hypothesis parses our source for its constants, and would do so again in each scratch folder.
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = f"{scratch.name}/hypothesis"
    os.environ[shared_openings.FOLDER] = scratch.name
    # Without bytecode, each of hundreds of child processes would compile the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    # The collector would go through all that pytest has loaded again and again while hands are played.
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture
def shell_env():
    """As in an activated environment: `python` and `misdeal` are this interpreter's."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    return inherited | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


@pytest.fixture(scope="session")
def warm(tmp_path_factory):
    """The environment in which `misdeal` is the forking one."""
    folder, script = tmp_path_factory.mktemp("bin"), Path(forking_misdeal.__file__)
    (folder / "misdeal").write_text(f"#!{sys.executable} -S\n{script.read_text()}")
    (folder / "misdeal").chmod(0o755)
    path = os.pathsep.join([str(folder), str(Path(sys.executable).parent), os.environ["PATH"]])
    env = {forking_misdeal.SOCKET: str(folder / "socket"), "PATH": path}
    servers = os.environ | env | {"PYTHONPATH": str(script.parent.with_name("benchmarks"))}
    # Python would go on trying to seek in a stream that began as a file.
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, script, "--serve"], cwd=folder, env=servers, **pipes) as server:
        assert server.stdout.readline(), server.stderr.read()
        yield env
        server.kill()


@pytest.fixture
def command(tmp_path, shell_env, warm):
    """Runs the real `misdeal` in a process of its own, in a scratch folder or in `folder` under that."""

    def run(*arguments, folder="", **env):
        env = {forking_misdeal.SOCKET: warm[forking_misdeal.SOCKET]} | shell_env | env
        with open(os.devnull) as nothing, TemporaryFile("w+") as out, TemporaryFile("w+") as err:
            streams = [each.fileno() for each in (nothing, out, err)]
            argv = ["misdeal", *map(str, arguments)]
            status = forking_misdeal.ask_the_server(argv, tmp_path / folder, env, streams)
            out.seek(0)
            err.seek(0)
            done = subprocess.CompletedProcess(arguments, status, out.read(), err.read())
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
