"""The `misdeal` command. A subcommand's module is imported only when it is used."""

import contextlib
import errno
import io
import os
import pkgutil
import sys
import traceback

import click

from misdeal.errors import MisdealError
from misdeal.memory import collect_garbage_seldom
from misdeal.text.safe import inert

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_COMMANDS = {
    "fuzz": "runs:fuzz",
    "replay": "runs:replay",
    "check": "check:command",
    "init": "init:command",
    "sweep": "runs:sweep",
    "shrink": "runs:shrink",
    "audit": "audit:command",
    "export": "export:command",
    "merge": "runs:merge",
    "import": "import_hands:command",
    "corpus": "corpus:command",
    "mistakes": "mistakes:command",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(f"misdeal.cli.{_COMMANDS[cmd_name]}") if cmd_name in _COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="misdeal")
def misdeal() -> None:
    """Test a poker request parser against the betting rules.

    \b
    A target is your parser:
      --cmd "node parser.js"     a process, one JSON object a line
      --py my_module:parse       a Python function
      --url http://HOST/lookup   an HTTP service

    Exit status: 0 passed, 1 findings, 2 could not run or tested nothing.
    """


def main() -> None:
    collect_garbage_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = misdeal.main(prog_name="misdeal", standalone_mode=False)
        if sys.stdout:
            sys.stdout.flush()
        sys.exit(status or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        message = error.format_message()
    except click.Abort:
        message = "interrupted"
    except MisdealError as error:
        message = str(error)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _DISK_FULL:
            message = f"cannot write {error.filename or 'the output'}: {error.strerror}"
        else:
            # Python's own exit status for this would be 1, which a CI script would take for findings.
            traceback.print_exc()
            message = "this is a bug in misdeal itself"
    with contextlib.suppress(OSError):
        click.echo(f"misdeal: {inert(' '.join(message.split()))}", err=True)
    _discard_unwritable_output()
    sys.exit(2)


def _discard_unwritable_output() -> None:
    """Drops output to a closed pipe, or Python would try again as it exits, and change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
