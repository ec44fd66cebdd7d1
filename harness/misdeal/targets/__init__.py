"""Reaching the parser under test: as a process, a function, an HTTP service or a bundled engine."""
