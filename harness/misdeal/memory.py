"""Settings for a process that is misdeal's own."""

import gc


def collect_garbage_seldom() -> None:
    """Hands make many short-lived objects and few cycles, and the usual pace would cost a tenth of a run."""
    gc.set_threshold(20_000)
