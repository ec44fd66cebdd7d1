"""Serve the zoo's parser on the line protocol: one JSON object in, one out."""

import argparse
import json
import sys

from zoo import parser


def main() -> None:
    cli = argparse.ArgumentParser(prog="python -m zoo", description=__doc__)
    cli.add_argument("--fault", action="append", default=[], metavar="NAME", help="switch a fault on")
    cli.add_argument(
        "--rule", action="append", default=[], metavar="NAME=VALUE", help="set a house rule or open matter"
    )
    cli.add_argument("--status-only", action="store_true", help="only accept or refuse decide requests")
    args = cli.parse_args()
    rules = {name: value for name, _, value in (rule.partition("=") for rule in args.rule)}
    try:
        parse = parser(args.fault, rules=rules, status_only=args.status_only)
    except ValueError as error:
        cli.error(str(error))

    # Exceptions are left alone: a crash fault should end the process as a real crash would.
    for line in sys.stdin.buffer:
        if line.strip():
            message = json.loads(line)
            verdict = parse(message["op"], message["request"])
            print(json.dumps({"id": message["id"], **verdict}), flush=True)


if __name__ == "__main__":
    main()
