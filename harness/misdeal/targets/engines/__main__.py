"""`misdeal.serve` for a bundled adapter: `python -P -m misdeal.targets.engines NAME`."""

import os
import sys

from misdeal import serve

# `serve` imports from the working directory first. That suits a user's parser, but here a file of theirs
# such as `texasholdem.py` or `random.py` would be imported in place of the engine or of what it needs.
os.chdir(os.path.dirname(__file__))
serve.main(sys.argv[1] if len(sys.argv) > 1 else "")
