"""Awkward moments of a match get the right answer from the command, a server and the SDK alike."""

import pytest
from sample_play import guard_pack, parsed, play
from test_sdk_back_ends import decide, in_version_1

PACK = """\
format: 1
world: {arrests: {type: number, memory: true}}
facts: {suspect: entity, last_seen: {type: number, memory: true, default: 7}}
behaviors:
  shelter: {targets: {archetype: roof}, considerations: [{input: -target.x, range: [-9, 0]}]}
brains:
  warden:
    states:
      rounds:
        job: walk
        done: {go: rounds, set: {world.arrests: world.arrests + 1, last_seen: suspect.x}}
        exits: [{when: event('cry') and event.volume > 5, go: answer}]
      answer:
        job: run
        target: event.who
        params: {arrests: {is: world.arrests}, last_seen: {is: last_seen}}
        exits: [{when: state_time > 2s, go: rounds}]
arenas:
  gaol:
    zones: {cells: {spawn_points: [north, south], entry_points: door}}
    entry_points: {door: {at: [0, 0]}}
rules:
  hail: {concept: hail, lines: Who goes there?, then: {who: any, lines: A friend.}}
archetypes: {warden: {brain: warden}, tramp: {behaviors: shelter}, roof: {}, porch: {extends: roof}}
"""


def cry(id, volume, who):
    return {"id": id, "name": "cry", "facts": {"volume": volume, "who": who}}


def jobs(answer):
    return [(order["id"], order.get("job"), order.get("target")) for order in answer["orders"]]


@pytest.fixture
def answers(tmp_path, serve):
    """`answers(ticks)` is what `wits run` says, once every other way has said the same."""
    pack = guard_pack(tmp_path, PACK)
    address = serve(pack).address

    def ask(ticks):
        printed = play(ticks, pack)
        assert play(ticks, "--remote", address) == printed
        for where in ({"pack": pack}, {"remote": {"address": address}}):
            assert decide(ticks, where) == in_version_1(printed)
        return [{"orders": [], "lines": []} | answer for answer in parsed(printed)]

    return ask


def test_cries_at_the_end_of_a_round_are_answered_across_a_map_change(answers):
    wardens = [{"id": id, "archetype": "warden"} for id in (1, 2)]
    roofs = [{"id": id, "archetype": "roof"} for id in (8, 9)]
    done = [{"id": id, "order": id, "status": "done"} for id in (1, 2)]
    _, cried, changed, soon, later = answers(
        [
            {"time": 500, "entities": wardens + roofs},
            {"time": 501, "reports": done, "events": [cry(1, 2, 8), cry(1, 8, 9), cry(1, 9, 8)]},
            {"time": 0},
            {"time": 1.5},
            {"time": 2.5},
        ]
    )
    assert jobs(cried) == [("1", "run", "9"), ("2", "walk", None)]
    assert cried["orders"][0]["params"] == {"arrests": 2, "last_seen": 7}
    assert (jobs(changed), len(changed["notices"]), jobs(soon)) == ([], 1, [])
    assert jobs(later) == [("1", "walk", None)]


def test_a_tramp_tries_another_roof_and_a_wave_spreads_out(answers):
    cast = [
        {"id": 1, "archetype": "tramp"},
        {"id": 8, "archetype": "roof", "facts": {"x": 1}},
        {"id": 9, "archetype": "porch", "facts": {"x": 2}},
    ]
    wave = [{"id": id, "arena": "gaol", "archetype": "roof"} for id in (20, 21)]
    first, second = answers(
        [
            {"time": 1, "entities": cast, "spawns": wave},
            {"time": 2, "reports": [{"id": 1, "order": 1, "status": "failed"}]},
        ]
    )
    assert (jobs(first), jobs(second)) == ([("1", "shelter", "8")], [("1", "shelter", "9")])
    assert {spawn["point"] for spawn in first["spawns"]} == {"north", "south"}


def test_a_reply_waits_for_the_end_of_its_question(answers):
    cast = [{"id": id, "archetype": "roof"} for id in (1, 2)]
    ticks = [{"time": 1, "entities": cast, "events": [{"id": 1, "name": "hail"}]}]
    said = answers(ticks + [{"time": time} for time in (1.1, 2.5, 3)])
    assert [len(answer["lines"]) for answer in said] == [1, 0, 0, 1]
