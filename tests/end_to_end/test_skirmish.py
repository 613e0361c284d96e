"""The example game plays the riot pack through the SDK."""

import re
import shutil
from xml.etree import ElementTree

import pytest
from programs import ROOT, program, run


def play(server, *arguments):
    return run(program("skirmish"), "--target", server.address, *arguments)


@pytest.mark.parametrize("seed", range(1, 5))
def test_round_is_played_to_its_end_without_a_notice(server, seed):
    result = play(server, "--seed", seed)
    assert (result.returncode, result.stderr) == (0, "")
    story = result.stdout
    assert story.endswith("The island is quiet. The round is over.\n")
    landed = re.findall(r"(\w+ \d+) lands", story)
    assert len(landed) == 21
    assert sorted(re.findall(r"(\w+ \d+) gets in", story)) == sorted(landed)
    for part in ("chooses take_cover", "chooses strafe", ': "', "boss 122 dies"):
        assert part in story


def test_seed_alone_decides_the_story(server):
    first, again, other = (play(server, "--seed", seed).stdout for seed in (7, 7, 8))
    assert first == again != other


def test_embedded_round_is_the_remote_one(server):
    embedded = run(program("skirmish"), "--pack", ROOT / "examples/riot", "--seed", 5)
    assert (embedded.returncode, embedded.stderr) == (0, "")
    assert embedded.stdout == play(server, "--seed", 5).stdout


def test_picture_has_every_path_entry_and_line_as_text(serve, tmp_path):
    pack = shutil.copytree(ROOT / "examples/riot", tmp_path / "riot")
    barks = pack / "scripts/talker/barks.txt"
    barks.write_text(re.sub(r'print "', 'print "<é&> ', barks.read_text()), encoding="utf-8")
    story = play(serve(pack), "--svg", tmp_path / "round.svg").stdout

    svg = ElementTree.parse(tmp_path / "round.svg")

    def titles(kind):
        return [shape[0].text for shape in svg.findall(f".//*[@class='{kind}']")]

    assert len(titles("npc")) == 22
    assert titles("player") == ["player"]
    assert set(titles("entry")) == set(re.findall(r"gets in at (\w+)", story))
    assert titles("line") == re.findall(r': "(<é&> .*)"', story)


def test_unwritable_picture_is_an_error(server, tmp_path):
    result = play(server, "--svg", tmp_path / "missing/round.svg")
    assert result.returncode == 1
    assert "cannot write" in result.stderr


def test_another_pack_is_an_error(serve, tmp_path):
    (tmp_path / "pack.yaml").write_text("format: 1\n")
    result = play(serve(tmp_path))
    assert result.returncode == 1
    assert "needs the pack 'riot'" in result.stderr
    assert "needs the pack 'riot'" in run(program("skirmish"), "--pack", tmp_path).stderr


@pytest.mark.parametrize("arguments", ["--seed", "--seed 1x", "--speed 2"])
def test_wrong_call_prints_the_usage(arguments):
    result = run(program("skirmish"), *arguments.split())
    assert result.returncode == 2
    assert result.stderr.startswith("usage:")
