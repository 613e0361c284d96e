"""What users stored with a release still opens, whole. Never regenerate a sample.

tests/samples/clockwork has a pack with every kind of state, in which no draw decides. For each
released format it has the checkpoint of before.jsonl, and a recording of after.jsonl from there;
decisions.jsonl is what the first release answered. tests/samples/format1 is a real match, whose
decisions rest on draws and may change from one version to the next.
"""

import json

import pytest
from programs import ROOT, run
from sample_play import parsed, play

CLOCKWORK = ROOT / "tests/samples/clockwork"
RIOT = ROOT / "tests/samples/format1"
ADDED_KEYS = {"spawns": ("arena", "archetype", "group"), "lines": ("key",)}


def lines_of(path):
    return parsed(path.read_text(encoding="utf-8"))


def each(pattern):
    paths = sorted(CLOCKWORK.glob(pattern))
    assert paths
    return pytest.mark.parametrize("stored", paths, ids=lambda path: path.stem)


def as_first_released(answers):
    """Without the keys that answers have gained since."""
    for answer in answers:
        for kind, keys in ADDED_KEYS.items():
            for item in answer.get(kind, []):
                for key in keys:
                    item.pop(key, None)
    return answers


def goes_on_as_it_did(save):
    answers = play(lines_of(CLOCKWORK / "after.jsonl"), CLOCKWORK / "pack", "--load", save)
    assert as_first_released(parsed(answers)) == lines_of(CLOCKWORK / "decisions.jsonl")


@each("*.save")
def test_all_of_a_checkpoints_state_survives_also_when_it_is_saved_again(stored, tmp_path):
    goes_on_as_it_did(stored)
    play([], CLOCKWORK / "pack", "--load", stored, "--save", tmp_path / "again")
    goes_on_as_it_did(tmp_path / "again")


def test_so_does_all_of_todays_format(tmp_path):
    before = lines_of(CLOCKWORK / "before.jsonl")
    play(before, CLOCKWORK / "pack", "--seed", 7, "--save", tmp_path / "save")
    after = lines_of(CLOCKWORK / "after.jsonl")
    unbroken = parsed(play(before + after, CLOCKWORK / "pack", "--seed", 7))[len(before) :]
    assert parsed(play(after, CLOCKWORK / "pack", "--load", tmp_path / "save")) == unbroken


@each("*.witsrec")
def test_a_recording_in_which_no_draw_decides_replays_with_no_difference(wits, stored):
    report = json.loads(run(wits, "replay", stored, "--json").stdout)
    assert (report["first"], report["cut"], report["ticks"]) == (None, False, 8)


def test_a_real_matchs_recording_replays_to_its_end(wits):
    for pack in ([], ["--pack", RIOT / "pack"]):
        report = json.loads(run(wits, "replay", RIOT / "match.witsrec", "--json", *pack).stdout)
        assert (report["cut"], report["ticks"]) == (False, len(lines_of(RIOT / "ticks.jsonl")))
        assert report["options"] and report["rules"]


def test_a_real_matchs_checkpoint_loads_with_nothing_left_behind():
    ticks, then = lines_of(RIOT / "ticks.jsonl"), lines_of(RIOT / "decisions.jsonl")
    now = parsed(play(ticks[:1], RIOT / "pack", "--load", RIOT / "match.save"))[0]
    for key in ("time", "revision", "notices"):
        assert now.get(key) == then[0].get(key)
    assert {order["id"] for order in now["orders"]} == {order["id"] for order in then[0]["orders"]}
