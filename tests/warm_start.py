"""Runs `misdeal` commands, each in a process forked from this one, which has done the imports already.

Importing is most of what a short run costs. The tests of the docs and of signals start from cold.
Each line in is a job, and each line out is its exit status.
"""

import gc
import json
import os
import signal
import sys

import httpx
import jinja2  # noqa: F401

import misdeal.cli.runs
import misdeal_oracles.second_opinion  # noqa: F401
import shared_openings
from misdeal.text.files import read_text

SECONDS = 150


def become(job):
    os.chdir(job["cwd"])
    os.environ.clear()
    os.environ.update(job["env"])
    for descriptor, path in enumerate((os.devnull, job["stdout"], job["stderr"])):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT | os.O_TRUNC), descriptor)
    sys.argv, sys.path[0] = ["misdeal", *job["arguments"]], job["cwd"]
    signal.alarm(SECONDS)
    misdeal.cli.main()


httpx.Client().close()
read_text(__file__)
shared_openings.share()
gc.freeze()
for line in sys.stdin:
    if (child := os.fork()) == 0:
        become(json.loads(line))
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
