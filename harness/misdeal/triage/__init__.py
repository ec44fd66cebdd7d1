"""Which mistake is this? The rest of misdeal uses only these names, and has no say in how they work."""

from misdeal.triage.diagnosis import diagnose_refusal
from misdeal.triage.groups import Group, Triage, group_of
from misdeal.triage.tracing import trace_back

__all__ = ["Group", "Triage", "diagnose_refusal", "group_of", "trace_back"]
