"""Places, steps, partners, relations and expressions in the studio, in headless Chromium."""

import pytest
from programs import run, wait_for
from selenium.webdriver import Keys
from studio import HELLO, ask, attempt, write_pack
from wire import Stream

pytest_plugins = ["page_fixtures"]

SQUAD = """\
format: 1
up: y
world: {hard: bool}
facts:
  enemy: entity
  home: position
  reach: {type: number, default: 2000}
relations:
  seen_at: {type: position, each: enemy, is: position(other), forget: 20s, shared: group}
behaviors:
  look:
    targets: {around: seen_at(enemy), radius: 150, points: 6}
    weight: if(world.hard, 2, 1)
    considerations: [{input: target.distance, range: [0, reach], curve: inverse_linear}]
  go_home: {targets: home, priority: 2}
tactics:
  pincer:
    targets: enemy
    with: {who: group, do: flank}
    steps: [aim, {job: fire, until: world.hard}]
  flank: {targets: {around: leader().enemy, radius: 300, points: 4}}
archetypes:
  guard: {behaviors: [look, go_home], tactics: {pincer: "if(world.hard, 3, 1)"}}
  thief: {}
"""
AMBUSH = {
    "entities": [
        {"id": 1, "archetype": "guard", "group": "g", "facts": {"enemy": 3}},
        {"id": 2, "archetype": "guard", "group": "g", "facts": {"x": 100, "y": 7, "z": 500}},
        {"id": 3, "archetype": "thief", "facts": {"x": 600}},
    ]
}


@pytest.fixture
def manifest(tmp_path):
    return write_pack(tmp_path, SQUAD)


def boxes(page, selector):
    return page.browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map((each) => "
        "each.getBoundingClientRect())",
        selector,
    )


def test_live_draws_places_and_partners_and_follows_steps(page, gate):
    with Stream(gate.address, HELLO) as game:
        order = game.decide(AMBUSH)["orders"][0]
        page.open(gate).click("guard 1")
        wait_for(lambda: game.decide({}) and "Step 1 of 2" in page.text(), "the first step")
        game.decide({"reports": [{"id": 1, "order": order["order"], "status": "done"}]})
        page.shows("pincer 2/2: fire → thief 3\nwith guard 2", ".timeline ol")
        page.shows("until world.hard", "[aria-label=Step]")
        page.shows("guard 2 does flank → [600, 0, 300]", "[aria-label='Joint action']")
        assert len(boxes(page, ".map .spot")) == 6
        [bond], [goal] = boxes(page, ".map .bond"), boxes(page, ".map .goal")
        # With y up, the map is of x and z.
        assert bond["height"] == pytest.approx(5 * bond["width"], rel=0.1)
        assert bond["top"] < goal["top"] < bond["bottom"]

        page.click("guard 2")
        wait_for(lambda: game.decide({}) and "as a partner of 1" in page.text(), "the partner")


def test_the_sandbox_sets_a_position_and_saves_it_in_a_scenario(page, gate, wits, manifest):
    page.open(gate, "sandbox").shows("its place is unknown: home")
    page.find("guard 1; the arrow keys move it").send_keys(Keys.UP)
    page.click("Set home")
    page.fill("home.x", "-40.5")
    page.shows("is ordered to go_home at [-40.5, 0, 0]")
    page.fill("home.x", "40")
    page.shows("is ordered to go_home at [40, 0, 0]")
    assert page.value("y") == "0"

    page.click("Save as a scenario")
    page.shows("home: [40, 0, 0]", "dialog")
    page.click("Save")
    page.shows("Saved")
    assert run(wits, "test", manifest.parent).returncode == 0


def test_a_curve_is_adjusted_without_touching_its_expressions(page, gate, manifest):
    page.open(gate, "curves").shows("Its score is its weight, if(world.hard, 2, 1)")
    page.shows("0 stands for 0 and 1 for reach")
    page.click("Adjust target.distance", "more interesting", "steadily")
    page.shows("curve: linear", "dialog")
    page.click("Save")
    page.shows("No game is connected.")
    assert manifest.read_text() == SQUAD.replace("inverse_linear", "linear")


def test_numbers_are_never_written_over_a_range_that_is_an_expression(gate, manifest):
    shape = ask(gate, "pack")["behaviors"][0]["considerations"][0]
    edit = {"behavior": "look", "input": "target.distance", "save": True}
    seen = {"index": 0, "shape": shape}
    _, text = attempt(gate, "consideration", **edit, seen=seen, shape=shape | {"high": 9})
    assert "worked out by an expression" in text
    assert manifest.read_text() == SQUAD


def test_characters_shows_weights_that_vary_and_relations(page, gate):
    page.open(gate, "characters").shows("if(world.hard, 3, 1)\nvaries", ".sheets")
    page.click("Relations")
    for text in ("seen_at", "each enemy", "the group", "after 20 s"):
        page.shows(text, ".relations")
