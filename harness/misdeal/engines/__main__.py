"""`misdeal.serve` for a bundled adapter: `python -P -m misdeal.engines MODULE:FUNCTION`."""

import os
import sys

from misdeal import serve

# `serve` puts the working directory first unless it is on the path already. That suits a user's parser,
# but here a file such as `texasholdem.py` or `numpy.py` would be imported in place of the engine.
sys.path.append(os.getcwd())
serve.main(sys.argv[1] if len(sys.argv) > 1 else "")
