"""A match with a past worth looking at, for the tests of the studio's Live view."""

import json
from pathlib import Path

from programs import program, run
from studio import GUARDS

# The dog's state comes of an event, so no facts give it.
PACK = GUARDS.replace(
    "archetypes:\n",
    """\
tactics:
  round: {steps: [{job: sniff, max_time: 1s}, {job: trot, max_time: 1s}]}
brains:
  dog:
    states:
      roam: {tactics: [round], exits: [{when: event('noise'), go: alert}]}
      alert: {behaviors: [attack], job: growl}
archetypes:
  dog: {brain: dog}
""",
)
HZ = 10
# By tick. The guard attacks, flees from 21, patrols from 41, and flees again from 701.
SCRIPT = {
    1: {
        "entities": [
            {"id": 7, "archetype": "guard", "facts": {"enemy": 9}},
            {"id": 8, "archetype": "dog", "facts": {"y": 100}},
            {"id": 9, "archetype": "player", "facts": {"x": 200}},
        ]
    },
    11: {"events": [{"id": 7, "name": "TLK_HELLO"}]},
    21: {"entities": [{"id": 7, "facts": {"health": 10}}]},
    41: {"entities": [{"id": 7, "facts": {"health": 80, "enemy": None}}]},
    61: {"events": [{"id": 8, "name": "noise"}]},
    71: {"entities": [{"id": 8, "facts": {"enemy": 9}}]},
    701: {"entities": [{"id": 7, "facts": {"health": 5}}]},
}


def ticks(last: int, first: int = 1) -> list[dict]:
    return [SCRIPT.get(n, {}) | {"time": (n - 1) / HZ} for n in range(first, last + 1)]


def record(pack: Path, file: Path, played: list[dict]) -> Path:
    lines = "".join(json.dumps(tick) + "\n" for tick in played)
    done = run(program("wits"), "run", pack, "--record", file, stdin=lines)
    assert done.returncode == 0, done.stderr
    return file


def hello(name: str) -> dict:
    return {"hello": {"match": name}}


def play(game, played: list[dict]) -> None:
    game.send(*({"tick": tick} for tick in played))
    for _ in played:
        game.receive()
