import shutil
from dataclasses import replace

import pytest

from harness.explaining.hands import SHORT_ALL_IN, finding, request
from harness.reports.runs import MISSED, full, hostile, passing
from misdeal.reports import html
from shorthand import DEEP, RUN_OUT, hand

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")
pytestmark = pytest.mark.skipif(not BROWSER, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET)]
        yield driver.chromium.launch(executable_path=BROWSER, args=flags)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. The test fails if the page logs an error or asks for any other file."""
    path, troubles, pages = tmp_path / "report.html", [], []

    def show(report, **options):
        path.write_text(html.render(report), encoding="utf-8")
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("request", lambda asked: asked.url == path.as_uri() or troubles.append(asked.url))
        page.goto(path.as_uri())
        pages.append(page)
        return page

    yield show
    for page in pages:
        page.close()
    assert not troubles


def on_screen(page, selector):
    return page.locator(f".page:not([hidden]) {selector}")


def test_the_hand_is_stepped_through_by_mouse_and_keyboard(show):
    page = show(full())
    expect(on_screen(page, ".layers th b")).to_have_text(["398", "303"])
    expect(on_screen(page, ".layers .pot0 small")).to_have_text(["wins 152", "wins 151", ""])

    page.keyboard.press("j")
    pot = on_screen(page, ".pot b")
    expect(on_screen(page, "h2")).to_have_text("says the minimum raise is 550, not 625")
    expect(on_screen(page, ".wrong td")).to_have_text(["625", "550"])
    expect(pot).to_have_text("825")

    on_screen(page, "[data-move=first]").click()
    expect(pot).to_have_text("150")
    on_screen(page, ".steps button").nth(1).click()
    expect(pot).to_have_text("450")
    expect(on_screen(page, '.seat[data-state="to act"] b')).to_have_text("SB")
    for key, chips in (("ArrowRight", "825"), ("Home", "150"), ("ArrowLeft", "150"), ("End", "825")):
        page.keyboard.press(key)
        expect(pot).to_have_text(chips)

    on_screen(page, ".copy").click()
    assert page.evaluate("getSelection().toString()") == "misdeal replay min_raise-new"

    page.get_by_role("link", name="Situations").click()
    expect(on_screen(page, "tr.missed th")).to_have_text([MISSED])


def test_hostile_text_stays_text(show):
    # Without its content policy, so that the escaping alone is tested.
    page = show(hostile(), bypass_csp=True)
    for link in page.locator("nav a").all():
        link.click()
        expect(page.locator(".page:not([hidden])")).to_contain_text("<img src=x onerror=")
    assert page.evaluate("window.owned") is None
    assert page.locator("img").count() == 0


def test_chips_beyond_a_double_stay_exact_and_a_phone_needs_no_sideways_scrolling(show):
    asked = request([2**60 + 1] * 3, cards=0, big_blind=2**52)
    page = show(passing(findings=[finding(asked, {"status": "illegal"})]))
    expect(on_screen(page, ".stack").last).to_have_text(str(2**60 + 1))
    page = show(full(), viewport={"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


@pytest.mark.parametrize("players", [3, 7])
@pytest.mark.parametrize(("game", "cards"), [("nlhe", "AhKh"), ("plo4", "AhKhQdJd")])
def test_on_a_phone_the_seats_go_in_rows_on_the_felt(show, players, game, cards):
    asked = hand([DEEP] * players, "", {3 % players: cards}, game_type=game)
    report = passing(findings=[finding(asked, {"status": "illegal"})])
    felt = on_screen(show(report, viewport={"width": 380, "height": 700}), ".felt")
    expect(felt.locator(".seat")).to_have_count(players)
    expect(felt).to_have_css("display", "grid")
    expect(felt).to_have_css("margin", "8px")


def test_on_a_phone_no_part_is_cut_off(show):
    stacks = [1000 * (seat + 1) + 5 for seat in range(6)]
    moves = " ".join(f"allin:{stacks[seat]}" for seat in (3, 4, 5, 0, 1, 2))
    held = dict(enumerate(["AcAd", "KcKd", "QcQd", "TcTd", "8c8d", "5c5d"]))
    payout = finding(hand(stacks, f"{moves} {RUN_OUT}", held), {"status": "ok", "stacks": {"0": 1}}, "settle")
    many = [replace(payout, id=f"side_pots-{number}") for number in range(30)]
    page = show(replace(full(), findings=many), viewport={"width": 360, "height": 700})
    cut_off = """[...document.querySelectorAll("nav, .page:not([hidden]) :is(.scroll, td)")]
      .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1).length"""
    expect(on_screen(page, ".layers .paid").first).to_be_visible()
    assert page.evaluate(cut_off) == 0
    page.get_by_role("link", name="Situations").click()
    expect(on_screen(page, "tr.missed th")).to_be_visible()
    assert page.evaluate(cut_off) == 0


def test_a_failed_saved_case_links_to_its_finding_by_name_and_a_wrong_offer_is_marked(show):
    offers = [{"action": "call"}, {"action": "raise", "amount": 550}]
    named = finding(
        SHORT_ALL_IN,
        {"status": "ok", "min_raise_to": 550, "offers": offers},
        misreading="minimum_counts_from_last_lift",
        saved_cases=["twin"],
    )
    page = show(replace(full(), findings=[named]))
    page.get_by_role("link", name="Summary").click()
    on_screen(page, "li:has-text('twin') a").click()
    assert page.url.endswith("#minimum_counts_from_last_lift")
    expect(on_screen(page, "mark")).to_have_text(["raise 550"])


def test_a_disputed_move_is_in_words_and_a_memory_shows_both_requests(show):
    first = {"op": "decide", "request": SHORT_ALL_IN}
    wrong = finding(request([900, 900], "raise 199", cards=1), {"status": "ok"}, after=[first])
    page = show(passing(findings=[wrong]))
    expect(on_screen(page, ".fault .text")).to_contain_text("BTN raises to 199")
    expect(on_screen(page, "h3")).to_have_text(["The first request", "The second request, answered wrongly"])


def test_every_finding_can_be_read_without_scripts(show):
    page = show(full(), java_script_enabled=False)
    expect(page.locator(".finding:visible")).to_have_count(5)
