"""Under Files nobody's edit is lost, and the page claims only what is so."""

import pytest
from programs import wait_for
from selenium.webdriver import Keys
from studio import GUARDS, HELLO, ask, write_pack
from wire import Stream

pytest_plugins = ["page_fixtures"]

SAVED = "Saved. No game is connected."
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
    page.shows("Saved to")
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

    def revert():
        manifest.write_text(GUARDS)
        page.stops_showing("Mine", ".cm-content")

    for change in (revert, gate.stop):
        type_at_end_of(page, 1, "!")
        save(page)
        change()
        page.stops_showing(SAVED)


def test_games_are_said_to_have_a_save_only_once_they_do(page, serve, manifest):
    gate = serve(manifest.parent, "--edit", "--max-session-mb", "8")
    with Stream(gate.address, HELLO) as game:
        game.decide({"entities": [{"id": n, "archetype": "player"} for n in range(1, 4000)]})
        type_at_end_of(page.open(gate, "files"), 1, " Mine")
        page.click("Save")
        page.shows("Saved. Running games take it at their next tick.")
        game.decide({})
        page.shows("Saved. Running games have it now.")

        facts = "".join(f"  too_many_{n}: number\n" for n in range(900))
        (manifest.parent / "more.yaml").write_text("facts:\n" + facts)
        page.stops_showing("Saved.")
        type_at_end_of(page, 1, "!")
        page.click("Save")
        page.shows("next tick")
        assert game.decide({})["revision"] != ask(gate, "pack")["revision"]
        page.shows("Saved. 1 of 1 game could not take it")
    page.shows(SAVED)


def test_the_save_key_works_after_a_visit_to_another_view(page, gate, manifest):
    type_at_end_of(page.open(gate, "files"), 1, " Mine")
    page.click("Rules", "Files ●")
    page.find("pack.yaml", ".cm-content")
    control(page, "s")
    page.shows(SAVED)
    assert manifest.read_text() == GUARDS.replace("gate.", "gate. Mine")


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


def test_a_link_leads_to_its_place_though_the_file_has_changed(page, gate, manifest):
    type_at_end_of(page.open(gate, "files"), 1, Keys.ENTER, "# One.", Keys.ENTER, "# Two.")
    page.click("Rules", "hello_hurt", "pack.yaml:24")
    page.shows("hello_hurt", ".cm-activeLine")

    # The pack on show stays the old one, as the disk's has an error.
    page.click("Curves", "flee")
    manifest.write_text(GUARDS.replace("facts:\n", "facts:\n" + "  # More.\n" * 5 + "  a: b\n"))
    page.shows("The files on disk have 1 error")
    page.click("pack.yaml:17")
    page.shows("flee:", ".cm-activeLine")
    page.click("Rules", "pack.yaml:13")
    page.shows("a: b", ".cm-activeLine")


def test_a_link_finds_what_is_new_in_a_file_that_was_open_before(page, gate, manifest):
    page.open(gate, "files").shows("hello_hurt", EDITOR)
    page.click("Rules")
    manifest.write_text(GUARDS.replace("rules:\n", "rules:\n  bye: {concept: BYE, lines: Bye.}\n"))
    page.click("bye", "pack.yaml:23")
    page.shows("Bye.", ".cm-activeLine")
    page.press(Keys.DOWN)
    page.click("Rules", "Files")
    page.shows("Good day.", ".cm-activeLine")


def test_typing_goes_on_in_its_place_while_the_file_follows_the_disk(page, gate, manifest):
    type_at_end_of(page.open(gate, "files"), 18, "  # One")
    manifest.write_text(theirs := "# Theirs.\n\n" + GUARDS)
    page.shows("# Theirs.", EDITOR)
    page.press(" two.")
    save(page)
    assert manifest.read_text() == theirs.replace("0.1}", "0.1}  # One two.")


TALK = "criterion Hi concept TLK_HI required\nresponse Hello print Grüezi\n" + "".join(
    f"rule Greet{n}\n{{\n  criteria Hi\n  response Hello\n}}\n" for n in range(4)
)


@pytest.fixture
def talk(manifest):
    """A script that the pack lists."""
    manifest.write_text(GUARDS + "scripts: [talk.txt]  # Barks.\n")
    (script := manifest.parent / "talk.txt").write_text(TALK)
    return script


def test_each_use_of_a_renamed_criterion_is_marked_and_can_be_searched_for(page, talk, gate):
    page.open(gate, "files").click("talk.txt")
    type_at_end_of(page, 1, Keys.HOME, Keys.RIGHT * len("criterion Hi"), "ya", path="talk.txt")
    page.shows("Hi\nHi\nHi\nHi", ".cm-lintRange-warning")
    page.shows("3 more like those", ".problems")

    page.fill("Search all files", "CRITERIA hi")
    page.shows("4 lines", ".matches")
    page.fill("Search all files", "hiya")
    page.shows("1 line\n\ntalk.txt:1", ".matches")
    page.fill("Search all files", "gruezi")
    page.shows("talk.txt:2", ".matches")
    page.fill("Search all files", "help me")
    page.click("pack.yaml:24")
    page.shows("hello_hurt", ".cm-activeLine")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("x.txt", "// Mine", "Saved. The pack reads x.txt once it is listed under scripts."),
        ("x.yml", "facts:", "Saved."),
    ],
)
def test_a_new_file_keeps_its_ending(page, gate, manifest, name, text, said):
    page.open(gate, "files").click("New file")
    page.fill("Its path within the pack", name + Keys.ENTER)
    page.fill(name, text)
    page.click("Save")
    page.shows(said)
    assert (manifest.parent / name).read_text() == text


def test_a_newly_listed_script_with_an_error_can_be_opened_and_mended(page, gate, manifest):
    (script := manifest.parent / "talk.txt").write_text("rule Broken {")
    type_at_end_of(page.open(gate, "files"), 3, Keys.ENTER, "scripts: [talk.txt]")
    page.click("talk.txt:1")
    page.shows("rule Broken", EDITOR)
    page.fill("talk.txt", "response Hello print Hi")
    page.click("Save 2 files")
    page.shows(SAVED)
    assert script.read_text() == "response Hello print Hi"


def test_a_script_is_renamed_with_its_unsaved_edits_and_then_deleted(page, talk, gate, manifest):
    page.open(gate, "files").click("talk.txt")
    type_at_end_of(page, 1, " // Mine", path="talk.txt")
    page.click("Rename")
    page.fill("Its path within the pack", "pack.yaml" + Keys.ENTER)
    page.shows("'pack.yaml' already exists", "dialog")
    page.fill("Its path within the pack", "voices/barks" + Keys.ENTER)
    page.find("voices/barks.txt", ".cm-content")
    moved = manifest.parent / "voices/barks.txt"
    assert (talk.exists(), moved.read_text()) == (False, TALK)
    assert manifest.read_text() == GUARDS + "scripts: [voices/barks.txt]  # Barks.\n"
    save(page)
    assert moved.read_text() == TALK.replace("required", "required // Mine")

    page.click("Delete")
    page.shows("cannot be undone", "dialog")
    page.click("Delete")
    page.shows("scripts: []  # Barks.", EDITOR)
    assert not moved.exists()
