"""The JSON report, for scripts and `misdeal merge`."""

from misdeal.model.report import Report
from misdeal.reports.untested import untested
from misdeal.storage import report_file


def render(report: Report) -> str:
    return report_file.render(report, not_tested=untested(report))
