"""The studio as a designer uses it, in headless Chromium."""

import pytest
from programs import run, wait_for
from selenium.webdriver import ActionChains, Keys
from studio import DUEL, GUARDS, HELLO, write_pack
from wire import Stream

pytest_plugins = ["page_fixtures"]

VIEWS = ("Live", "Stats", "Sandbox", "Curves", "Rules", "Characters", "Files")


@pytest.fixture
def game(gate):
    with Stream(gate.address, HELLO) as stream:
        assert stream.decide(DUEL)["orders"][0]["job"] == "attack"
        yield stream


def play_until(page, game, text, tick=None):
    wait_for(lambda: game.decide(tick or {}) and text in page.text(), repr(text))


def test_the_wizard_changes_the_order_of_a_connected_game(page, gate, game, manifest):
    page.open(gate, "curves").click("Add a consideration")
    page.fill("What should it pay attention to?", "helth")
    page.shows("did you mean 'health'?")
    page.fill("What should it pay attention to?", "health" + Keys.ENTER)
    assert page.find("To").get_attribute("value") == "100"
    page.click("Next", "less interesting", "slowly at first, then quickly")
    page.shows("holds at first, then fades quickly", ".presets label:has(:checked)")
    page.click("Next")
    added = "      - {input: health, range: [0, 100], curve: quadric_upper_right}\n"
    page.shows(added.strip())
    assert "orders" not in game.decide({})

    page.click("Save")
    page.shows("Running games take it at their next tick")
    assert game.decide({})["orders"][0]["job"] == "patrol"
    page.shows("Running games have it now")
    assert manifest.read_text() == GUARDS.replace("is better.\n", "is better.\n" + added)
    page.find("Adjust health")


def test_a_curve_marks_the_input_of_the_watched_npc_and_can_be_adjusted(page, gate, game, manifest):
    page.open(gate).click("guard 1", "Curves")
    play_until(page, game, "200 gives 0.80")
    page.click("Adjust target.distance")
    page.fill("From", "100")
    page.click("Save")
    play_until(page, game, "200 gives 0.89")
    assert manifest.read_text() == GUARDS.replace("[0, far]", "[100, far]")


def test_a_broken_edit_shows_its_error_and_changes_nothing(page, gate, game, manifest):
    revision = game.decide({})["revision"]
    page.open(gate, "files").find("pack.yaml", ".cm-content").click()
    page.press(Keys.CONTROL, Keys.END, Keys.NULL, "  bye: {concept: BYE, lines: é, when: helth}")
    page.shows("pack.yaml:25 unknown", ".problems")
    page.shows("helth", ".cm-lintRange-error")
    page.click("Save")
    page.shows("Nothing was saved")
    assert (manifest.read_text(), game.decide({})["revision"]) == (GUARDS, revision)

    page.click("Rules", "Files ●")
    page.find("pack.yaml", ".cm-content").send_keys(Keys.CONTROL, Keys.END)
    page.press(Keys.LEFT, Keys.BACKSPACE * 5, "health < 9", Keys.CONTROL, "s")
    page.shows("Saved.")
    assert manifest.read_text() == GUARDS + "  bye: {concept: BYE, lines: é, when: health < 9}"
    assert game.decide({})["revision"] != revision


def test_live_shows_what_an_npc_did_and_why_it_did_not_flee(page, gate, game):
    page.open(gate).click("guard 1")
    play_until(page, game, "carries on with attack")
    page.click("Why not flee?")
    page.shows("It wins if guard 1's health is 19 rather than 100.")
    hurt = {"entities": [{"id": 1, "facts": {"health": 19}}]}
    game.decide(hurt | {"events": [{"id": 1, "name": "TLK_HELLO"}]})
    page.shows("flee\nHelp me.", ".timeline ol")
    game.finish()
    page.shows("This match has ended")


def test_the_sandbox_follows_facts_and_drags_and_saves_a_scenario(page, gate, wits, manifest):
    page.open(gate, "sandbox").shows("is ordered to attack 4")
    player = page.find("player 4; the arrow keys move it")
    ActionChains(page.browser).drag_and_drop_by_offset(player, 80, -200).perform()
    page.shows("is ordered to patrol")
    page.click("guard 1", "Why not flee?", "Try it")
    page.shows("is ordered to flee")
    page.fill("Then raise", "TLK_HELLO")
    page.shows("Help me.")
    page.click("Save as a scenario")
    page.fill("What does it show?", "A hurt guard flees" + Keys.ENTER)
    page.shows("Saved tests/a_hurt_guard_flees.yaml")
    assert "ok    A hurt guard flees" in run(wits, "test", manifest.parent).stdout

    page.click("Files", "Run the scenarios")
    page.shows("1 scenario passed")
    page.click("Close")
    page.find("pack.yaml", ".cm-content").send_keys(Keys.CONTROL, Keys.END)
    page.press("  hello_weak: {concept: TLK_HELLO, when: [alive, health < 30], lines: Ugh.}")
    page.click("Run the scenarios")
    page.shows("1 of 1 failed with your unsaved changes")
    page.shows("hello_weak", "dialog")
    page.click("Close", "Discard changes")


def test_removing_someone_from_the_sandbox_keeps_the_others_enemies(page, gate):
    page.open(gate, "sandbox").click("guard 2", "Remove it")
    page.shows("is ordered to attack 3")
    page.click("player 3", "Remove it")
    page.shows("is ordered to patrol")


def test_a_rule_can_be_found_tested_and_opened(page, gate):
    page.open(gate, "rules").fill("Search the rules", "help")
    page.shows("1 to 1 of 1")
    page.shows("hello_hurt", ".rule")
    page.click("Test this rule")
    page.shows("Good day.", "blockquote")
    page.fill("Facts, one a line", "health: 30")
    page.shows("Help me.", "blockquote")
    page.click("pack.yaml:24")
    page.shows("hello_hurt", ".cm-activeLine")


def test_names_and_lines_stay_text(page, serve, tmp_path):
    name, line = "<script>", "<img src=x onerror=document.body.remove()>"
    text = GUARDS.replace("hello:", f"{name}:").replace("Good day.", f"'{line}'")
    server = serve(write_pack(tmp_path, text.replace("name: gate", "name: <h6>gate")), "--edit")
    page.open(server, "rules").click("Test this rule")
    page.shows(name, ".list")
    page.shows(name, ".rival")
    page.shows(line, "blockquote")
    page.shows("<h6>gate", "header")
    assert page.browser.find_elements("css selector", "body :is(script, img, h6)") == []
    with Stream(server.address, HELLO) as game:
        game.decide({"entities": [{"id": 1, "archetype": line}]})
        page.click("Live", f"{line} 1")
        play_until(page, game, line, {"events": [{"id": 1, "name": "TLK_HELLO"}]})
        assert page.browser.find_elements("css selector", "body :is(script, img, h6)") == []


def test_it_works_from_the_keyboard(page, server):
    def tab_to(name):
        for _ in range(200):
            if page.tab().startswith(name):
                return
        pytest.fail(f"Tab never reached {name}")

    page.open(server).shows("No game is connected")
    tab_to("Sandbox")
    page.press(Keys.ENTER)
    page.shows("medic 1 is ordered to idle")
    tab_to("medic 1")
    page.press(Keys.RIGHT)
    tab_to("health")
    page.press(Keys.PAGE_DOWN * 6)
    page.shows("medic 1 is ordered to heal 2")
    tab_to("Characters")
    page.press(Keys.ENTER)
    page.shows("Character sheets")
    tab_to("Brains")
    page.press(Keys.DOWN, Keys.DOWN)
    page.shows("has the brain military")
    tab_to("combat")
    page.shows("ammo == 0 or chance(1/6)", ".exits")


def test_every_view_of_an_empty_pack_says_what_is_missing(page, serve, tmp_path):
    page.open(serve(write_pack(tmp_path, "format: 1\n")))
    words = (
        "No game",
        "No game",
        "no archetypes",
        "has none",
        "no rules",
        "No archetype",
        "--edit",
    )
    for view, missing in zip(VIEWS, words, strict=True):
        page.click(view)
        page.shows(missing)


def test_the_page_asks_for_the_token_and_shows_nothing_once_it_is_revoked(page, serve, tmp_path):
    token = "a-long-secret-for-the-studio"
    (tmp_path / "token").write_text(token)
    page.open(serve("--token-file", tmp_path / "token")).fill("Token", "wrong" + Keys.ENTER)
    page.shows("That token was refused.")
    page.fill("Token", token + Keys.ENTER)
    page.shows("riot", "header")
    page.click("Characters")
    page.shows("soldier")
    (tmp_path / "token").write_text("another-secret-for-the-studio")
    page.shows("This server needs a token")
    assert "riot" not in page.text() and "soldier" not in page.text()
