"""Builds the bundled suite. Run `PYTHONPATH=benchmarks python -m suite`."""
