"""A pack whose lines are in a sheet, and ways to read and hear them."""

import csv
import json
from pathlib import Path

from programs import program, run

PACK = """\
format: 1
sheets: [barks.csv, fr.csv]
scripts: [talk.txt]
speech: {line_time: 5s}
facts: {ammo: number, weapon: symbol}
archetypes: {guard: {}}
concepts: {frag: {priority: 1}}
"""
BARKS = """\
Barks of the guards
key;concept;when;text;seconds;note;Actor
reload;reload;ammo == 0;Reloading my {weapon}!;1,5;out of breath;Al
frag;frag;;Grenade!;;;Bo
;idle;;Quiet night.;;;Al
"""
FRENCH = "key,text,text:fr,audio:fr\nreload,Reloading my {weapon}!,Mon {weapon} !,fr/r.ogg\n"
SCRIPT = """\
response Pain scene "ouch.vcd" // That\x92s gonna leave a mark
rule Hurt
{
    concept hurt required
    response Pain
}
"""


def write_sheets(folder: Path) -> Path:
    for name, text in {"pack.yaml": PACK, "barks.csv": BARKS, "fr.csv": FRENCH}.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "talk.txt").write_bytes(SCRIPT.encode("latin-1"))
    return folder


def tick(*concepts: str, time: float = 0) -> dict:
    guard = {"id": 1, "archetype": "guard", "facts": {"weapon": "Bow"}}
    return {"time": time, "entities": [guard], "events": [{"id": 1, "name": c} for c in concepts]}


def lines_of(ticks: list[dict], *arguments: object) -> list[dict]:
    done = run(program("wits"), "run", *arguments, stdin="\n".join(map(json.dumps, ticks)))
    assert done.returncode == 0, done.stderr
    return [line for each in done.stdout.splitlines() for line in json.loads(each).get("lines", [])]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


# What a spreadsheet would work out, rewrite or split.
AWKWARD = ["=1+1", "+5 health", "-Hi.", "@home", "'=x", "'Tis", "007", "1/2", "true", "50%", "3.10"]
AWKWARD += ['Say "when"; go,\nnow', "日本語"]


def export_awkward(folder: Path) -> Path:
    """Exports a pack whose lines, and their French, are AWKWARD. Its `sheets` are [fr.csv]."""
    lines = [{"text": text, "text:fr": text} for text in AWKWARD]
    rules = {"r": {"concept": "c", "sequential": True, "lines": lines}}
    pack = {"format": 1, "speech": {"line_time": 0}, "archetypes": {"guard": {}}, "rules": rules}
    (folder / "pack.yaml").write_text(json.dumps(pack))
    done = run(program("wits"), "lines", "export", folder, "--out", folder / "fr.csv")
    assert done.returncode == 0, done.stderr
    rules["r"]["lines"] = AWKWARD
    (folder / "pack.yaml").write_text(json.dumps(pack | {"sheets": ["fr.csv"]}))
    return folder / "fr.csv"


def assert_awkward_came_back(folder: Path) -> None:
    checked = run(program("wits"), "check", folder, "--strict")
    assert checked.returncode == 0, checked.stdout
    heard = lines_of([tick("c", time=i) for i in range(len(AWKWARD))], folder, "--language", "fr")
    assert [line["text"] for line in heard] == AWKWARD
