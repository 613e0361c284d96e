"""The studio's Stats view: its route, and its page in headless Chromium."""

import json

import pytest
from long_names import CAPTAIN, CONCEPT, FACT, GUARDS, write_long_names
from night_watch import PACK, hello, play, record, ticks
from programs import ROOT, run, wait_for
from selenium.webdriver import ActionChains, Keys
from studio import ask, attempt, write_pack
from wire import Stream

pytest_plugins = ["page_fixtures"]


def wavering(last, first=1):
    """The night watch, whose guard goes between fleeing and patrolling from 10 s to 15 s."""
    played = ticks(last, first)
    for n, tick in enumerate(played, first):
        if 100 < n <= 151 and n % 5 == 1:
            tick["entities"] = [{"id": 7, "facts": {"health": 80 if n % 10 == 6 else 10}}]
    return played


@pytest.fixture
def manifest(tmp_path):
    pack = PACK.replace("flee, patrol]", "flee, patrol, sleep]")
    pack = pack.replace("  patrol:", "  sleep: {when: health > 90, weight: 0.2}\n  patrol:")
    return write_pack(tmp_path / "pack", pack)


@pytest.fixture
def file(manifest, tmp_path):
    return record(manifest.parent, tmp_path / "night.witsrec", wavering(200))


def test_the_charts_hold_what_the_command_prints(serve, wits, manifest, file):
    old = ROOT / "tests/samples/format1/match.witsrec"
    server = serve(manifest.parent, "--open", file, "--open", old)
    for path in (file, old):
        charts = wait_for(lambda name=str(path): ask(server, "stats", name=name)["charts"], "stats")
        assert json.loads(run(wits, "stats", path, "--json").stdout) == {
            "findings": charts["findings"],
            "options": [row["figures"] for row in charts["options"]],
            "concepts": [row["figures"] for row in charts["concepts"]],
        }
        for row in charts["options"]:
            for key in ("starts", "flips"):
                assert sum(each["count"] for each in row[key]) == row["figures"][key]
    assert attempt(server, "stats", name="nothing")[0] == 404


def test_findings_and_bars_lead_to_their_moments(page, serve, manifest, file):
    page.open(serve(manifest.parent, "--open", file), "stats")
    page.shows("200 ticks, from 0.0 s to 19.9 s.")
    page.shows("guard dithers between flee and patrol: 10 flips in 13 starts", ".findings")
    page.click("Go to entity 7 at 15.0 s")
    page.shows("At 15 s, guard 7 is ordered to flee.")

    page.click("Stats", "Why not sleep?")
    page.shows("Not sleep at", ".why-not")

    page.click("Stats")
    strip = page.find("starts of guard.flee")
    ActionChains(page.browser).move_to_element_with_offset(
        strip, -0.4 * strip.rect["width"], 0
    ).click().perform()
    page.shows("At 2 s, guard 7 is ordered to flee.")
    assert "Not sleep" not in page.text(".why-not")

    page.click("Stats")
    page.find("flips of guard.patrol").send_keys(Keys.RIGHT, Keys.ENTER)
    page.shows("At 11.5 s, guard 7 is ordered to patrol.")
    page.click("Stats", "lines of TLK_HELLO")
    page.shows("Good day.", "blockquote")

    page.click("Stats")
    record(manifest.parent, file, ticks(5))
    page.shows("There are newer ticks")
    page.click("Count again")
    page.shows("5 ticks, from 0.0 s to 0.4 s.")


def test_a_moment_of_a_running_match_is_still_there_once_the_game_has_gone_on(
    page, serve, manifest
):
    server = serve(manifest.parent, "--history-seconds", "20")
    page.open(server, "stats").shows("No game is connected")
    with Stream(server.address, hello("night")) as game:
        page.shows("There was no tick to count.")
        play(game, wavering(200))
        page.click("Count again")
        page.shows("200 ticks")
        play(game, ticks(900, first=201))
        page.shows("There are newer ticks")
        page.click("Go to entity 7 at 15.0 s")
        page.shows("At 15 s, guard 7 is ordered to flee.")
        page.click("Stats", "Count again")
        page.shows("to 89.9 s.")
        assert "dithers" not in page.text()


def test_a_restarted_server_counts_again(page, serve, manifest, file):
    first = serve(manifest.parent, "--open", file)
    page.open(first, "stats").shows("200 ticks")
    first.stop()
    record(manifest.parent, file, ticks(5))
    serve(manifest.parent, "--open", file, "--admin", first.admin.removeprefix("http://"))
    page.shows("5 ticks")


def test_it_can_be_read_in_a_small_window_with_long_names(page, serve, tmp_path):
    pack = write_long_names(tmp_path / "long")
    cast = [{"id": 1, "archetype": CAPTAIN}, {"id": 2**52, "archetype": GUARDS[0]}]
    events = [{"id": 1, "name": CONCEPT}] * 2
    played = [{"time": n, "entities": cast, "events": events} for n in range(30)]
    file = record(pack, tmp_path / f"{FACT}.witsrec", played)
    page.resize(960, 600)
    page.open(serve(pack, "--open", file), "stats").shows(CONCEPT, ".charts")
    assert page.unreadable() == []
