"""Which mistake is this? The rest of misdeal uses only these names, and has no say in how they work."""

from misdeal.triage.diagnosis import diagnose_refusal
from misdeal.triage.group import Group, group_of, plain_key
from misdeal.triage.namer import Namer
from misdeal.triage.sorting import Triage
from misdeal.triage.tracing import trace_back

__all__ = ["Group", "Namer", "Triage", "diagnose_refusal", "group_of", "plain_key", "trace_back"]
