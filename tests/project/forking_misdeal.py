"""A quick `misdeal` for shell scripts: each command is forked from a server that has done the imports.

Importing is most of what the docs' short runs cost. With `--serve`, this is the server. Otherwise it is the
command, which hands its arguments, folder, environment and standard streams to the server.
"""

import json
import os
import socket
import sys

SOCKET = "MISDEAL_TEST_SOCKET"
STREAMS = (0, 1, 2)


def ask_the_server():
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(os.environ[SOCKET])
        socket.send_fds(server, [b" "], STREAMS)
        server.sendall(json.dumps([sys.argv, os.getcwd(), dict(os.environ)]).encode() + b"\n")
        return int(server.recv(8))


def serve():
    import gc
    import pkgutil

    import shared_openings

    for name in ("misdeal.cli.runs", "misdeal_oracles.second_opinion", "httpx", "jinja2", "jsonschema"):
        pkgutil.resolve_name(name)
    pkgutil.resolve_name("misdeal.text.files:read_text")(__file__)
    shared_openings.share()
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
    from misdeal.cli import main

    for stream, standard in zip(streams, STREAMS, strict=True):
        os.dup2(stream, standard)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv, sys.path[:1] = argv, map(os.path.abspath, environment["PYTHONPATH"].split(os.pathsep))
    main()


if __name__ == "__main__":
    sys.exit(serve() if sys.argv[1:] == ["--serve"] else ask_the_server())
