"""What the studio's Live view asks about the past of a match, running or recorded."""

import json

import pytest
from night_watch import PACK, hello, play, record, ticks
from programs import ROOT, run, wait_for
from studio import ask, attempt, write_pack
from wire import Stream

PORTS = ("--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0")


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "pack", PACK).parent


@pytest.fixture(params=["running", "recorded"])
def shown(request, serve, pack, tmp_path):
    """A server, and the match of 800 ticks that it shows."""
    if request.param == "recorded":
        file = record(pack, tmp_path / "night.witsrec", ticks(800))
        yield serve(pack, "--edit", "--open", file), {"name": str(file)}
        return
    server = serve(pack, "--edit", "--history-seconds", "90")
    with Stream(server.address, hello("night")) as game:
        play(game, ticks(800))
        yield server, {"name": "night"}


def whole(server, route, **request):
    """Of a route that works a little at a time."""
    return wait_for(lambda: (got := ask(server, route, **request))["complete"] and got, route)


def summary(server, match, tick=None, who="7"):
    return ask(server, "moment", match=match, tick=tick, id=who)["explanation"]["summary"]


def track(server, match, tick, who="7", **request):
    return whole(
        server, "track", match=match, id=who, tick=tick, **{"from": 0, "to": 99}, **request
    )


def test_any_tick_is_explained_as_the_command_does_in_any_order(shown, wits, pack, tmp_path):
    server, match = shown
    file = record(pack, tmp_path / "same.witsrec", ticks(800))
    for tick in (800, 21, 22, 21, 1, 257, 256, 701):
        told = json.loads(run(wits, "explain", file, "--tick", tick, "--id", 7, "--json").stdout)
        ours = ask(server, "moment", match=match, tick=tick, id="7")["explanation"]
        assert ours["time"] == (tick - 1) / 10
        assert ours == {key: told.get(key) for key in ours}
    assert "1 to 800" in attempt(server, "moment", match=match, tick=801)[1]
    found = [ask(server, "tickAt", match=match, time=time)["tick"] for time in (-5, 2.05, 1e9)]
    assert found == [1, 21, 800]


def test_a_track_has_the_timeline_the_last_speech_and_plots(shown):
    server, match = shown
    seen = track(server, match, 300, plot="facts")
    entries = [(each["tick"], each["option"]) for each in seen["timeline"]]
    assert entries == [(1, "attack"), (11, "attack"), (21, "flee"), (41, "patrol"), (701, "flee")]
    assert (seen["asked"], seen["speech"]["lines"][0]["text"]) == (11, "Good day.")
    assert (seen["archetypes"], track(server, match, 10)["asked"]) == ({"9": "player"}, None)

    def plotted(graph, name, *at):
        [values] = [each["values"] for each in graph["series"] if each["name"] == name]
        return [values[graph["ticks"].index(tick)] for tick in at]

    assert plotted(seen["graph"], "health", 1, 21, 41, 800) == [100, 10, 80, 5]
    scores = track(server, match, 300, plot="scores")["graph"]
    assert plotted(scores, "flee", 1, 21, 41) == [0, 2, 0]
    assert plotted(scores, "attack", 1, 41) == [0.8, 0]


def test_a_search_finds_starts_and_not_later_steps(shown):
    server, match = shown

    def seek(name, tick, **more):
        while True:
            got = ask(server, "seek", match=match, tick=tick, name=name, **more)
            if not (tick := got["reached"]):
                return got["found"] and (got["found"]["tick"], got["found"]["id"])

    assert [seek("Flee", tick) for tick in (1, 21, 701)] == [(21, "7"), (701, "7"), None]
    assert [seek("flee", tick, backward=True) for tick in (701, 21)] == [(21, "7"), None]
    assert (seek("attack", 1), seek("attack", 1, id="7")) == ((71, "8"), None)
    assert (seek("hello", 1), seek("hello_hurt", 1)) == ((11, "7"), None)
    assert (seek("round", 1), seek("round", 40, backward=True)) == ((21, "8"), (21, "8"))
    assert "did you mean 'flee'?" in attempt(server, "seek", match=match, tick=1, name="fle")[1]


def test_a_search_finds_where_a_partner_begins_its_part(serve, tmp_path):
    text = """\
format: 1
behaviors:
  pin: {when: time > 1, with: {who: {archetype: wolf}, do: flank}}
  flank: {steps: [{job: run, max_time: 1s}, {job: bite}]}
  rest: {}
archetypes: {alpha: {behaviors: pin}, wolf: {behaviors: rest}}
"""
    pack = write_pack(tmp_path, text).parent
    cast = [{"id": 1, "archetype": "alpha"}, {"id": 2, "archetype": "wolf"}]
    file = record(
        pack, tmp_path / "hunt.witsrec", [{"time": n, "entities": cast} for n in range(9)]
    )
    request = {"match": {"name": str(file)}, "tick": 9, "name": "flank", "backward": True}
    assert ask(serve(pack, "--open", file), "seek", **request)["found"] == {"tick": 3, "id": "2"}


def test_an_unsaved_edit_is_played_up_to_its_first_difference(shown, pack):
    server, match = shown

    def edited(old, new):
        return {"match": match, "drafts": [{"path": "pack.yaml", "text": PACK.replace(old, new)}]}

    assert whole(server, "whatIf", **edited("health < 20", "health < 8"))["difference"] == {
        "tick": 21,
        "time": 2,
        "id": "7",
        "was": "flee",
        "wouldBe": "",
    }
    late = whole(server, "whatIf", **edited("health < 20", "health < 20 and time < 60"))
    assert (late["difference"]["tick"], late["otherPack"]) == (701, False)
    same = whole(server, "whatIf", **edited("Help me.", "Help!"))
    assert (same["difference"], same["from"], same["to"]) == (None, 0, 79.9)
    assert "pack.yaml:17" in attempt(server, "whatIf", **edited("health < 20", "helth < 20"))[1]
    assert (pack / "pack.yaml").read_text() == PACK


def test_an_edit_is_not_blamed_for_what_an_earlier_save_changed(serve, pack):
    server = serve(pack, "--edit")
    saved = PACK.replace("health < 20", "health < 8")
    with Stream(server.address, hello("night")) as game:
        play(game, ticks(50))
        ask(server, "save", drafts=[ask(server, "file", path="pack.yaml") | {"text": saved}])
        play(game, ticks(100, first=51))
        drafts = [{"path": "pack.yaml", "text": saved.replace("job: growl", "job: bark")}]
        found = whole(server, "whatIf", match={"name": "night"}, drafts=drafts)
    assert (found["from"], found["difference"]["tick"], found["otherPack"]) == (5, 61, False)


@pytest.mark.parametrize(
    ("who", "tick", "is_whole", "expected", "edit"),
    [
        ("7", 21, False, "job: flee", ("health < 20", "health < 8")),
        ("7", 11, False, "rule: hello", ("health < 50", "health > 50")),
        ("8", 71, True, "job: attack", ("[0, far]", "[0, 1]")),
        ("8", 75, True, "option: attack", ("[0, far]", "[0, 1]")),
    ],
)
def test_a_tick_becomes_a_scenario_that_notices_an_edit(
    serve, wits, pack, tmp_path, who, tick, is_whole, expected, edit
):
    file = record(pack, tmp_path / "night.witsrec", ticks(80))
    server = serve(pack, "--open", file)
    moment = {"match": {"name": str(file)}, "tick": tick, "id": who, "name": "a bug"}
    scene = ask(server, "staging", **moment)
    assert (scene["same"], bool(scene["start"])) == (True, is_whole)
    scenario = ask(server, "momentScenario", **moment)
    assert (scenario["whole"], expected in scenario["text"]) == (is_whole, True)
    (pack / "tests").mkdir()
    (pack / "tests/bug.yaml").write_text(scenario["text"])
    assert "1 scenario passed" in run(wits, "test", pack).stdout
    write_pack(pack, PACK.replace(*edit))
    assert "FAIL  a bug" in run(wits, "test", pack).stdout


def test_a_scenario_goes_on_from_a_moment_and_refuses_a_damaged_one(serve, wits, pack, tmp_path):
    file = record(pack, tmp_path / "night.witsrec", ticks(80))
    request = {"match": {"name": str(file)}, "tick": 75, "id": "8", "name": "x"}
    text = ask(serve(pack, "--open", file), "momentScenario", **request)["text"]
    moment = text[text.index("    moment:") :]
    steps = """\
scenarios:
  goes on:
    steps:
      - entities: {8: {facts: {enemy: none}}, stray: {archetype: dog}}
        expect: [{who: 8, job: growl}, {who: stray, job: sniff}, {who: 7, facts: {health: 80}}]
"""

    def tested(scenario):
        (pack / "tests").mkdir(exist_ok=True)
        (pack / "tests/bug.yaml").write_text(scenario)
        done = run(wits, "test", pack)
        return done.stdout + done.stderr

    assert "1 scenario passed" in tested(steps + moment)
    assert "has its own seed" in tested(steps + moment + "    seeds: 5\n")
    for damaged in (moment[:-30], moment.replace("AAAA", "AABA", 9), "    moment: no!"):
        assert "bug.yaml:6:5: error: cannot start from 'moment'" in tested(steps + damaged)


def test_a_scene_that_starts_from_a_match_can_be_changed_and_saved(serve, wits, pack, tmp_path):
    file = record(pack, tmp_path / "night.witsrec", ticks(80))
    server = serve(pack, "--open", file)
    scene = ask(server, "staging", match={"name": str(file)}, tick=71, id="8")
    assert scene["start"]["ids"] == ["8", "7", "9"]

    def played(**facts):
        scene["entities"][0]["facts"] = facts
        return ask(server, "sandbox", situation=scene)["explanation"]["summary"]

    assert played() == "At 7 s, dog 8 is ordered to attack 9."
    assert played(enemy=0) == "At 7 s, dog 8 carries on in alert."
    why_not = ask(server, "sandboxWhyNot", situation=scene, about="round")["whyNot"]
    assert "it is in the state alert" in why_not["reason"]
    scene["ticks"] = 10
    assert played(enemy=2) == "At 8 s, dog 8 carries on with attack."
    text = ask(server, "scenario", situation=scene, name="turns on the guard")["text"]
    (pack / "tests").mkdir()
    (pack / "tests/bug.yaml").write_text(text)
    assert ("target: 7" in text, "1 scenario passed" in run(wits, "test", pack).stdout) == (
        True,
        True,
    )

    for spoilt, cause in (({"moment": "AAAA"}, "cut or changed"), ({"ids": []}, "needs an id")):
        situation = scene | {"start": scene["start"] | spoilt}
        assert cause in attempt(server, "sandbox", situation=situation)[1]


def test_a_scene_has_the_memory_of_the_match(serve, tmp_path):
    text = (
        "format: 1\nfacts: {grudge: {type: entity, memory: true}}\n"
        "behaviors: {chase: {targets: grudge}}\narchetypes: {cat: {behaviors: chase}, rat: {}}\n"
    )
    pack = write_pack(tmp_path, text).parent
    cast = [{"id": 5, "archetype": "rat"}, {"id": 6, "archetype": "cat"}]
    played = [{"entities": cast, "contexts": [{"id": 6, "name": "grudge", "value": 5}]}, {}]
    file = record(pack, tmp_path / "cat.witsrec", played)
    server = serve(pack, "--open", file)
    scene = ask(server, "staging", match={"name": str(file)}, tick=2, id="6")
    assert (scene["same"], scene["entities"][0]["facts"]) == (True, {"grudge": 2})
    assert ask(server, "sandbox", situation=scene)["explanation"]["order"]["target"] == "2"


@pytest.mark.parametrize("rule", ["hello_hurt", "FLEE"], ids=["its own name", "an option's"])
def test_why_not_a_rule_is_about_the_last_question(serve, tmp_path, rule):
    server = serve(write_pack(tmp_path, PACK.replace("hello_hurt", rule)))
    with Stream(server.address, hello("night")) as game:
        play(game, ticks(15))
        about = {"match": {"name": "night"}, "tick": 15, "id": "7", "asked": 11}
        spoken = ask(server, "matchWhyNot", **about, about=rule)
        done = ask(server, "matchWhyNot", **about, about="flee")
    assert (spoken["time"], spoken["whyNot"]["change"]["value"]) == (1, 49)
    assert (done["time"], done["whyNot"]["change"]["value"]) == (1.4, 19)


def test_held_ticks_outlast_the_history_and_the_match(serve, pack):
    server = serve(pack, "--history-seconds", "5")
    live = {"name": "night"}
    with Stream(server.address, hello("night")) as game:
        play(game, ticks(30))
        held = live | ask(server, "hold", **live)
        play(game, ticks(50, first=31))
        assert ask(server, "extent", **held)["last"] == 50
        assert not ask(server, "extent", **held)["outrun"]
        play(game, ticks(800, first=51))
        assert attempt(server, "moment", match=live, tick=21)[0] == 400
        assert ask(server, "extent", **held)["standing"] == "newest"
        assert ask(server, "extent", **held)["outrun"]
    wait_for(lambda: ask(server, "extent", **live)["standing"] == "ended", "the match to end")
    assert summary(server, held, 21) == "At 2 s, guard 7 is ordered to flee."
    assert summary(server, live) == "At 79.9 s, guard 7 carries on with flee."
    ask(server, "release", run=held["run"])
    assert attempt(server, "extent", **held)[0] == 404


def test_a_match_too_large_for_a_history_is_told_so(serve, pack):
    server = serve(pack, "--history-mb", "1")
    crowd = [{"id": n, "archetype": "guard", "facts": {"x": n}} for n in range(1, 30001)]
    with Stream(server.address, hello("crowd")) as game:
        play(game, [{"entities": crowd}, {}])
        assert (
            "too large for its share of --history-mb" in attempt(server, "extent", name="crowd")[1]
        )


def test_matches_of_one_name_can_each_be_seen(serve, pack):
    server = serve(pack)
    with Stream(server.address, hello("dev")) as older:
        play(older, ticks(3))
        with Stream(server.address, hello("dev")) as newer:
            play(newer, ticks(5))
            names = [each["name"] for each in ask(server, "status")["matches"]]
            lasts = {name: ask(server, "extent", name=name)["last"] for name in names}
    assert lasts == {"dev (session 1)": 3, "dev": 5}


@pytest.mark.parametrize(
    ("change", "out"),
    [
        ({"entities": [{"id": 7, "facts": {"alive": False}}]}, "not alive"),
        ({"entities": [{"id": 7, "facts": {"paused": True}}]}, "paused"),
        ({"removed": [7]}, "absent"),
    ],
)
def test_a_timeline_tells_when_an_npc_with_no_brain_is_out(serve, pack, change, out):
    server = serve(pack)
    with Stream(server.address, hello("night")) as game:
        play(game, [*ticks(3), change | {"time": 0.3}, *ticks(6, first=5)])
        timeline = track(server, {"name": "night"}, 6)["timeline"]
    assert [(each["tick"], each["out"]) for each in timeline] == [(1, ""), (4, out)]


def test_a_crowd_is_thinned_around_the_chosen_npc_and_keeps_its_target(serve, pack):
    server = serve(pack)
    crowd = [{"id": n, "archetype": "player", "facts": {"x": n}} for n in range(1, 1001)]
    guard = {"id": 1001, "archetype": "guard", "facts": {"x": 1001, "enemy": 300}}
    with Stream(server.address, hello("crowd")) as game:
        game.decide({"entities": [*crowd, guard]})

        def ids(part, **request):
            found = ask(server, "moment", match={"name": "crowd"}, **request)[part]
            return [int(each["id"]) for each in found["entities"]], found["total"]

        assert ids("map") == ids("map", search="777") == ([*range(1, 500), 1001], 1001)
        assert ids("map", id="1001") == ([300, *range(503, 1002)], 1001)
        assert ids("found", search="Player 777") == ([777], 1)


def test_a_file_is_awaited_followed_and_taken_up_anew(serve, pack, tmp_path):
    file = tmp_path / "later/game.witsrec"
    server, match = serve(pack, "--open", file), {"name": str(file)}
    assert "no such file yet" in attempt(server, "extent", **match)[1]
    data = record(pack, tmp_path / "whole.witsrec", ticks(300)).read_bytes()
    file.parent.mkdir()
    file.write_bytes(data[:40])
    assert "cut before its first tick" in attempt(server, "extent", **match)[1]
    with file.open("ab", buffering=0) as growing:
        growing.write(data[40:-2001])
        part = ask(server, "extent", **match)
        wait_for(lambda: "is cut" in ask(server, "status")["matches"][0]["caveat"], "a caveat")
        growing.write(data[-2001:])
    grown = ask(server, "extent", **match)
    assert (part["last"] < 300, grown["last"], grown["run"]) == (True, 300, part["run"])

    held = match | ask(server, "hold", **match)
    record(pack, file, ticks(25))
    assert ask(server, "extent", **held)["standing"] == "superseded"
    assert summary(server, held) == "At 29.9 s, guard 7 carries on with patrol."
    assert summary(server, match) == "At 2.4 s, guard 7 carries on with flee."

    # Copied over it, with each record where the old one was.
    other = json.loads(json.dumps(ticks(25)).replace('"health": 10', '"health": 90'))
    other[-1]["time"] = 2.5
    file.write_bytes(record(pack, tmp_path / "other.witsrec", other).read_bytes())
    assert summary(server, match) == "At 2.5 s, guard 7 carries on with attack."
    file.write_text("{}")
    assert "not a Wits recording" in attempt(server, "extent", **match)[1]
    file.write_bytes(data)
    assert ask(server, "extent", **match)["last"] == 300


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: b"format: 1\n", "this is not a Wits recording"),
        (lambda data: data[:-300] + b"x" * 9 + data[-291:], "damaged at byte"),
        (lambda data: data[:8] + b"\x09" + data[9:], "has format 9"),
    ],
    ids=["foreign", "damaged", "newer"],
)
def test_a_bad_file_is_refused_with_the_cause(wits, pack, tmp_path, spoil, cause):
    file = record(pack, tmp_path / "bad.witsrec", ticks(30))
    file.write_bytes(spoil(file.read_bytes()))
    done = run(wits, "serve", pack, "--open", file, *PORTS)
    assert (done.returncode, f"cannot open {file}: " in done.stderr) == (1, True)
    assert cause in done.stderr


def test_a_recording_of_format_1_opens_beside_another_pack(serve, pack):
    file = ROOT / "tests/samples/format1/match.witsrec"
    server = serve(pack, "--open", file)
    assert "recorded by Wits 0.1.0" in ask(server, "status")["matches"][0]["caveat"]
    moment = ask(server, "moment", match={"name": str(file)})
    assert {"name": "medic", "npc": True} in moment["pack"]["archetypes"]
    assert moment["map"]["total"] > 0
