"""A quick `misdeal`: each command is forked from a server that has done the imports, and has made some runs.

Starting is most of what a short run costs. With `--serve`, this is the server. Otherwise it is the command,
which hands its arguments, folder, environment and standard streams to the server.
"""

import json
import os
import socket
import sys

SOCKET = "MISDEAL_TEST_SOCKET"
STREAMS = (0, 1, 2)
SECONDS = 150


def ask_the_server(argv, folder, environment, streams=STREAMS):
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(environment[SOCKET])
        socket.send_fds(server, [b" "], streams)
        server.sendall(json.dumps([argv, folder, environment], default=str).encode() + b"\n")
        return int(server.recv(8))


def serve():
    import gc
    import pkgutil

    import shared_openings
    import shorthand

    for name in ("misdeal.cli.runs", "httpx", "jinja2", "jsonschema"):
        pkgutil.resolve_name(name)
    pkgutil.resolve_name("httpx:Client")().close()
    pkgutil.resolve_name("misdeal.text.files:read_text")(__file__)
    shared_openings.share()
    # As the tests' usual process, and as their usual service.
    shorthand.fuzz_zoo("no_minimum", cases=20)
    shorthand.fuzz_zoo("no_minimum", cases=20, status_only=True, without=frozenset({"settle"}))
    gc.freeze()
    listener = socket.create_server(os.environ[SOCKET], family=socket.AF_UNIX)
    print("ready", flush=True)
    while True:
        with listener.accept()[0] as client:
            streams = socket.recv_fds(client, 1, len(STREAMS))[1]
            job = json.loads(client.makefile().readline())
            if (child := os.fork()) == 0:
                become(streams, *job)
            for stream in streams:
                os.close(stream)
            client.sendall(str(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])).encode())


def become(streams, argv, folder, environment):
    import signal

    from misdeal.cli import main

    for stream, standard in zip(streams, STREAMS, strict=True):
        os.dup2(stream, standard)
    os.chdir(folder)
    tests_own = {os.path.dirname(__file__), *os.environ["PYTHONPATH"].split(os.pathsep)}
    given = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    sys.path[:] = [*map(os.path.abspath, given), *(path for path in sys.path if path not in tests_own)]
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = argv
    signal.alarm(SECONDS)
    main()


if __name__ == "__main__":
    sys.exit(
        serve() if sys.argv[1:] == ["--serve"] else ask_the_server(sys.argv, os.getcwd(), dict(os.environ))
    )
