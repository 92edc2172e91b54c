"""The viewer in Chromium. These tests share one browser, and one module, since Playwright holds an event loop."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

import chronicle

PATIENCE = 60_000
LETTER = """Patient: Mrs Cora Vane
Date of birth: 21 March 1950
Hospital No: RK555001
Date: 12 April 2021

Dear Doctor,

She has lung cancer 🙂 <img src=x onerror=alert(1)> and is otherwise well.

She had a lobectomy on 2 April 2021.

Yours sincerely
"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "Chromium is not on PATH; `make test` installs it"
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, timeout=3 * PATIENCE)


@pytest.fixture
def page(browser):
    """A page on which no script fails, and nothing breaks the content security policy."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on(
            "console",
            lambda line: "Content Security" in line.text and "frame-anc" not in line.text and faults.append(line.text),
        )
        yield page
    assert faults == []


@pytest.fixture(scope="module")
def everyone(record_files, tmp_path_factory):
    letter = tmp_path_factory.mktemp("letters") / "letter.txt"
    letter.write_text(LETTER, encoding="utf-8")
    with chronicle.read([record_files, letter], neural="off") as records:
        records.history("RK555001")
        yield records


@pytest.fixture(scope="module")
def api(serving, everyone):
    with serving(everyone) as client:
        yield client


def visit(page, api, patient, view="report"):
    page.goto(f"{api.address}/#token={api.token}&patient={patient}&view={view}")
    expect(page.locator(".sentence").first).to_be_visible()


def sentence(scope, words):
    return scope.locator(".section .sentence", has_text=words).last


def test_sign_in_search_and_read_the_brief_first(page, api):
    page.goto(api.address)
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("wrong")
    page.get_by_label("Token").fill(api.token)
    page.keyboard.press("Enter")
    expect(page.locator("#patients li")).to_have_count(3)
    page.get_by_role("searchbox").fill("nunez")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Ada Núñez")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Brief")
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("body")).not_to_contain_text("Núñez")
    page.reload()
    expect(page.get_by_label("Token")).to_be_visible()


def test_focus_depth_and_period_change_the_text_at_once(page, api):
    visit(page, api, "ada")
    assert api.token not in page.url
    expect(sentence(page, "mastectomy")).to_be_visible()
    page.locator("[name=focus]").select_option("drugs")
    page.locator("[name=depth]").select_option("0")
    expect(page.get_by_role("tabpanel")).to_have_attribute("aria-busy", "false")
    expect(sentence(page, "mastectomy")).to_have_count(0)
    expect(sentence(page, "tamoxifen")).to_be_visible()
    page.get_by_text("What was left out").click()
    page.locator(".omitted").get_by_role("button", name="mastectomy").click()
    expect(page.locator(".sources")).to_contain_text("Procedure/ada-3")
    page.locator("[name=focus]").select_option("interventions")
    expect(sentence(page, "mastectomy")).to_be_visible()
    page.get_by_label("From", exact=True).fill("2021")
    expect(sentence(page, "mastectomy")).to_have_count(0)
    expect(page.locator(".story")).to_be_visible()


def test_a_sentence_opens_its_source_with_the_very_words_marked(page, api):
    visit(page, api, "RK555001")
    sentence(page, "lobectomy").click()
    finding = page.locator(".finding", has=page.locator("mark", has_text=re.compile("^lobectomy$")))
    expect(finding).to_contain_text("She had a lobectomy on 2 April 2021.")
    finding.get_by_role("button", name="Whole document").first.click()
    expect(page.locator(".whole mark")).to_have_text("lobectomy")
    expect(page.locator(".whole")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator("main img")).to_have_count(0)


def test_text_and_timeline_are_linked_both_ways_by_keyboard(page, api):
    visit(page, api, "ada")
    mark = page.get_by_role("toolbar", name="Treatments").get_by_role("button", name="mastectomy")
    sentence(page, "mastectomy").press("Enter")
    expect(mark).to_contain_class("selected")
    page.keyboard.press("Escape")
    expect(page.locator(".sources")).to_have_count(0)
    mark.press("Enter")
    expect(sentence(page, "mastectomy")).to_contain_class("selected")
    page.keyboard.press("Escape")
    expect(mark).to_be_focused()
    expect(page.locator(".plot")).to_contain_text("9.4")
    page.get_by_text("How the events are linked").click()
    expect(page.locator(".diagram ul .node").first).to_be_visible()


def test_a_conflict_opens_both_of_its_sources(page, serve, people, bundle_of):
    allergy = people["ada"][6]
    denial = {**allergy, "id": "none", "code": {"coding": [{"system": "http://snomed.info/sct", "code": "716186003"}]}}
    with chronicle.read_bytes("ada.json", json.dumps(bundle_of([*people["ada"], denial])).encode()) as records:
        visit(page, serve(records), "ada")
        page.locator(".conflicts .sentence").first.click()
        for pointer in ("AllergyIntolerance/ada-5", "AllergyIntolerance/none"):
            expect(page.locator(".sources")).to_contain_text(pointer)


def test_one_button_copies_the_referral_and_no_reason_passes_to_the_next_patient(page, api):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, api, "ada", "referral")
    page.get_by_label("Reason").fill("A second opinion")
    expect(page.locator(".story")).to_contain_text("A second opinion")
    page.get_by_role("button", name="Copy referral").click()
    expect(page.locator("#status")).to_have_text("Referral copied")
    expected = api.get("/api/patients/ada/referral", params={"format": "text", "reason": "A second opinion"}).text
    assert page.evaluate("navigator.clipboard.readText()") == expected
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as Word").click()
    assert download.value.path().read_bytes().startswith(b"PK")
    page.evaluate("location.hash = 'patient=bea&view=referral'")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Okafor")
    expect(page.get_by_label("Reason")).to_have_value("")


def test_the_one_file_report_works_offline(page, everyone, tmp_path):
    history = everyone.history("RK555001")
    (tmp_path / "report.html").write_bytes(history.render(history.report(), "html"))
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    page.locator(".timeline").get_by_role("button", name="lung cancer").click()
    expect(page.locator(".sources mark").first).to_have_text("lung cancer")
    expect(page.locator(".sources")).to_contain_text("<img src=x onerror=alert(1)>")
    (tmp_path / "referral.html").write_bytes(history.render(history.referral(), "html"))
    page.goto((tmp_path / "referral.html").as_uri())
    sentence(page, "lobectomy").click()
    expect(page.locator(".sources mark", has_text="lobectomy")).to_be_visible()
    expect(page.locator(".sources")).not_to_contain_text("She had a")


def test_the_example_host_page_embeds_one_patient_in_400_pixels(page, records, serving, examples):
    # Each must know the other's port: Chronicle's is bound first, and its settings follow.
    def start_host(address, token):
        command = [sys.executable, examples / "embed" / "host.py", "--chronicle", address, "--port", "0"]
        hosts.append(
            subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                text=True,
                env={**os.environ, "CHRONICLE_TOKEN": token},
            )
        )
        links.append(hosts[0].stdout.readline().split()[1])
        return {"origins": [links[0].partition("/?")[0]]}

    hosts, links = [], []
    try:
        with serving(records, start_host) as api:
            page.goto(links[0])
            panel = page.frame_locator("chronicle-report iframe")
            sentence(panel, "breast cancer").click()
            expect(panel.locator(".sources")).to_contain_text("Condition/ada-0")
            expect(panel.get_by_role("button", name="Find a patient")).to_be_hidden()
            assert panel.locator("html").evaluate(
                "page => page.scrollWidth <= page.clientWidth && page.clientWidth <= 400"
            )
            assert api.token not in page.content()
            panel.get_by_role("button", name="Copy referral").click()
            expect(panel.locator("#status")).to_have_text("Referral copied")
            token = api.post("/api/embed-tokens", json={"patient": "bea"}).json()["token"]
            page.locator("chronicle-report").evaluate(f"panel => panel.setAttribute('token', {json.dumps(token)})")
            expect(panel.get_by_role("heading", level=1)).to_contain_text("Okafor")
    finally:
        for host in hosts:
            host.terminate()
            host.communicate()


def test_a_site_that_is_not_listed_cannot_frame_the_viewer(page, api, elsewhere):
    elsewhere.pages["/"] = f'<iframe src="{api.address}/embed"></iframe>'
    with page.expect_event("requestfailed") as failed:
        page.goto(elsewhere.origin)
    assert "BLOCKED" in failed.value.failure


@pytest.mark.parametrize("banner", [True, False])
def test_a_whole_smart_launch_in_the_ehrs_frame(page, serve, ehr, banner):
    api = serve(fhir_servers=[{"url": ehr.base}], origins=[ehr.origin])
    ehr.context["need_patient_banner"] = banner
    ehr.pages["/"] = f'<iframe width="900" height="800" src="{api.address}/smart/launch?iss={ehr.base}&launch=ada">'
    page.goto(ehr.origin)
    frame = page.frame_locator("iframe")
    expect(sentence(frame, "tamoxifen")).to_be_visible()
    assert (frame.locator("#header").bounding_box()["width"] > 100) == banner
    assert "token" not in page.frames[1].url
