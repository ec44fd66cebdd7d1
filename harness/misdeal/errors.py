"""The one error that users see."""


class MisdealError(Exception):
    """misdeal could not run. The message is one line that names the cause; the command line exits 2."""
