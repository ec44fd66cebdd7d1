"""The JUnit XML report. It has a failure or an error exactly when the run does not pass."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from misdeal.explaining import explain, headline
from misdeal.model.finding import Finding
from misdeal.model.report import Report
from misdeal.reports.untested import untested
from misdeal.reports.wording import Section, facts, finding_of_saved, sections, tags, whereabouts
from misdeal.text.safe import inert


def render(report: Report) -> str:
    suite = Element("testsuite", name=f"misdeal {report.command}")
    properties = SubElement(suite, "properties")
    for name, value in facts(report).items():
        SubElement(properties, "property", name=name, value=value)

    run = _case(suite, "run", report.command, report.seconds)
    if report.problem:
        SubElement(run, "error", type="incomplete", message=report.problem).text = report.problem
    for section in sections(report):
        for finding in section.findings:
            _add_finding(suite, section, finding)
    _add_saved_cases(suite, report)
    gaps = [f"Not tested. {title}: {', '.join(items)}." for title, items in untested(report).items()]
    if said := [*report.notes, *gaps]:
        SubElement(suite, "system-out").text = "\n".join(said)

    counted = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    totals = {name: str(len(suite.findall(path))) for name, path in counted.items()}
    suite.attrib |= totals | {"time": f"{report.seconds:.3f}"}
    # Jenkins's schema, junit-10.xsd, has no `skipped` here, and no `file` on a test case.
    root = Element("testsuites", {name: value for name, value in suite.attrib.items() if name != "skipped"})
    root.append(suite)
    # XML 1.0 cannot carry most control characters, even escaped.
    for element in root.iter():
        element.attrib = {name: inert(value) for name, value in element.attrib.items()}
        element.text = element.text and inert(element.text)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _case(suite: Element, group: str, name: str, seconds: float = 0.0) -> Element:
    return SubElement(suite, "testcase", classname=f"misdeal.{group}", name=name, time=f"{seconds:.3f}")


def _add_finding(suite: Element, section: Section, finding: Finding) -> None:
    group = finding.topic if section.kind in ("new", "changed", "bared", "known") else section.kind
    case = _case(suite, group, finding.id)
    lines = [*explain(finding), "", "; ".join(tags(finding)), *whereabouts(finding)]
    if section.kind in ("new", "lax", "changed"):
        SubElement(case, "failure", type=finding.symptom, message=headline(finding)).text = "\n".join(lines)
    else:
        SubElement(case, "skipped", message=f"{section.kind}: {headline(finding)}")
        SubElement(case, "system-out").text = "\n".join([section.remark, "", *lines])


def _add_saved_cases(suite: Element, report: Report) -> None:
    """Adds a test case for each saved case that has none as a finding."""
    shown = {finding.id for finding in report.findings}
    for name, result in (dict.fromkeys(report.fixed, "passed") | report.saved).items():
        if name in shown:
            continue
        case = _case(suite, "saved", name)
        finding = finding_of_saved(report, name) if result == "failed" else None
        if result == "skipped":
            SubElement(case, "skipped", message=report.saved_skipped.get(name, "skipped"))
        elif result == "failed" and report.new_findings and not (finding and finding.known):
            cause = finding.id if finding else "another finding"
            SubElement(case, "failure", type="saved", message=f"it fails, for the cause of {cause}")
        elif result == "failed":
            SubElement(case, "skipped", message="known: it fails, for a cause that the gate lets pass")
        if name in report.fixed:
            SubElement(case, "system-out").text = "Fixed: it passes now, and can leave the baseline."
