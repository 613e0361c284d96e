"""Packs and ticks for the tests of the `wits` program."""

import json
import random
import subprocess
from pathlib import Path

from programs import program, run

GUARD_YAML = """\
format: 1
name: guard
scripts: [talk.txt]
facts:
  health: {type: number, range: [0, 100], default: 100}
behaviors:
  flee: {when: health < 50, weight: 2, params: {speed: 3, loud: true, gait: run}}
  patrol: {weight: 0.1}
archetypes:
  guard: {behaviors: [flee, patrol]}
"""

GUARD_SCRIPT = """\
criterion IsHello concept hello required
criterion IsHurt health <50 required
response Greet
{
  print "Halt!"
}
response Groan
{
  print "Aïe…"
}
rule Hello
{
  criteria IsHello
  response Greet
}
rule HelloHurt
{
  criteria IsHello IsHurt
  response Groan
}
"""

GUARD = {"id": 1, "archetype": "guard"}


def guard_pack(folder: Path, yaml: str = GUARD_YAML, script: bytes | None = None) -> Path:
    pack = folder / "guard"
    pack.mkdir()
    (pack / "pack.yaml").write_text(yaml, encoding="utf-8")
    (pack / "talk.txt").write_bytes(script or GUARD_SCRIPT.encode())
    return pack


def as_lines(messages: list[dict]) -> str:
    return "".join(json.dumps(message) + "\n" for message in messages)


def play(ticks: list[dict], *arguments: object) -> str:
    """What `wits run` prints."""
    result = run(program("wits"), "run", *arguments, stdin=as_lines(ticks))
    assert result.returncode == 0, result.stderr
    return result.stdout


def parsed(output: str) -> list[dict]:
    return [json.loads(line) for line in output.splitlines()]


class Brawl:
    """A game for the built-in pack that does a little of everything, mistakes included."""

    PLAYER = 2**63 + 5
    KINDS = ("thug", "soldier", "medic", "boss", "zombie")
    MISTAKES = ({"helth": 1}, {"ammo": "lots"}, {"health": -4}, {"hurt": True}, {"x": {"a": 1}})

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.npcs = list(range(1, 13))

    def first_tick(self) -> dict:
        cast = [
            {"id": id, "archetype": self.KINDS[id % 5], "group": f"squad{id % 2}"}
            for id in self.npcs
        ]
        covers = [{"id": id, "archetype": "cover", "facts": {"x": id * 9}} for id in (90, 91)]
        return {"entities": [{"id": str(self.PLAYER), "archetype": "player"}, *covers, *cast]}

    def facts(self) -> dict:
        draw = self.random
        facts = {
            "health": draw.uniform(1, 100),
            "ammo": draw.choice([0, 30, None]),
            "x": draw.uniform(-1500, 1500),
            "enemy": str(self.PLAYER),
            "sees_enemy": draw.random() < 0.9,
            "cover_in_reach": [90, "91"],
            "mood": draw.choice(["calm", "énervé"]),
        }
        return dict(draw.sample(sorted(facts.items()), 4)) | (
            draw.choice(self.MISTAKES) if draw.random() < 0.03 else {}
        )

    def next_tick(self, number: int, last: dict) -> dict:
        draw = self.random
        entities = [{"id": id, "facts": self.facts()} for id in draw.sample(self.npcs, 8)]
        for spawn in last.get("spawns", []):
            self.npcs.append(int(spawn["id"]))
            entities.append({"id": spawn["id"], "facts": {"alive": True}})
        tick = {
            "time": number / 4,
            "world": {"alarm": number > 30},
            "entities": entities,
            "events": [{"id": draw.choice(self.npcs), "name": "TLK_WOUND", "facts": {"n": 0.1}}],
            "reports": [
                {"id": item["id"], key: item[key], "status": draw.choice(["done", "failed"])}
                for key in ("order", "line")
                for item in last.get(key + "s", [])
                if draw.random() < 0.4
            ],
        }
        if number % 10 == 0:
            tick["spawns"] = [{"id": 100 + number, "arena": "island", "archetype": "soldier"}]
            tick["contexts"] = [{"id": 1, "name": "waves", "value": "++1", "duration": 3}]
        if number % 15 == 0:
            tick["removed"] = [entities[0]["id"]]
            entities[0] |= {"archetype": "thug", "group": "late"}
        return tick


def brawl(seed: int, length: int = 60) -> tuple[list[dict], list[str]]:
    """Drives `wits run` through a pipe. Returns the ticks and the line that answered each."""
    game = Brawl(seed)
    ticks: list[dict] = []
    answers: list[str] = []
    command = [program("wits"), "run", "--seed", str(seed)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        for n in range(length):
            ticks.append(game.next_tick(n, json.loads(answers[-1])) if n else game.first_tick())
            print(json.dumps(ticks[-1]), file=process.stdin, flush=True)
            answers.append(process.stdout.readline())
    return ticks, answers
