"""Asking a target, and knowing what its answers show."""
