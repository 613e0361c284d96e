"""The heist example: its pack makes a believable match of a game that decides nothing."""

import functools
import math
import re
import shutil
from xml.etree import ElementTree

import pytest
from programs import ROOT, program, run

PACK = ROOT / "examples/heist"
MATCHES = [(difficulty, seed) for difficulty in ("normal", "hard") for seed in (1, 2, 3)]
every_match = pytest.mark.parametrize(("difficulty", "seed"), MATCHES)


@functools.cache
def play(difficulty, seed):
    result = run(program("heist"), "--pack", PACK, "--difficulty", difficulty, "--seed", seed)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def told(story, pattern):
    """The time and the groups of each sentence that starts with `pattern`."""
    found = re.finditer(rf"^ *([\d.]+)  {pattern}", story, re.MULTILINE)
    return [(float(match[1]), *match.groups()[1:]) for match in found]


def places(story, pattern):
    """The time and the place of each such sentence."""
    found = told(story, rf"{pattern} at (-?\d+),(-?\d+)")
    return [(time, (int(x), int(y))) for time, x, y in found]


def test_pack_is_clean_and_its_scenarios_pass():
    for command in (("check", "--strict"), ("test",)):
        result = run(program("wits"), *command, PACK)
        assert result.returncode == 0, result.stdout + result.stderr


@every_match
def test_match_has_each_turn_of_the_plot_in_order(difficulty, seed):
    story = play(difficulty, seed)
    plot = [
        r"\w+ \(walk_route\): walk",
        "A coin lands",
        r"\w+ \(check_noise\): walk",
        r"\w+ sees the thief",
        r"\w+ \(pin_down\): suppress",
        r"\w+ \(flank\): shoot",
        "The thief drops smoke",
        r"\w+ \(chase\): run",
        r"Officer1 arrives",
        r"Officer\d+ \(comb\): look_around",
        "The thief (?:escapes|gives himself up)",
    ]
    times = [told(story, turn)[0][0] for turn in plot]
    assert times == sorted(times)


@every_match
def test_one_guard_checks_the_coin_and_goes_back_to_its_route(difficulty, seed):
    story = play(difficulty, seed)
    [(_, coin)] = places(story, "A coin lands")
    [(went, who)] = told(story, rf"(\w+) \(check_noise\): walk at {coin[0]},{coin[1]}")
    later = [option for time, option in told(story, rf"{who} \((\w+)\)") if time > went]
    assert later[:2] == ["check_noise", "walk_route"]


@every_match
def test_guards_search_only_around_places_where_the_thief_was_seen(difficulty, seed):
    story = play(difficulty, seed)
    sightings = places(story, r"\w+ (?:sees|loses) the thief")
    searched = places(story, r"\w+ \(search\): (?:walk|run)")
    reach = 15 + 2  # The pack's search_range, and the story's rounding.
    assert len({place for _, place in searched}) >= 8
    for time, place in searched:
        assert any(seen <= time and math.dist(place, at) < reach for seen, at in sightings)


@every_match
def test_no_guard_is_told_to_fire_at_a_thief_it_cannot_see(difficulty, seed):
    watchers = set()
    pattern = r"(\w+) (?:\(\w+\): )?(sees|loses|shoot|suppress)"
    for _, who, what in told(play(difficulty, seed), pattern):
        if what == "sees":
            watchers.add(who)
        elif what == "loses":
            watchers.remove(who)
        else:
            assert who in watchers


@every_match
def test_bell_is_rung_once_and_the_first_wave_waits_for_a_lull(difficulty, seed):
    story = play(difficulty, seed)
    [(rung,)] = told(story, "The bell rings")
    arrivals = told(story, r"Officer\d+ arrives with (\S+)")
    came, wave = arrivals[0]
    lost = max(time for (time,) in told(story, r"\w+ loses the thief") if time < came)
    size, quiet = {"normal": (2, 20 + 10), "hard": (4, 30 + 3)}[difficulty]
    assert rung < came
    assert came - lost == pytest.approx(quiet, abs=1)
    assert [group for _, group in arrivals].count(wave) == size


def test_remote_match_is_the_embedded_one(serve):
    remote = run(program("heist"), "--server", serve(PACK).address, "--seed", 2)
    assert remote.stdout == play("normal", 2) != play("normal", 1)


def test_in_french_only_the_words_differ():
    french = run(program("heist"), "--pack", PACK, "--language", "fr").stdout
    english = play("normal", 1)
    assert re.sub(r'says ".*"', "", french) == re.sub(r'says ".*"', "", english)
    assert not set(re.findall(r'says ".*"', french)) & set(re.findall(r'says ".*"', english))


def test_picture_shows_every_line_as_text(tmp_path):
    pack = shutil.copytree(PACK, tmp_path / "heist")
    lines = pack / "barks.csv"
    lines.write_text(re.sub(r'(_\d,\w+,"?)', r"\1<é&> ", lines.read_text()), encoding="utf-8")
    story = run(program("heist"), "--pack", pack, "--svg", tmp_path / "match.svg").stdout
    drawn = ElementTree.parse(tmp_path / "match.svg").findall(".//*[@class='line']")
    assert "<é&>" in story
    assert [text.text for text in drawn] == re.findall(r'says (".*")', story)


def test_unknown_difficulty_prints_the_usage():
    result = run(program("heist"), "--difficulty", "easy")
    assert result.returncode == 2
    assert result.stderr.startswith("usage:")
