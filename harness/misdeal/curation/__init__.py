"""Keeping a corpus healthy as it grows: what it covers, whether it is sound, and what it can spare."""
