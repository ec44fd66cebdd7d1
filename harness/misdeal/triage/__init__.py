"""Sorting wrong answers into one group for each bug. The rest of misdeal uses only these names."""

from misdeal.triage.grouping import Triage
from misdeal.triage.groups import Group, group_of
from misdeal.triage.mistake import plain_key
from misdeal.triage.naming import Namer
from misdeal.triage.refusals import diagnose_refusal
from misdeal.triage.retesting import Retests

__all__ = ["Group", "Namer", "Retests", "Triage", "diagnose_refusal", "group_of", "plain_key"]
