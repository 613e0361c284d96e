"""Saving, undo and the prompt on leaving, in Firefox. `scripts/test firefox` runs it."""

import pytest
from browser import Page, start_firefox
from long_names import tour, write_long_names
from programs import wait_for
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.expected_conditions import alert_is_present
from studio import GUARDS, write_pack

EDITOR = ".pane > .editor"
MINE = GUARDS.replace("gate.", "gate. Mine")


@pytest.fixture
def page():
    with start_firefox() as browser:
        yield Page(browser)


@pytest.fixture
def manifest(page, serve, tmp_path):
    """Of a pack that is open under Files, with an unsaved edit."""
    manifest = write_pack(tmp_path)
    page.open(serve(tmp_path, "--edit"), "files").find("pack.yaml", ".cm-content").click()
    control(page, Keys.HOME)
    ActionChains(page.browser).send_keys(Keys.END, " Mine").perform()
    page.shows("gate. Mine", EDITOR)
    return manifest


def control(page, keys):
    ActionChains(page.browser).key_down(Keys.CONTROL).send_keys(keys).key_up(Keys.CONTROL).perform()


def start_to_leave(page):
    page.browser.execute_script("setTimeout(() => location.assign('licenses.txt'))")


def has_left(page):
    return page.browser.current_url.endswith("licenses.txt")


def test_the_key_saves_and_undo_passes_over_what_came_from_the_disk(page, manifest):
    control(page, "s")
    page.shows("Saved.")
    assert manifest.read_text() == MINE
    manifest.write_text(MINE + "# Theirs.\n")
    page.shows("# Theirs.", EDITOR)
    control(page, "zzzzzz")
    page.stops_showing("Mine", EDITOR)
    page.click("Save")
    page.shows("Saved.")
    assert manifest.read_text() == GUARDS + "# Theirs.\n"


def test_discarding_can_be_undone_and_the_edit_outlasts_a_reload(page, manifest):
    page.click("Discard changes")
    page.stops_showing("Mine", EDITOR)
    control(page, "z")
    page.shows("gate. Mine", EDITOR)
    page.browser.execute_script("window.old = true; setTimeout(() => location.reload())")
    wait_for(lambda: alert_is_present()(page.browser), "the prompt").accept()
    wait_for(lambda: page.browser.execute_script("return !window.old"), "the reload")
    page.click("Save")
    page.shows("Saved.")
    assert manifest.read_text() == MINE


def test_leaving_asks_only_while_there_are_unsaved_edits(page, manifest):
    start_to_leave(page)
    wait_for(lambda: alert_is_present()(page.browser), "the prompt").dismiss()
    assert not has_left(page)
    page.click("Save")
    page.shows("Saved.")
    start_to_leave(page)
    wait_for(lambda: has_left(page), "the page to go without a prompt")
    assert manifest.read_text() == MINE


def test_every_screen_can_be_read(page, serve, tmp_path):
    page.resize(960, 700)
    page.open(serve(write_long_names(tmp_path), "--edit"))
    assert {screen: found for screen in tour(page) if (found := page.unreadable())} == {}
