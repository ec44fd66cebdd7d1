"""Fuzzes engines that were written elsewhere, and writes docs/conformance.md from what is found."""
