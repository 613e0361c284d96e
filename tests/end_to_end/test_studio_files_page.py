"""Under Files nobody's edit is lost, and the page claims only what is so."""

import pytest
from programs import wait_for
from selenium.webdriver import Keys
from studio import GUARDS, write_pack

pytest_plugins = ["page_fixtures"]

SAVED = "Saved. Running games have it now."
EDITOR = ".pane > .editor"


def type_at_end_of(page, line, *keys, path="pack.yaml"):
    """`line` counts from 1."""
    page.find(path, ".cm-content").send_keys(Keys.CONTROL, Keys.HOME)
    page.press(Keys.DOWN * (line - 1), Keys.END, *keys)


def control(page, key):
    page.press(Keys.CONTROL, key)


def save(page):
    page.click("Save")
    page.shows(SAVED)


def test_undo_passes_over_what_came_from_the_disk(page, gate, manifest):
    type_at_end_of(page.open(gate, "files"), 1, " Mine")
    save(page)
    manifest.write_text(manifest.read_text() + "# Theirs.\n")
    page.shows("# Theirs.", EDITOR)
    page.find("pack.yaml", ".cm-content").send_keys(Keys.CONTROL, "zzzzzz")
    page.stops_showing("Mine", EDITOR)
    save(page)
    assert manifest.read_text() == GUARDS + "# Theirs.\n"


def test_undo_leaves_alone_a_line_that_another_has_since_rewritten(page, gate, manifest):
    type_at_end_of(page.open(gate, "files"), 3, Keys.BACKSPACE * 4, "door")
    save(page)
    manifest.write_text(theirs := GUARDS.replace("name: gate", "name: doorway"))
    page.shows("doorway", EDITOR)
    page.find("pack.yaml", ".cm-content").send_keys(Keys.CONTROL, "zzzzzz")
    type_at_end_of(page, 1, "!")
    save(page)
    assert manifest.read_text() == theirs.replace("gate.", "gate.!")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Help me.}\n", "Help me.}\n# Theirs.\n"),
        ("far: 1000", "far: 900"),
        ("format: 1\n", "format: 1\n# Theirs.\n"),
    ],
    ids=["far away", "the next line", "a new line just above"],
)
def test_edits_that_do_not_overlap_are_both_saved(page, gate, manifest, old, new):
    type_at_end_of(page.open(gate, "files"), 3, "way")
    manifest.write_text(theirs := GUARDS.replace(old, new))
    save(page)
    assert manifest.read_text() == theirs.replace("name: gate", "name: gateway")


def test_a_file_that_is_not_shown_is_merged_too(page, gate, manifest):
    (manifest.parent / "more.yaml").write_text("# More.\n")
    type_at_end_of(page.open(gate, "files"), 3, "way")
    page.click("more.yaml")
    page.shows("# More.", EDITOR)
    manifest.write_text(GUARDS + "# Theirs.\n")
    save(page)
    assert manifest.read_text() == GUARDS.replace(": gate", ": gateway") + "# Theirs.\n"


@pytest.mark.parametrize(
    ("choice", "kept"),
    [
        ("Keep yours", "north gate. Mine"),
        ("Keep the disk's", "east gate."),
        ("Keep both", "north gate. Mine\n# The guards of the east gate."),
    ],
)
def test_edits_that_overlap_are_shown_side_by_side(page, gate, manifest, choice, kept):
    type_at_end_of(page.open(gate, "files"), 1, " Mine")
    type_at_end_of(page, 6, "  # Bells")
    manifest.write_text(theirs := GUARDS.replace("north", "east") + "# Theirs.\n")
    page.click("Save")
    page.shows("north gate. Mine", "[aria-label=Yours]")
    page.shows("east gate.", "[aria-label='On disk']")
    assert manifest.read_text() == theirs
    page.click(choice, "Merge")
    save(page)
    expected = theirs.replace("east gate.", kept).replace("bool", "bool  # Bells")
    assert manifest.read_text() == expected


def test_discarding_can_be_undone(page, gate, manifest):
    type_at_end_of(page.open(gate, "files"), 1, " Mine")
    for undo in (lambda: control(page, "z"), lambda: page.click("Undo")):
        page.click("Discard changes")
        page.stops_showing("Mine", EDITOR)
        undo()
        page.shows("gate. Mine", EDITOR)
        page.stops_showing("Discarded")

    manifest.write_text(GUARDS.replace("north", "east"))
    page.find("Compare them")
    page.click("Discard changes")
    page.shows("east gate", EDITOR)
    page.click("Undo", "Compare them", "Keep yours", "Merge")
    save(page)
    assert manifest.read_text() == GUARDS.replace("gate.", "gate. Mine")


def test_a_discarded_new_file_can_be_brought_back(page, gate, manifest):
    page.open(gate, "files").click("New file")
    page.fill("Its path within the pack", "notes" + Keys.ENTER)
    page.fill("notes.yaml", "# Mine")
    page.click("Discard changes")
    page.stops_showing("notes.yaml", ".list")
    page.click("Undo")
    save(page)
    assert (manifest.parent / "notes.yaml").read_text() == "# Mine"


def test_edits_outlast_a_reload_of_the_page_and_the_deletion_of_their_file(page, gate, manifest):
    other = manifest.parent / "more.yaml"
    other.write_text("# More.\n")
    page.open(gate, "files").click("more.yaml")
    type_at_end_of(page, 1, " Mine", path="more.yaml")
    page.browser.refresh()
    page.shows("# More. Mine", EDITOR)
    other.unlink()
    page.shows("no longer on disk")
    save(page)
    assert other.read_text() == "# More. Mine\n"


@pytest.mark.parametrize("line", [1, 14], ids=["another line", "the same line"])
def test_unsaved_text_and_a_saved_curve_both_stand(page, gate, manifest, line):
    type_at_end_of(page.open(gate, "files"), line, " Mine")
    page.click("Curves", "Adjust target.distance")
    page.fill("From", "100" + Keys.ENTER)
    page.shows("Running games have it now")
    lines = GUARDS.replace("[0, far]", "[100, far]").split("\n")
    assert manifest.read_text() == "\n".join(lines)
    page.click("Files ●")
    save(page)
    lines[line - 1] += " Mine"
    assert manifest.read_text() == "\n".join(lines)


def test_saved_is_said_only_while_it_is_so(page, gate, manifest):
    type_at_end_of(page.open(gate, "files"), 1, " Mine")
    save(page)
    type_at_end_of(page, 2, "x")
    page.click("Save")
    page.shows("Nothing was saved")
    page.click("Discard changes")
    page.shows("Discarded")
    assert "saved" not in page.text().lower()

    for change in (lambda: manifest.write_text(GUARDS), gate.stop):
        type_at_end_of(page, 1, "!")
        save(page)
        change()
        page.stops_showing(SAVED)


def test_problems_follow_a_file_that_is_not_open(page, serve, tmp_path):
    write_pack(tmp_path, "format: 1\n")
    page.open(serve(tmp_path, "--edit"), "files").shows("No problems")
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/a.yaml").write_text("scenarios: {walks: {}}\n")
    page.shows("tests/a.yaml:1", ".problems")


def test_a_rename_that_misses_a_script_is_warned_of_before_and_after_saving(page, serve, tmp_path):
    manifest = write_pack(tmp_path, "format: 1\nscripts: [talk.txt]\nfacts:\n  stock: number\n")
    (tmp_path / "talk.txt").write_text("criterion SoldOut stock 0\n")
    page.open(serve(tmp_path, "--edit"), "files")
    type_at_end_of(page, 4, Keys.BACKSPACE * len("stock: number"), "wares: number")
    warning = "talk.txt:1 the pack no longer declares 'stock'"
    page.shows(warning, ".problems")
    control(page, "s")
    wait_for(lambda: "wares" in manifest.read_text(), "the save")
    page.browser.refresh()
    page.shows(warning, ".problems")
    page.click("talk.txt")
    page.fill("talk.txt", "criterion SoldOut wares 0")
    page.stops_showing(warning)
