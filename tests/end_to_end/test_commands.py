"""`wits check`, `match` and `run`, as a designer or a script calls them."""

import json
import math
import os
import re
import subprocess

import pytest
from programs import run
from sample_play import GUARD, GUARD_YAML, as_lines, guard_pack, parsed, play

TICKS = [
    {"time": 1, "entities": [GUARD]},
    {
        "time": 2,
        "entities": [{"id": 1, "facts": {"health": 10}}],
        "events": [{"id": 1, "name": "hello"}],
    },
]


@pytest.fixture
def pack(tmp_path):
    return guard_pack(tmp_path)


@pytest.mark.parametrize(
    "call",
    [
        "",
        "dance",
        "check",
        "match",
        "run --sead 1",
        "run --seed -1",
        "run --seed 18446744073709551616",
        "run --max-entities 0",
        "run --remote nowhere",
        "run pack --remote 127.0.0.1:1",
        "run --remote 127.0.0.1:1 --max-keys 5",
        "serve --listen 127.0.0.1:70000",
        "serve --admin 8080",
        "serve --hello-timeout soon",
        "serve --hello-timeout 0",
        "serve --drain-seconds -1",
    ],
)
def test_a_wrong_call_exits_with_2(wits, call):
    result = run(wits, *call.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr


@pytest.mark.parametrize("call", ["--help", "--version", "serve --help", "run --help"])
def test_help_is_a_result(wits, call):
    result = run(wits, *call.split())
    assert (result.returncode, result.stderr) == (0, "")
    assert "wits" in result.stdout


@pytest.mark.parametrize("command", ["check", "match", "run", "serve"])
def test_a_missing_pack_exits_with_1_and_is_named(wits, tmp_path, command):
    result = run(wits, command, tmp_path / "absent")
    assert result.returncode == 1
    assert "absent" in result.stdout + result.stderr


def test_check_counts_what_a_good_pack_has(wits, pack):
    result = run(wits, "check", pack, "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["diagnostics"]) == (0, [])
    assert (report["counts"]["rules"], report["counts"]["behaviors"]) == (2, 2)


def test_check_locates_every_mistake(wits, tmp_path):
    guard_pack(tmp_path, GUARD_YAML.replace("health <", "helth <").replace("patrol]", "patrl]"))
    text = run(wits, "check", "guard", cwd=tmp_path)
    assert text.returncode == 1
    first, second = text.stdout.splitlines()
    assert re.match(r"guard/pack.yaml:7:\d+: error: .*'helth'.*'health'", first)
    assert re.match(r"guard/pack.yaml:10:\d+: error: .*'patrl'.*'patrol'", second)

    report = run(wits, "check", "guard", "--json", cwd=tmp_path)
    assert report.returncode == 1
    places = [(d["file"], d["line"], d["level"]) for d in json.loads(report.stdout)["diagnostics"]]
    assert places == [("pack.yaml", 7, "error"), ("pack.yaml", 10, "error")]

    refused = run(wits, "run", "guard", cwd=tmp_path)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert first in refused.stderr


def test_match_prints_a_score_and_rules_even_when_there_are_none(wits, pack):
    queries = [{"concept": "hello", "health": 80}, {"CONCEPT": "Hello", "health": "10"}, {}]
    result = run(wits, "match", pack, stdin=as_lines([{"facts": facts} for facts in queries]))
    assert result.stdout.splitlines() == [
        '{"score":5,"rules":["Hello"]}',
        '{"score":6,"rules":["HelloHurt"]}',
        '{"score":0,"rules":[]}',
    ]


def test_run_prints_protobuf_json_with_sorted_params(pack):
    _, second = play(TICKS, pack).splitlines()
    assert re.fullmatch(
        r'\{"time":2,"revision":"\w+","orders":\[\{"id":"1","order":\d+,"option":"flee",'
        r'"job":"flee","score":2,"params":\{"gait":"run","loud":true,"speed":3\}\}\],'
        r'"lines":\[\{"id":"1","line":\d+,"concept":"hello","rule":"HelloHurt",'
        r'"type":"print","text":"Aïe…","key":"\w+"\}\]\}',
        second,
    )


# Where protobuf words the cause, old and new versions differ.
BROKEN = {
    "cut short": ('{"time": 3', "(Unexpected end|near +1:11)"),
    "not an object": ("[1]", "JSON object"),
    "closed too soon": ('{"time": 3}, "removed": [1]}', "(before end of input|after end of JSON)"),
    "unknown field": ('{"entitys": []}', "entitys"),
    "negative id": ('{"entities": [{"id": -1}]}', r"(-1|entities\[0]\.id)"),
    "nul byte": ("{}\0{}", "NUL byte"),
    "too deep": ('{"world": {"a": ' + "[" * 15 + "]" * 15 + "}}", "nested more than 16"),
    "too long": ('{"world": {"a": "' + "x" * 2**20 + '"}}', "--max-message-mb"),
    "packed": ('{"ids": [1]}', "by name"),
}


@pytest.mark.parametrize(("line", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_broken_line_is_named_and_what_came_before_is_saved(wits, pack, tmp_path, line, cause):
    save = tmp_path / "save"
    text = as_lines(TICKS[:1]) + "\n" + line + "\n" + as_lines(TICKS[1:])
    result = run(wits, "run", pack, "--save", save, "--max-message-mb", 1, stdin=text)
    assert result.returncode == 1
    assert re.fullmatch(f"wits: line 3: .*{cause}.*\n", result.stderr)
    assert result.stdout + play(TICKS[1:], pack, "--load", save) == play(TICKS, pack)


@pytest.mark.parametrize("line", ['{"facts": 3}', '{"concept": "hello"}', '{"facts": {'])
def test_match_names_a_broken_line(wits, pack, line):
    result = run(wits, "match", pack, stdin='{"facts": {}, "note": 1}\n' + line)
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 1)
    assert "line 2" in result.stderr


def test_text_is_not_taken_for_brackets_or_numbers(pack):
    assert play([{"world": {"note": '\\" NaN ' + "[" * 40}}], pack)


FAULTS = {
    "misspelt fact": ({"entities": [GUARD | {"facts": {"helth": 1}}]}, "'helth'.*'health'"),
    "unknown archetype": ({"entities": [{"id": 3, "archetype": "gaurd"}]}, "'gaurd'.*'guard'"),
    "wrong type": ({"entities": [GUARD | {"facts": {"health": "low"}}]}, "'health'.*'low'"),
    "too large": ({"entities": [GUARD | {"facts": {"health": 1e39}}]}, "'health'.*finite"),
    "unknown order": ({"reports": [{"id": 2, "order": 99, "status": "done"}]}, "99"),
    "bare NaN": ({"entities": [GUARD | {"facts": {"health": math.nan}}]}, "'health'.*NaN"),
    "endless time": ({"time": -math.inf}, "time"),
}


@pytest.mark.parametrize(("fault", "notice"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_a_notice_and_the_rest_is_decided(pack, serve, fault, notice):
    other = {"id": 2, "archetype": "guard", "facts": {"health": 5}}
    tick = fault | {"entities": [*fault.get("entities", []), other]}
    output = play([tick], pack)
    [decisions] = parsed(output)
    [only] = decisions["notices"]
    assert re.search(notice, only["message"])
    assert ("2", "flee") in [(order["id"], order["job"]) for order in decisions["orders"]]
    assert play([tick], "--remote", serve(pack).address) == output


def test_a_passed_limit_names_its_flag_and_keeps_the_old_save(wits, pack, tmp_path):
    save = tmp_path / "save"
    save.write_text("old")
    crowd = {"entities": [GUARD | {"id": id} for id in (1, 2, 3)]}
    result = run(wits, "run", pack, "--max-entities", 2, "--save", save, stdin=as_lines([crowd]))
    assert result.returncode == 1
    assert re.search("line 1: .*--max-entities.*not written", result.stderr)
    assert save.read_text() == "old"


@pytest.mark.parametrize("remote", [False, True], ids=["local", "remote"])
@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:-3], lambda b: b[:40] + bytes([b[40] ^ 1]) + b[41:]],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_save_is_refused(wits, pack, serve, tmp_path, damage, remote):
    save = tmp_path / "save"
    play(TICKS, pack, "--save", save)
    save.write_bytes(damage(save.read_bytes()))
    where = ["--remote", serve(pack).address] if remote else [pack]
    result = run(wits, "run", *where, "--load", save)
    assert (result.returncode, result.stdout) == (1, "")
    assert re.search("empty|cut short|damaged", result.stderr)


def test_a_save_that_cannot_be_written_is_an_error(wits, pack, tmp_path):
    for path in (tmp_path / "absent" / "save", pack):
        result = run(wits, "run", pack, "--save", path)
        assert result.returncode == 1
        assert f"cannot save {path}" in result.stderr
    assert list(tmp_path.iterdir()) == [pack]


def test_a_save_keeps_the_permissions_and_spares_a_read_only_file(wits, pack, tmp_path):
    save = tmp_path / "save"
    save.touch(0o600)
    play(TICKS, pack, "--save", save)
    assert save.stat().st_mode & 0o777 == 0o600
    before = save.read_bytes()
    save.chmod(0o400)
    result = run(wits, "run", pack, "--save", save)
    assert (result.returncode, result.stderr) == (1, f"wits: cannot save {save}: it is read-only\n")
    assert save.read_bytes() == before != b""


def test_saving_goes_through_a_link_and_into_a_pipe(pack, tmp_path):
    save, link, fifo = (tmp_path / name for name in ("save", "link", "fifo"))
    save.touch()
    link.symlink_to(save)
    play(TICKS, pack, "--save", link)
    assert link.is_symlink()

    os.mkfifo(fifo)
    with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        play(TICKS, pack, "--save", fifo)
        assert reader.read() == save.read_bytes() != b""


@pytest.mark.parametrize("call", ["run", "explain --id 1", "check . --json", "curve", "init new"])
def test_output_that_cannot_be_written_is_an_error(wits, pack, call):
    with (pack / "pack.yaml").open() as read_only:
        streams = {"input": as_lines(TICKS), "stdout": read_only, "stderr": subprocess.PIPE}
        result = subprocess.run([wits, *call.split()], cwd=pack, text=True, **streams)
    assert (result.returncode, "cannot write" in result.stderr) == (1, True)


def test_a_remote_run_takes_the_first_server_that_has_room(wits, pack, serve):
    full, free = serve(pack, "--max-sessions", 1), serve(pack)
    command = [wits, "run", "--remote", full.address]
    with subprocess.Popen(command, stdin=subprocess.PIPE):
        full.wait_for_output("session opened")
        assert play(TICKS, "--remote", f"{full.address},{free.address}") == play(TICKS, pack)
        refused = run(*command)
    assert refused.returncode == 1
    assert "--max-sessions" in refused.stderr


def test_a_misspelt_command_gets_the_nearest(wits):
    result = run(wits, "explian")
    assert result.returncode == 2
    assert "did you mean 'explain'?" in result.stderr
