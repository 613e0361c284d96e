"""A writer reads, translates and edits lines in the studio."""

import pytest
from selenium.webdriver import Keys
from sheets import BARKS, FRENCH, rows_of, write_sheets

pytest_plugins = ["page_fixtures"]


@pytest.fixture
def pack(tmp_path):
    return write_sheets(tmp_path)


def test_a_line_shows_its_key_note_and_translations(page, serve, pack):
    page.open(serve(pack), "lines").shows("fr/r.ogg")
    assert page.value("Note") == "out of breath"
    assert page.value("In fr") == "Mon {weapon} !"
    page.fill("Search the lines", "leave a mark")
    page.stops_showing("Grenade!")
    page.shows("ouch.vcd", ".list")
    page.click("Rules")
    page.fill("Search the rules", "leave a mark")
    page.shows("gonna leave a mark", ".rule")


def test_what_is_untranslated_is_found_and_translated(page, serve, pack):
    page.open(serve(pack, "--edit"), "lines").choose("Language", "fr")
    page.click("Untranslated 2")
    page.stops_showing("Reloading")
    page.fill("In fr", "-Grenade, vite !" + Keys.ENTER)
    page.shows("Untranslated 1")
    assert (pack / "fr.csv").read_text() == FRENCH + 'frag,Grenade!,"\'-Grenade, vite !",\n'


def test_an_edit_changes_one_cell_and_outdates_the_translation(page, serve, pack):
    saved = BARKS.replace("Quiet", "It’s a quiet").replace("\n", "\r\n")
    (pack / "barks.csv").write_bytes(saved.encode("cp1252"))
    page.open(serve(pack, "--edit"), "lines").fill("Text", "Where’s my {weapon}?" + Keys.ENTER)
    page.shows("It was translated from: Reloading my {weapon}!")
    edited = saved.replace("Reloading my {weapon}!", "Where’s my {weapon}?")
    edited = edited.replace("1,5", '"1,5"')  # The row is written again, with commas in quotes.
    assert (pack / "barks.csv").read_bytes() == edited.encode("cp1252")
    page.click("It still fits")
    page.stops_showing("It was translated from")
    assert rows_of(pack / "fr.csv")[0]["text"] == "Where’s my {weapon}?"


def test_a_cell_that_another_has_changed_is_not_overwritten(page, serve, pack):
    page.open(serve(pack, "--edit"), "lines").fill("In fr", "Le mien")
    (pack / "fr.csv").write_text(theirs := FRENCH.replace("Mon", "Ton"))
    page.click("Save")
    page.shows("Someone has changed that cell")
    assert page.value("In fr") == "Le mien"
    assert (pack / "fr.csv").read_text() == theirs
