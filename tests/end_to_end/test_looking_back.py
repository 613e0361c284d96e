"""`wits run --record`, `wits explain RECORDING` and `wits replay --ticks`."""

import json

import pytest
import wire
from programs import ROOT, program, run, wait_for
from sample_play import GUARD, GUARD_YAML, as_lines, brawl, guard_pack, parsed, play

SEED = 3


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    """A recording that is long enough for two keyframes, its ticks, and their answers."""
    file = tmp_path_factory.mktemp("looking back") / "mêlée.witsrec"
    ticks, _ = brawl(SEED, 300)
    return file, ticks, play(ticks, "--seed", SEED, "--record", file)


def explain(*arguments, ticks=()):
    result = run(program("wits"), "explain", *arguments, stdin=as_lines(ticks))
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_recording_changes_no_decision_and_replays_the_same(wits, match):
    file, ticks, answers = match
    assert play(ticks, "--seed", SEED) == answers
    result = run(wits, "replay", file, "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, result.stderr, report["ticks"]) == (0, "", 300)
    assert report["engine"] in run(wits, "--version").stdout.split()


@pytest.mark.parametrize("count", [1, 2, 127, 128, 129, 130, 257, 300])
def test_any_moment_is_explained_as_the_ticks_up_to_it_would_be(match, count):
    file, ticks, _ = match
    asked = ("--id", 3, "--why-not", "reload", "--json")
    expected = explain("--seed", SEED, *asked, ticks=ticks[:count])
    time = ticks[count - 1].get("time", 0)
    assert explain(file, "--at", time, *asked) == expected
    assert explain(file, "--at", time + 0.24, *asked) == expected
    assert explain(file, "--tick", count, *asked) == expected


def test_a_moment_may_be_written_in_minutes_and_is_the_end_by_default(match):
    file, *_ = match
    at = {time: explain(file, "--id", 3, "--at", time) for time in ("62.5", "62.5s", "1:02.5")}
    assert {text[:10] for text in at.values()} == {"At 62.5 s,"}
    assert explain(file, "--id", 3) == explain(file, "--id", 3, "--at", 1e9)
    assert explain(file, "--id", 3).startswith("At 74.75 s,")


def test_time_is_the_sessions_across_a_change_of_map_and_forgives_rounding(tmp_path):
    file = tmp_path / "match"
    ticks = [{"entities": [GUARD]}, {"time": 0.1 + 0.2}, {"time": 9}, {"time": 0}, {"time": 2}]
    play(ticks, guard_pack(tmp_path), "--record", file)
    for asked, time in ((0.3, 0.3), (2, 0.3), (10, 9), (11, 11)):
        found = json.loads(explain(file, "--id", 1, "--at", asked, "--json"))
        assert found["time"] == pytest.approx(time)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--id", 3, "--at", -1], 1, "its first tick is at 0 s"),
        (["--id", 3, "--tick", 301], 1, "there is no tick 301"),
        (["--id", 110, "--at", 1], 1, "at 1 s there is no entity 110"),
        (["--id", 3, "--at", 1, "--why-not", "relod"], 1, "reload"),
        (["--id", 3, "--at", "1,5"], 2, "such as 185.5"),
        (["--id", 3, "--at", "1:75"], 2, "such as 185.5"),
        (["--id", 3, "--at", "nan"], 2, "such as 185.5"),
        (["--id", 3, "--seed", 4], 2, "drop --seed"),
    ],
)
def test_a_question_with_no_answer_says_why(wits, match, arguments, status, message):
    result = run(wits, "explain", match[0], *arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


def test_its_ticks_play_the_match_again(wits, match):
    file, _, answers = match
    result = run(wits, "replay", file, "--ticks")
    assert f"--seed {SEED}" in result.stderr
    assert run(wits, "run", "--seed", SEED, stdin=result.stdout).stdout == answers


def test_packed_ticks_are_printed_by_name(wits, serve, tmp_path):
    pack = guard_pack(tmp_path)
    server = serve(pack, "--record", tmp_path / "out")
    columns = [
        {"key": 0, "numbers": [10.1, "Infinity"]},
        {"key": 1, "rows": [1], "symbols": [2]},
        {"key": 3, "entities": [2**63, 0]},
    ]
    packed = {"names": ["épuisé", "friend"], "ids": [1, 2], "columns": columns}
    with wire.Stream(server.address, {"hello": {"names": ["health", "mood"]}}) as stream:
        answer = stream.decide({"entities": [GUARD, GUARD | {"id": 2}], **packed})
    [tick] = parsed(run(wits, "replay", *(tmp_path / "out").iterdir(), "--ticks").stdout)
    assert tick["entities"][-1]["facts"] == {"health": {}, "mood": "épuisé", "friend": "0"}
    assert wire.as_replies(parsed(play([tick], pack)))[0]["orders"] == answer["orders"]


def test_a_moment_is_explained_by_the_pack_of_that_time(serve, tmp_path):
    pack = guard_pack(tmp_path)
    server = serve(pack, "--record", tmp_path / "out")
    with wire.Stream(server.address, {"hello": {}}) as stream:
        for time in range(200):
            if time == 100:
                (pack / "pack.yaml").write_text(GUARD_YAML.replace("< 50", "< 75"))
                wait_for(lambda: "pack reloaded" in server.output(), "the reload")
            stream.decide({"time": time, "entities": [GUARD]})
    [file] = (tmp_path / "out").iterdir()
    for time, limit in ((99, 50), (100, 75), (199, 75)):
        assert f"when health < {limit}" in explain(file, "--id", 1, "--at", time)


def test_a_recording_of_format_1_is_explained_and_printed(wits):
    sample = ROOT / "tests/samples/clockwork"
    file = sample / "format1.witsrec"
    ticks = parsed(run(wits, "replay", file, "--ticks").stdout)
    start = (sample / "pack", "--load", sample / "format1.save")
    assert play(ticks, *start) == play(parsed((sample / "after.jsonl").read_text()), *start)
    result = run(wits, "explain", file, "--at", 7.5, "--id", 12)
    assert result.stdout == explain(*start, "--id", 12, ticks=ticks[:3])
    assert "recorded by Wits 0.1.0" in result.stderr


def test_a_cut_recording_is_explained_up_to_its_last_whole_tick(wits, match, tmp_path):
    (tmp_path / "cut").write_bytes(match[0].read_bytes()[:-3])
    result = run(wits, "explain", tmp_path / "cut", "--id", 3)
    assert result.stdout.startswith("At 74.5 s,")
    assert "is cut" in result.stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data[:-9000] + b"?" * 9 + data[-8991:], "damaged at byte"),
        (lambda data: data.replace(b"\n", b"\r\n"), "line ends were changed"),
        (lambda data: b"WITS\2\0\0\0" + data, "a saved session"),
        (lambda data: b'{"time": 1}\n', "`wits run --record FILE` makes one"),
        (lambda data: data[:10], "cut before its first tick"),
    ],
)
@pytest.mark.parametrize("command", [["explain", "--at", 1, "--id", 3], ["replay", "--ticks"]])
def test_a_bad_file_is_named_with_its_fault(wits, match, tmp_path, command, change, message):
    (tmp_path / "bad").write_bytes(change(match[0].read_bytes()))
    result = run(wits, *command, tmp_path / "bad")
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr and str(tmp_path / "bad") in result.stderr


def test_recording_replaces_a_recording_but_no_other_file(wits, tmp_path):
    file = tmp_path / "file"
    play([{}, {}], "--record", file)
    play([{}], "--record", file)
    assert run(wits, "replay", file).stdout.startswith("1 tick replayed")
    file.write_text("A day's work")
    result = run(wits, "run", "--record", file, stdin="{}\n")
    assert (result.returncode, file.read_text()) == (1, "A day's work")
    assert "is not a recording" in result.stderr


@pytest.mark.parametrize(
    ("path", "message"), [("/dev/full", "No space left"), ("/no/such/folder", "No such file")]
)
def test_a_file_that_cannot_be_written_is_an_error(wits, path, message):
    result = run(wits, "run", "--record", path, stdin="{}\n")
    assert result.returncode == 1
    assert f"cannot record to {path}: {message}" in result.stderr
