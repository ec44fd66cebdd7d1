"""Choosing a run's first cases takes up to seconds, and most tests would choose the very same ones.

So the test processes share them on disk. The docs' commands start from cold, and choose for themselves.
"""

import hashlib
import os
import pickle
from dataclasses import fields
from functools import lru_cache
from pathlib import Path

from misdeal.runner import generating
from misdeal_strategies.opening import opening

FOLDER = "MISDEAL_TEST_OPENINGS"


@lru_cache(maxsize=32)
def remembered(seed, mix, count, candidates, *, thorough):
    values = (getattr(mix, field.name) for field in fields(mix))
    about = [seed, count, candidates, thorough]
    about += [sorted(each) if isinstance(each, frozenset) else each for each in values]
    path = Path(os.environ[FOLDER], hashlib.sha256(repr(about).encode()).hexdigest())
    if path.exists():
        return pickle.loads(path.read_bytes())
    chosen = opening(seed, mix, count, candidates, thorough=thorough)
    (unfinished := path.with_suffix(f".{os.getpid()}")).write_bytes(pickle.dumps(chosen))
    unfinished.replace(path)
    return chosen


def share():
    generating.opening = remembered
