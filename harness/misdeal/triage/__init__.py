"""Which mistake is this? The rest of misdeal uses only these names, and has no say in how they work."""

from misdeal.triage.diagnosis import diagnose_refusal
from misdeal.triage.grouping import Triage
from misdeal.triage.groups import Group, group_of
from misdeal.triage.mistake import plain_key
from misdeal.triage.naming import Namer
from misdeal.triage.retesting import Retests

__all__ = ["Group", "Namer", "Retests", "Triage", "diagnose_refusal", "group_of", "plain_key"]
