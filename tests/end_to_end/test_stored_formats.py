"""What users stored still opens, and still decides the same.

Each folder of tests/samples holds one format version: a pack, a checkpoint of a match on it, and
the recording of the rest of that match, which starts from that checkpoint. Never regenerate one.
"""

import json

import pytest
from programs import ROOT, run
from sample_play import parsed, play

each_sample = pytest.mark.parametrize(
    "sample", sorted((ROOT / "tests/samples").iterdir()), ids=lambda folder: folder.name
)


@each_sample
def test_the_recording_replays_with_no_difference(wits, sample):
    for pack in ([], ["--pack", sample / "pack"]):
        report = json.loads(run(wits, "replay", sample / "match.witsrec", "--json", *pack).stdout)
        assert (report["first"], report["cut"]) == (None, False)
        assert report["ticks"] > 0 and report["options"] and report["rules"]


@each_sample
def test_the_checkpoint_goes_on_as_it_did(sample):
    ticks = parsed((sample / "ticks.jsonl").read_text(encoding="utf-8"))
    decisions = parsed(play(ticks, sample / "pack", "--load", sample / "match.save"))
    assert decisions == parsed((sample / "decisions.jsonl").read_text(encoding="utf-8"))
