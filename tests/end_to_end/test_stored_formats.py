"""What users stored with a release still opens, whole. Never regenerate a sample.

tests/samples/clockwork has a pack with every kind of state of format 1, and workshop one with those
that format 2 added. No draw decides in either. Each has the checkpoint of before.jsonl, and
recordings of after.jsonl that start from such a checkpoint. decisions.jsonl is what the release
that saved it answered. tests/samples/format1 is a real match, whose decisions rest on draws and may
change from one version to the next.
"""

import json

import pytest
from programs import ROOT, run
from sample_play import parsed, play

CLOCKWORK = ROOT / "tests/samples/clockwork"
WORKSHOP = ROOT / "tests/samples/workshop"
RIOT = ROOT / "tests/samples/format1"
ADDED_KEYS = {"spawns": ("arena", "archetype", "group"), "lines": ("key",)}


def lines_of(path):
    return parsed(path.read_text(encoding="utf-8"))


def each(pattern):
    paths = sorted([*CLOCKWORK.glob(pattern), *WORKSHOP.glob(pattern)])
    assert paths
    return pytest.mark.parametrize(
        "stored", paths, ids=lambda path: f"{path.parent.name}-{path.stem}"
    )


def as_first_released(answers):
    """Without the keys that answers have gained since."""
    for answer in answers:
        for kind, keys in ADDED_KEYS.items():
            for item in answer.get(kind, []):
                for key in keys:
                    item.pop(key, None)
    return answers


def goes_on_as_it_did(sample, save):
    answers = play(lines_of(sample / "after.jsonl"), sample / "pack", "--load", save)
    expected = lines_of(sample / "decisions.jsonl")
    assert (as_first_released if sample == CLOCKWORK else list)(parsed(answers)) == expected


@each("*.save")
def test_all_of_a_checkpoints_state_survives_also_when_it_is_saved_again(stored, tmp_path):
    goes_on_as_it_did(stored.parent, stored)
    play([], stored.parent / "pack", "--load", stored, "--save", tmp_path / "again")
    goes_on_as_it_did(stored.parent, tmp_path / "again")


@pytest.mark.parametrize("sample", [CLOCKWORK, WORKSHOP], ids=lambda path: path.name)
def test_so_does_all_of_todays_format(sample, tmp_path):
    before = lines_of(sample / "before.jsonl")
    play(before, sample / "pack", "--seed", 7, "--save", tmp_path / "save")
    after = lines_of(sample / "after.jsonl")
    unbroken = parsed(play(before + after, sample / "pack", "--seed", 7))[len(before) :]
    assert parsed(play(after, sample / "pack", "--load", tmp_path / "save")) == unbroken


@each("*.witsrec")
def test_a_recording_in_which_no_draw_decides_replays_with_no_difference(wits, stored):
    report = json.loads(run(wits, "replay", stored, "--json").stdout)
    ticks = len(lines_of(stored.parent / "after.jsonl"))
    assert (report["first"], report["cut"], report["ticks"]) == (None, False, ticks)


def test_a_moment_after_a_stored_keyframe_is_explained_as_it_was_decided(wits):
    """The first 128 ticks of that recording only wait for the keyframe."""
    result = run(wits, "explain", WORKSHOP / "format2.witsrec", "--at", 7, "--id", 3)
    assert "smith 3 is ordered to quench by forge, in step 3 of 3" in result.stdout


@pytest.mark.parametrize("seed", ["riot", "riot_format2", "fight_format2"])
def test_the_checkpoints_that_fuzzing_starts_from_still_load(seed):
    save = ROOT / "tests/fuzz/corpus/checkpoint" / seed
    assert parsed(play([{"time": 100}], ROOT / "examples/riot", "--load", save))[0]["orders"]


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
