"""Looking back at a match in the studio's Live view, in headless Chromium."""

import pytest
from long_names import CAPTAIN, CONCEPT, FACT, GUARDS, write_long_names
from night_watch import PACK, hello, play, record, ticks
from programs import run, wait_for
from selenium.webdriver import Keys
from studio import write_pack
from wire import Stream

pytest_plugins = ["page_fixtures"]


@pytest.fixture
def manifest(tmp_path):
    return write_pack(tmp_path / "pack", PACK)


@pytest.fixture
def game(gate):
    with Stream(gate.address, hello("night")) as stream:
        yield stream


@pytest.fixture
def file(manifest, tmp_path):
    return record(manifest.parent, tmp_path / "night.witsrec", ticks(100))


@pytest.fixture
def opened(serve, manifest, file):
    return serve(manifest.parent, "--edit", "--open", file)


def test_everything_shows_the_tick_that_one_goes_to(page, opened):
    page.open(opened).click("guard 7", "Why not flee?")
    page.shows("Not flee at 9.9 s", ".why-not")
    page.find("flee", ".lane.order div span").click()
    page.shows("At 2 s, guard 7 is ordered to flee.")
    page.shows("flee did win at 2.0 s", ".why-not")
    page.shows("guard 7\nflee", ".list")
    page.shows("2.0 s\nflee", ".timeline [aria-current=true]")
    assert page.browser.find_elements("css selector", ".map .aim") == []

    page.click("Previous tick")
    page.shows("At 1.9 s, guard 7 carries on with attack.")
    page.shows("health is 19 rather than 100", ".why-not")
    page.find("player 9", ".list li")
    assert len(page.browser.find_elements("css selector", ".map .aim")) == 1
    page.find("Tick").send_keys(Keys.HOME, Keys.RIGHT)
    page.shows("At 0.1 s")
    page.fill("Time", "0:04" + Keys.ENTER)
    page.shows("At 4 s, guard 7 is ordered to patrol.")
    page.click("Facts")
    page.shows("health\n80\n10 to 100", ".graph")
    page.click("Scores")
    page.shows("patrol\n0.1", ".graph")
    page.find("The scores over time").click()
    page.stops_showing("At 4 s")

    page.fill("Jump to", "hello")
    page.click("Earlier")
    page.shows("Tick 11")
    page.fill("Jump to", "attack" + Keys.ENTER)
    page.shows("No later tick has attack.")
    page.choose("Whose", "of anyone")
    page.click("Later")
    page.shows("At 7 s, dog 8 is ordered to attack 9.")
    page.click("Go to the latest")
    page.shows("At 9.9 s, dog 8")


def test_a_link_opens_a_moment_and_a_new_run_of_the_game_is_followed(page, opened, file, manifest):
    page.open(opened, f"live?match={file}&tick=21&id=7").shows("guard 7 is ordered to flee")
    page.open(opened, f"live?match={file}&time=6&id=8").shows("At 6 s, dog 8 is ordered to growl")
    record(manifest.parent, file, ticks(5))
    page.shows("The file has been replaced")
    page.browser.refresh()
    page.shows("At 6 s, dog 8")
    page.click("Go to the latest")
    page.shows("At 0.4 s, dog 8")


def test_a_moment_goes_to_the_sandbox_and_into_a_scenario(page, opened, file, wits, manifest):
    page.open(opened, f"live?match={file}&tick=21&id=7").click("Open in the sandbox")
    page.shows("guard 7 is ordered to flee. Here it is entity 1, and does the same.")
    page.shows("guard 1 is ordered to flee")
    assert page.value("health") == "10"
    page.open(opened, f"live?match={file}&tick=71&id=8").click("Open in the sandbox")
    page.shows("starts from a tick of a match")
    page.shows("At 7 s, dog 8 is ordered to attack 9.")
    page.choose("enemy", "nobody")
    page.shows("dog 8 carries on in alert.")
    page.click("Why not attack?", "Try it")
    page.shows("dog 8 is ordered to attack", ".summary")
    page.click("Take it back", "Reset enemy")
    page.browser.refresh()
    page.shows("At 7 s, dog 8 is ordered to attack 9.")
    page.click("Live", "Save as a scenario")
    page.shows("starts from the whole match")
    page.fill("What does it show?", "Dogs bite" + Keys.ENTER)
    page.shows("Saved tests/dogs_bite.yaml")
    assert "ok    Dogs bite" in run(wits, "test", manifest.parent).stdout


def test_an_unsaved_edit_leads_to_its_first_difference(page, gate, game, manifest):
    play(game, ticks(30))
    page.open(gate, "files").find("pack.yaml", ".cm-content").click()
    page.press(
        Keys.CONTROL, Keys.END, Keys.NULL, "  hi: {concept: TLK_HELLO, when: alive, lines: Hi.}"
    )
    page.click("Live")
    page.shows('says "Hi."', ".what-if")
    page.click("at 1.0 s, for guard 7")
    page.shows("Good day.", "blockquote")
    page.click("Files ●", "Discard changes", "Live")
    page.shows("At 1 s")
    assert (page.text(".what-if"), manifest.read_text()) == ("", PACK)


def test_the_page_stays_with_its_match_through_an_end_and_a_restart(page, serve, manifest):
    first = serve(manifest.parent)
    with Stream(first.address, hello("day")) as day:
        play(day, ticks(3))
        with Stream(first.address, hello("night")) as night:
            play(night, ticks(15))
            page.open(first).choose("Match", "night: 2 NPCs")
            page.click("guard 7", "Why not flee?")
            page.shows("Not flee at 1.4 s")
            page.click("Hold the view")
        page.shows("This match has ended")
        page.click("Previous tick")
        page.shows("At 1.3 s, guard 7")
    first.stop()

    second = serve(manifest.parent, "--admin", first.admin.removeprefix("http://"))
    with Stream(second.address, hello("day")) as day:
        play(day, ticks(30))
        page.shows("The match 'night' has ended")
        assert page.text(".summary, .why-not") == ""
        with Stream(second.address, hello("night")) as night:
            play(night, ticks(45))
            page.shows("no longer has these ticks")
            page.click("Go to the latest")
            page.shows("At 4.4 s, guard 7")
            assert "Not flee" not in page.text()


def test_a_server_without_history_says_why_it_shows_nothing(page, serve, manifest):
    server = serve(manifest.parent, "--history-seconds", "0")
    with Stream(server.address, hello("night")) as game:
        play(game, ticks(3))
        page.open(server).shows("keeps none: it was started with --history-seconds 0.")


def test_two_pages_each_see_their_own_npc(page, gate, game):
    play(game, ticks(5))
    page.open(gate).click("guard 7")
    mine = page.browser.current_window_handle
    page.browser.switch_to.new_window("window")
    page.open(gate).click("dog 8")
    play(game, ticks(6, first=6))
    page.shows("At 0.5 s, dog 8")
    theirs = page.browser.current_window_handle
    page.browser.switch_to.window(mine)
    page.shows("At 0.5 s, guard 7")
    page.browser.execute_cdp_cmd("Target.closeTarget", {"targetId": theirs})


def test_a_held_view_is_asked_and_searched_at_its_own_tick(page, serve, manifest):
    server = serve(manifest.parent, "--history-seconds", "1")
    with Stream(server.address, hello("night")) as game:
        play(game, ticks(15))
        page.open(server).click("guard 7")
        page.shows("At 1.4 s")
        page.click("Hold the view")
        wait_for(lambda: page.browser.execute_script(HAS_BEEN_HELD), "the server to hold it")
        play(game, ticks(800, first=16))
        page.click("Why not flee?")
        page.shows("Not flee at 1.4 s")
        page.fill("Find entities", "attack")
        page.stops_showing("dog 8", ".list")
        assert page.text(".list li") == "guard 7\nattack"
        # The map still has everyone, and the target its name.
        assert len(page.browser.find_elements("css selector", ".marker")) == 3
        page.shows("attack → player 9", ".timeline ol")


HAS_BEEN_HELD = "return performance.getEntries().some(({ name }) => name.endsWith('/hold'))"


def test_a_timeline_has_what_came_before_and_ends_an_order_at_death(page, gate, game):
    play(game, ticks(15))
    page.open(gate).click("guard 7")
    page.shows("Good day.\n0.0 s\nattack → player 9", ".timeline ol")
    page.click("Rules")
    play(
        game,
        [*ticks(30, first=16), {"time": 3, "entities": [{"id": 7, "facts": {"alive": False}}]}],
    )
    play(game, [{"time": 9, "removed": [9]}])
    page.click("Live")
    page.shows("3.0 s\nnot alive\n2.0 s\nflee", ".timeline ol")
    page.shows("attack → player 9", ".timeline ol")
    lane = page.browser.find_element("css selector", ".lane.order div").rect
    flee = page.find("flee", ".lane.order div span").rect
    assert flee["x"] + flee["width"] < lane["x"] + lane["width"] / 3


def test_it_can_be_read_in_a_small_window_with_long_names(page, serve, tmp_path):
    pack = write_long_names(tmp_path / "long")
    cast = [{"id": 1, "archetype": CAPTAIN}, {"id": 2, "archetype": GUARDS[0], "facts": {"x": 90}}]
    played = [{"time": n, "entities": cast} for n in range(20)]
    played[9]["events"] = [{"id": 2, "name": CONCEPT}]
    file = record(pack, tmp_path / f"{FACT}.witsrec", played)
    (pack / "pack.yaml").write_text((pack / "pack.yaml").read_text().replace("tactics: sheet", ""))
    page.resize(960, 600)
    page.open(serve(pack, "--open", file), f"live?match={file}&tick=12&id=2")
    page.shows("first goes otherwise")
    for below, text in (("Log", "0.0 s"), ("Scores", "仲間"), ("Facts", "gold")):
        page.click(below)
        page.shows(text, ".timeline :is(ol, .graph)")
        assert page.unreadable() == []
