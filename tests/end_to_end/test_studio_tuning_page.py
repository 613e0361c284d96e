"""Curves and the sandbox keep what was tuned, and use the numbers that they show."""

import pytest
from selenium.webdriver import Keys
from studio import GUARDS, ask, write_pack

pytest_plugins = ["page_fixtures"]

INPUT = "What should it pay attention to?"
SAVED = "No game is connected."


def change_on_disk(page, gate, manifest, text):
    """Returns once the page has the new pack."""
    old = ask(gate, "status")["revision"][:8]
    page.shows(old, "header")
    manifest.write_text(text)
    page.stops_showing(old, "header")


def start_wizard(page, gate):
    page.open(gate, "curves").click("Add a consideration")
    page.fill(INPUT, "health" + Keys.ENTER)
    page.find("To")


def test_a_bend_in_the_wizard_outlasts_a_new_pack_and_a_reload(page, gate, manifest):
    start_wizard(page, gate)
    page.click("Next", "less interesting")
    page.shows("inverse_linear", ".curve-editor h3")
    page.fill("Slope", "-0.5")
    theirs = GUARDS.replace("behaviors:\n", "behaviors:\n  doze: {}\n")
    change_on_disk(page, gate, manifest, theirs)
    page.shows("doze", ".list")
    page.click("Next")
    page.shows("slope: -0.5", "pre")
    page.browser.refresh()
    page.click("Save")
    page.shows(SAVED)
    added = (
        "      - {input: health, range: [0, 100], curve: {type: linear, slope: -0.5, yshift: 1}}"
    )
    assert manifest.read_text() == theirs.replace("is better.\n", f"is better.\n{added}\n")


def test_an_adjustment_joins_what_others_change_meanwhile(page, gate, manifest):
    page.open(gate, "curves").click("Adjust target.distance")
    page.fill("From", "100")
    theirs = GUARDS.replace("considerations:\n", "considerations:\n      - alive\n")
    theirs = theirs.replace("[0, far], curve: inverse_linear", "[50, far], curve: runtime")
    change_on_disk(page, gate, manifest, theirs)
    page.shows("Someone has meanwhile set its low to 50")
    page.click("Save")
    page.shows(SAVED)
    assert manifest.read_text() == theirs.replace("[50, far]", "[100, far]")

    change_on_disk(page, gate, manifest, GUARDS)
    page.stops_showing(SAVED)


def test_adjusting_one_parameter_changes_only_that_value(page, serve, tmp_path):
    curve = "{\n          type: polynomial,  # A bowl.\n          exponent: far,\n"
    text = GUARDS.replace("inverse_linear", curve + "          slope: 1  # Upright.\n        }")
    manifest = write_pack(tmp_path, text)
    page.open(serve(tmp_path, "--edit"), "curves").click("Adjust target.distance")
    page.fill("Slope", "2" + Keys.ENTER)
    page.shows(SAVED)
    assert manifest.read_text() == text.replace("slope: 1", "slope: 2")


def click_twice(page):
    """The second click of the pair is held back until Save is there to take it."""
    for count, name in enumerate(("Next", "Save"), start=1):
        box = page.find(name).rect
        event = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            page.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event | {"type": kind})


def enter_twice(page):
    page.find("Next").send_keys(Keys.ENTER * 2)
    page.find("Save")


@pytest.mark.parametrize("press_twice", [click_twice, enter_twice])
def test_pressing_next_twice_stops_at_the_review(page, gate, manifest, press_twice):
    start_wizard(page, gate)
    page.click("Next")
    page.find("Slope")
    press_twice(page)
    page.shows("Review", "[aria-current=step]")
    page.click("Back")
    page.find("Slope")
    assert manifest.read_text() == GUARDS


def test_the_review_shows_the_warnings_that_an_edit_adds(page, gate, manifest):
    start_wizard(page, gate)
    page.fill("To", "300")
    page.fill("From", "200" + Keys.ENTER)
    page.find("Slope")
    page.click("Next")
    page.shows("'attack' can never win", "dialog .warnings")
    assert manifest.read_text() == GUARDS
    page.click("Save")
    page.shows(SAVED)
    page.shows("'attack' can never win", ".warnings")


def test_adjust_shows_a_warning_before_it_saves(page, serve, tmp_path):
    text = GUARDS.replace("target.distance", "health").replace("inverse_linear", "linear")
    manifest = write_pack(tmp_path, text)
    page.open(serve(tmp_path, "--edit"), "curves").click("Adjust health")
    page.fill("From", "100" + Keys.ENTER)
    page.shows("can never win", "dialog .warnings")
    assert manifest.read_text() == text


def test_the_scene_outlasts_a_reload_and_each_loss_of_it_can_be_undone(page, gate):
    page.open(gate, "sandbox").fill("health", "7")
    page.shows("is ordered to flee")
    page.browser.refresh()
    page.shows("is ordered to flee")
    page.click("Start over")
    page.shows("is ordered to attack")
    page.browser.refresh()
    page.click("Undo")
    page.shows("is ordered to flee")

    page.click("player 4", "Remove it")
    page.stops_showing("player 4")
    page.click("Undo", "player 4", "Redo")
    page.stops_showing("player 4")
    assert page.value("health") == "7"


def test_a_fact_that_the_pack_has_lost_can_be_dropped_from_the_scene(page, gate, manifest):
    page.open(gate, "sandbox").fill("health", "7")
    change_on_disk(page, gate, manifest, GUARDS.replace("health", "life"))
    page.click("Drop health")
    page.stops_showing("health")


def test_a_query_outlasts_a_reload(page, gate):
    page.open(gate, "rules").fill("Concept", "TLK_HELLO")
    page.fill("Facts, one a line", "health: 30")
    page.browser.refresh()
    page.shows("Help me.", "blockquote")


def test_a_scenario_is_called_saved_while_its_file_holds_the_scene(page, gate, manifest):
    saved = "Saved tests/duel.yaml"
    page.open(gate, "sandbox").click("Save as a scenario")
    page.fill("What does it show?", "Duel" + Keys.ENTER)
    page.shows(saved)
    page.click("Add")
    page.stops_showing(saved)
    page.click("Undo")
    page.shows(saved)
    (manifest.parent / "tests/duel.yaml").unlink()
    page.stops_showing(saved)


@pytest.mark.parametrize(
    ("field", "typed", "note", "used"),
    [
        ("Seconds that pass", "90", "A number from 0 to 60: 60 is used.", "60"),
        ("Seconds that pass", "0.26", "0.3 is used.", "0.3"),
        ("health", "150", "A number from 0 to 100: 100 is used.", "100"),
        ("health", "-5", "A number from 0 to 100: 0 is used.", "0"),
        ("health", "5" + Keys.BACKSPACE, "100 is used.", "100"),
        ("Seed", "2.7", "A whole number from 0 to 4294967295: 3 is used.", "3"),
    ],
)
def test_a_number_that_cannot_be_used_is_not_cut_short(page, gate, field, typed, note, used):
    page.open(gate, "sandbox").fill(field, typed)
    page.shows(note, ".in-use")
    page.tab()
    assert page.value(field) == used


def test_a_consideration_can_be_removed(page, gate, manifest):
    page.open(gate, "curves").click("Remove target.distance")
    page.shows("# Nearer is better.", "dialog del")
    page.click("Remove")
    page.shows("No considerations yet")
    kept = [line for line in GUARDS.splitlines(keepends=True) if "target.distance" not in line]
    assert manifest.read_text() == "".join(kept)


def test_trying_an_answer_makes_the_change_in_the_tick_that_it_was_about(page, serve, tmp_path):
    # Tired from the start, it would have rested already and be cooling down.
    write_pack(
        tmp_path,
        "format: 1\nfacts: {tired: bool}\narchetypes: {guard: {behaviors: [rest, stand]}}\n"
        "behaviors: {rest: {when: tired, max_time: 1s, cooldown: 9s}, stand: {weight: 0.1}}\n",
    )
    page.open(serve(tmp_path), "sandbox").fill("Seconds that pass", "4")
    page.click("Why not rest?")
    page.shows("Not rest at 4.0 s")
    page.click("Try it")
    page.shows("rest did win at 4.0 s")
    page.shows("In the last tick, guard 1's tired becomes true.")
    page.click("Take it back")
    page.shows("Not rest at 4.0 s")
