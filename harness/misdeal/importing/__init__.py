"""Real hands become golden cases: a reader makes a `Record`, the reference is held to it, and it is kept."""
