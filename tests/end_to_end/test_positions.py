"""Positions, places and the pack's own spawns, from the engine to a game and back."""

import json

import pytest
import wire
from programs import run
from sample_play import as_lines, parsed, play

PACK = """\
format: 1
world: {exit: position, alarm: bool}
facts:
  home: position
  route: entities
  post: {type: entity, memory: true}
  heard: {type: position, memory: true}
  far: {is: home.distance}
arenas:
  yard:
    zones:
      woods: {spawn_points: [oak], entry_points: [wall]}
    entry_points:
      wall: {at: [0, 900, 0], animation: vault}
behaviors:
  errand:
    steps:
      - {job: fetch, target: home, params: {then: {is: world.exit}}}
      - {job: rest}
  beat: {targets: "next(route, post)"}
brains:
  listener:
    states:
      calm: {exits: [{when: event('noise'), go: look, set: {heard: event.at}}]}
      look: {job: look, target: heard}
  director:
    states:
      calm:
        exits:
          - when: world.alarm
            go: busy
            spawn: {arena: yard, archetype: cat, count: 2, group: cats}
      busy: {}
archetypes:
  cook: {behaviors: [errand]}
  guard: {behaviors: [beat]}
  dog: {brain: listener}
  director: {brain: director}
  cat: {}
"""
PLACES = [[1, 2, 3], [0.1, -250.75, 1e6], [0, 0, 0]]


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "pack/tests").mkdir(parents=True)
    (tmp_path / "pack/pack.yaml").write_text(PACK)
    return tmp_path / "pack"


def ticks_with(place):
    cook = {"id": 1, "archetype": "cook", "facts": {"home": place}}
    return [
        {"world": {"exit": place}, "entities": [cook, {"id": 2, "archetype": "dog"}]},
        {"time": 1, "events": [{"id": 2, "name": "noise", "facts": {"at": place}}]},
    ]


@pytest.mark.parametrize("place", PLACES)
def test_a_position_comes_back_as_it_was_sent_by_every_way(pack, serve, place):
    ticks, server = ticks_with(place), serve(pack)
    printed = play(ticks, pack)
    first, second = answers = parsed(printed)
    for order in (first["orders"][0], second["orders"][0]):
        assert (order["at"], order.get("target")) == (place, None)
    assert first["orders"][0]["params"] == {"then": place}
    assert play(ticks, "--remote", server.address) == printed
    with wire.Stream(server.address, {"hello": {}}) as stream:
        assert [stream.decide(tick) for tick in wire.packed(ticks)] == wire.as_replies(answers)


@pytest.mark.parametrize("wrong", [[1.5, 2], [1, 2, 3, 4], [1e39, 0, 0], [0.5, "1", 2], "home"])
def test_what_is_no_position_is_a_notice(pack, wrong):
    tick = {"entities": [{"id": 1, "archetype": "cook", "facts": {"home": wrong}}]}
    [notice] = parsed(play([tick], pack))[0]["notices"]
    assert "'home'" in notice["message"]


def test_a_list_of_three_entities_keeps_its_order(pack, serve):
    posts = [{"id": n, "archetype": "cat"} for n in (2, 3, 4)]
    tick = {"entities": [{"id": 1, "archetype": "guard", "facts": {"route": [4, 2, 3]}}, *posts]}
    for where in ([pack], ["--remote", serve(pack).address]):
        assert parsed(play([tick], *where))[0]["orders"][0]["target"] == "4"


def test_a_spawn_says_what_was_requested_and_by_whom(pack, serve):
    request = {"id": "9", "arena": "yard", "archetype": "dog", "group": "hounds"}
    first = {"entities": [{"id": 1, "archetype": "director"}], "spawns": [request]}
    ticks = [first, *({"time": n, "world": {"alarm": True}} for n in range(1, 9))]
    printed = play(ticks, pack)
    games, *packs = [spawn for answer in parsed(printed) for spawn in answer.get("spawns", [])]
    assert games == request | {"zone": "woods", "point": "oak"}
    assert [(s["arena"], s["archetype"], s["group"]) for s in packs] == [
        ("yard", "cat", "cats")
    ] * 2
    assert min(int(spawn["id"]) for spawn in packs) >= 2**52
    assert play(ticks, "--remote", serve(pack).address) == printed


def test_an_explanation_has_the_place(wits, pack):
    ticks = as_lines(ticks_with([0.1, 2, 3]))
    order = json.loads(run(wits, "explain", pack, "--id", 2, "--json", stdin=ticks).stdout)["order"]
    assert order["at"] == [0.1, 2, 3]


def test_a_replay_sees_an_edit_that_only_moves_a_place(wits, pack, serve, tmp_path):
    server = serve(pack, "--record", tmp_path / "out")
    play(ticks_with([1, 2, 3]), "--remote", server.address)
    [recording] = (tmp_path / "out").iterdir()
    assert run(wits, "replay", recording).returncode == 0
    (pack / "pack.yaml").write_text(PACK.replace("target: home", "target: 'position(4, 5, 6)'"))
    first = json.loads(run(wits, "replay", recording, "--pack", pack, "--json").stdout)["first"]
    assert "at [1, 2, 3]" in first["recorded"] and "at [4, 5, 6]" in first["replayed"]


def test_an_answer_that_was_heard_stands_with_its_place(pack):
    ticks = [ticks_with([1, 2, 3])[0], {"time": 1}]
    heard = parsed(play(ticks, pack))[0]
    assert "orders" not in parsed(play([ticks[0] | {"heard": heard}, ticks[1]], pack))[1]
    heard["orders"][0]["at"] = [7, 7, 7]
    [order] = parsed(play([ticks[0] | {"heard": heard}, ticks[1]], pack))[1]["orders"]
    assert order["at"] == [1, 2, 3]


SCENARIO = """\
scenarios:
  a case:
    steps:
      - world: {exit: [7, 8, 9]}
        entities:
          cook: {archetype: cook, facts: {home: [30, -40, 0]}}
          dog: {archetype: dog}
          pup: {archetype: dog}
          boss: {archetype: director}
      - world: {alarm: true}
        events: {who: dog, name: noise, facts: {at: [1, 2, 0.5]}}
        wait: 8s
        expect: {%s}
"""


@pytest.fixture
def expect(wits, pack):
    def expect(keys):
        (pack / "tests/case.yaml").write_text(SCENARIO % keys)
        return run(wits, "test", pack)

    return expect


@pytest.mark.parametrize(
    "keys",
    [
        "who: cook, job: fetch, at: [30, -40.005, 0], target: none, params: {then: [7, 8, 9]}",
        "who: cook, at: [33, -44, 0], within: 5",
        "who: cook, at: [none, [0, 0, 0], [30, -40, 0]]",
        "who: pup, at: none, facts: {heard: unknown, home: null}",
        "who: dog, at: [1, 2, 0.5], facts: {heard: [1, 2, 0.5]}",
        "who: cook, facts: {far: 50}, world: {exit: [7, 8, 9]}",
        "spawns: {arena: yard, archetype: cat, group: cats, count: 2}",
        "spawns: [{archetype: cat}, {archetype: dog, count: 0}]",
    ],
)
def test_a_scenario_can_expect_places_and_spawns(expect, keys):
    result = expect(keys)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("who: cook, at: [30, -40, 0.1]", "expected at [30, -40, 0.1]; got at [30, -40, 0]"),
        ("who: cook, at: [33, -44, 0], within: 4.9", "within 4.9; got at [30, -40, 0]"),
        ("who: cook, at: none", "expected at none; got at [30, -40, 0]"),
        ("who: pup, at: [0, 0, 0]", "got at none"),
        ("who: pup, facts: {heard: [0, 0, 0]}", "got heard unknown"),
        ("who: cook, job: rest", "expected job rest; got job fetch"),
        ("spawns: {archetype: cat, count: 3}", "expected 3 spawns of cat; got 2 spawns of cat"),
        ("spawns: {group: dogs}", "expected a spawn for the group dogs; got 0 spawns"),
        ("who: cook, job: fech", "unknown job 'fech'; did you mean 'fetch'?"),
        ("who: cook, facts: {home: 3}", "must be a position"),
        ("spawns: {arena: yrad}", "did you mean 'yard'?"),
    ],
)
def test_a_scenario_says_what_it_found_instead(expect, keys, message):
    result = expect(keys)
    assert result.returncode == 1
    assert "case.yaml:13:" in result.stdout + result.stderr
    assert message in result.stdout + result.stderr
