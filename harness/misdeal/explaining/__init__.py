"""Findings and rulings as a dealer would tell them. Every number comes from the reference."""

from misdeal.explaining.findings import explain, headline
from misdeal.explaining.rulings import explain_ruling
from misdeal.explaining.story import Story

__all__ = ["Story", "explain", "explain_ruling", "headline"]
