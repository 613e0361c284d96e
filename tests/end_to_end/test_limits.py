"""Each limit in docs/limits.md, at its value and far past it, under caps on memory and time.

test_server.py has the messages and metrics of a server at its limits. A few inputs are slow to
take at their limit, and are tried there only if WITS_SLOW_TESTS is set.
"""

import json
import os
import re
import shutil
import struct
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import grpc
import pytest
import studio
import wire
from programs import ROOT, program, run
from sample_play import as_lines
from sdk_build import setting

MB = 2**20


def capped(megabytes, cpu_seconds, *arguments, stdin="", cwd=None):
    """Runs wits. CPU time, unlike a timeout, is the same on a busy machine."""
    # A sanitizer maps terabytes, and is many times slower.
    caps = ["prlimit", f"--as={megabytes * MB}", f"--cpu={cpu_seconds}"]
    caps = [] if setting("WITS_SANITIZE") else caps
    return run(*caps, program("wits"), *arguments, stdin=stdin, cwd=cwd)


def write(folder, files):
    """Every pack has an archetype `a`, unless `files` replaces its manifest."""
    files = {"pack.yaml": "format: 1\narchetypes: {a: {}}\n"} | files
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def each(count, pattern):
    """`pattern` for each number from 1 to `count`, as # and the one before it as @."""
    return "".join(pattern.replace("#", str(i + 1)).replace("@", str(i)) for i in range(int(count)))


def yaml(text):
    return {"more.yaml": text}


def script(text):
    return {"more.yaml": "scripts: s.txt", "s.txt": text}


def fact(expression):
    return yaml(f"facts:\n  f:\n    is: {expression}")


def ticks(*lines):
    return {"ticks": "".join(line + "\n" for line in lines)}


def scenario(steps, name="s"):
    return {f"tests/{name}.yaml": f"scenarios:\n  {name}:\n    steps:\n{steps}"}


ENTER = "    - {entities: {e: {archetype: a}}, expect: {who: e, silent: true}}\n"
LONG_JOB = (
    f"format: 1\nbehaviors: {{b: {{job: {'j' * 100_000}}}}}\narchetypes: {{a: {{behaviors: b}}}}"
)


def aliased_lines(name, count):
    """Rules that hold about `count` values, nearly all through aliases."""
    first = f"rules:\n  {name}: {{concept: c, lines: &lines [{'hi, ' * 999}]}}\n"
    return first + each(count // 1000 - 1, f"  {name}_#: {{concept: c, lines: *lines}}\n")


def replies(depth):
    """A rule that nests `depth` levels deep, the top of the file included."""
    more = depth - 3
    return yaml(
        "rules: {r: {concept: c, lines: hi"
        + ", then: {who: any, lines: hi" * more
        + "}" * (more + 2)
    )


def states_times_tactics(count):
    return {
        "pack.yaml": "format: 1\ntactics:\n"
        + each(count, "  t#: {}\n")
        + "brains:\n  b:\n    states:\n"
        + each(count, "      s#: {tactics: sheet}\n")
        + f"archetypes: {{a: {{brain: b, tactics: [{each(count, 't#, ')}]}}}}"
    }


def heirs(count):
    """Each archetype extends the one before."""
    chain = each(count - 1, "  a#: {extends: a@}\n")
    return {"pack.yaml": "format: 1\narchetypes:\n  a0: {}\n" + chain}


def crowd(count):
    entities = each(count, '{"id":#,"archetype":"a"},')
    return ticks('{"entities":[' + entities[:-1] + "]}")


@dataclass
class Limit:
    files: Callable[[int], dict[str, str]]
    within: int  # 0 where another entry tries the same limit.
    past: int
    refusal: str
    command: str = "run"
    slow: bool = False


LIMITS = {
    "bytes of a YAML file": Limit(
        lambda n: yaml("#" * n), 4 * MB, 40 * MB, "more.yaml:1:1: .*may be 4 MB"
    ),
    "bytes of YAML": Limit(
        lambda n: {f"{i}.yaml": "#" * (MB - 10) for i in range(n)},
        *(32, 64, r"yaml:1:1: .*32 MB of YAML"),
        slow=True,
    ),
    "YAML nesting": Limit(replies, 64, 100_000, r"more.yaml:1:\d+: .*64 levels"),
    "YAML nesting without brackets": Limit(
        lambda n: yaml("- " * n), 0, 2_000_000, r"more.yaml:1:\d+: .*64 levels"
    ),
    "aliases": Limit(
        lambda n: yaml(aliased_lines("r", n)),
        *(249_000, 50_000_000, r"more.yaml:\d+:\d+: .*250000 values"),
    ),
    "aliases of aliases": Limit(
        lambda n: yaml("constants:\n  c0: &c0 x\n" + each(n, "  c#: &c# [*c@, *c@]\n")),
        *(0, 60, r"more.yaml:\d+:\d+: .*250000 values"),
    ),
    "YAML values": Limit(
        lambda n: {f"{i}.yaml": aliased_lines(f"r{i}", 249_000) for i in range(n)},
        *(16, 1000, r"yaml:1:1: .*4000000 values"),
        slow=True,
    ),
    "bytes of a key": Limit(
        lambda n: yaml(f"behaviors:\n  ? {'b' * n}\n  : {{}}"),
        *(1024, 100_000, "more.yaml:2:5: .*1024 bytes"),
    ),
    "bytes of a name": Limit(
        lambda n: yaml(f"rules: {{r: {{concept: c, lines: hi, soundlevel: {'s' * n}}}}}"),
        *(1024, 100_000, r"more.yaml:1:\d+: .*1024 bytes"),
    ),
    "facts": Limit(
        lambda n: yaml("facts:\n" + each(n, "  f#: number\n")),
        *(4096, 40_000, r"more.yaml:\d+:3: .*4096 facts"),
    ),
    "constants": Limit(
        lambda n: yaml("constants:\n" + each(n, "  c#: 1\n")),
        *(4096, 40_000, "more.yaml:4098:3: .*4096 constants"),
    ),
    "archetypes": Limit(heirs, 4096, 40_000, "pack.yaml:4099:3: .*4096 archetypes"),
    "states times tactics": Limit(
        states_times_tactics, 1000, 20_000, r"pack.yaml:\d+:\d+: .*1000000 values"
    ),
    "tokens": Limit(
        lambda n: fact("x" + " + x" * (n // 2 - 1)), 1000, 500_000, r"yaml:3:\d+: .*1000 tokens"
    ),
    "expression nesting": Limit(
        lambda n: fact("(" * n + "x" + ")" * n), 64, 500_000, r"more.yaml:3:\d+: .*64 deep"
    ),
    "bytes of scripts": Limit(
        lambda n: script("/" * n), 32 * MB, 64 * MB, "more.yaml:1:10: .*32 MB of scripts"
    ),
    "what scripts define": Limit(
        lambda n: script("response r\n{\n" + "print a\n" * (n - 1) + "}"),
        *(2_000_000, 4_000_000, r"s.txt:2000002:1: .*2000000 rules"),
        slow=True,
    ),
    "words of a follow-up": Limit(
        lambda n: script("response r print a then any c " + "a " * (n - 3) + "1"),
        *(1000, 4_000_000, "s.txt:1:20: .*1000 words"),
    ),
    "nesting of criteria": Limit(
        lambda n: script("criterion c0 a b\n" + each(n, "criterion c# { c@ c@ }\n")),
        *(64, 50_000, r"s.txt:66:\d+: .*64 deep"),
    ),
    "regular expressions": Limit(
        lambda n: script("rule r {" + "".join(f'a "@/b{i}+"\n' for i in range(n)) + "}"),
        *(1000, 50_000, r"s.txt:1001:\d+: .*1000 regular"),
    ),
    "seeds": Limit(
        lambda n: scenario(f"{ENTER}    seeds: {n}"),
        *(100_000, 10**12, r"s.yaml:5:\d+: .*100000", "test"),
        slow=True,
    ),
    "ticks of a scenario": Limit(
        lambda n: scenario(f"{ENTER}    - {{wait: {n - 2}}}\n    tick: 1"),
        *(10_000_000, 10**15, r"s.yaml:2:3: .*10000000 ticks", "test"),
        slow=True,
    ),
    "values of scenarios": Limit(
        lambda n: {
            path: text
            for i in range(n)
            for path, text in scenario(
                f"{ENTER}    - &a {{removed: [{'e, ' * 997}]}}\n" + "    - *a\n" * 240, f"s{i}"
            ).items()
        },
        *(1, 1000, r"yaml:1:1: .*4000000 values", "test"),
    ),
    "bytes of a line": Limit(
        lambda n: ticks("{" + " " * (n - 2) + "}"),
        *(32 * MB, 64 * MB, "line 1: .*32 MB.*--max-message-mb"),
        slow=True,
    ),
    "bytes of an object": Limit(
        lambda n: ticks("{", *[" " * 1023] * (n - 1), "}"),
        *(1024, 64 * 1024, "line 1: .*32 MB.*--max-message-mb"),
    ),
    "values of a line": Limit(
        lambda n: ticks('{"reports":[' + "{}," * (n // 5 - 1) + "{}]}"),
        *(4_194_000, 50_000_000, "line 1: .*4194304 values.*--max-message-mb"),
        slow=True,
    ),
    "JSON nesting": Limit(
        lambda n: ticks('{"world":{"a":' + "[" * (n - 2) + "]" * (n - 2) + "}}"),
        *(16, 5_000_000, "line 1: .*16 deep"),
    ),
    "entities": Limit(crowd, 131_072, 200_000, "line 1: .*131072.*--max-entities"),
    "keys": Limit(
        lambda n: ticks(json.dumps({"world": {f"k{i}": 1 for i in range(n)}})),
        *(4096, 100_000, "line 1: .*4096.*--max-keys"),
    ),
    "text of a reply": Limit(
        lambda n: {"pack.yaml": LONG_JOB} | crowd(n),
        *(100, 100_000, "line 1: .*256 MB.*--max-session-mb"),
    ),
    "memory of a session": Limit(
        lambda n: yaml("facts:\n" + each(4000, "  f#: number\n")) | crowd(n),
        *(8000, 40_000, "line 1: .*256 MB.*--max-session-mb"),
        slow=True,
    ),
}


def attempt(folder, limit, size, megabytes, cpu_seconds):
    files = limit.files(size)
    stdin = files.pop("ticks", "{}\n")
    write(folder, files)
    try:
        return capped(megabytes, cpu_seconds, limit.command, ".", stdin=stdin, cwd=folder)
    finally:
        shutil.rmtree(folder)


AT_LIMIT = [
    name
    for name, limit in LIMITS.items()
    if limit.within and (os.environ.get("WITS_SLOW_TESTS") or not limit.slow)
]


@pytest.mark.parametrize("name", AT_LIMIT)
def test_input_at_a_limit_works(tmp_path, name):
    result = attempt(tmp_path, LIMITS[name], LIMITS[name].within, 2048, 100)
    assert result.returncode == 0, result.stderr[:2000]


@pytest.mark.parametrize("name", LIMITS)
def test_input_far_past_a_limit_is_refused_with_the_place_and_the_cause(tmp_path, name):
    result = attempt(tmp_path, LIMITS[name], LIMITS[name].past, 1024, 20)
    assert result.returncode == 1, result.stderr[:2000]
    assert re.search(LIMITS[name].refusal, result.stderr), result.stderr[:2000]


def test_long_chains_of_includes_and_groups_need_no_limit(tmp_path):
    groups = "response g0 print end\n" + each(
        20_000, "response g#\n{\nresponse g@\nresponse g@\n}\n"
    )
    rule = "rule r\n{\nconcept c required\nresponse g20000\n}"
    includes = {f"{i}.txt": f'#include "{i + 1}.txt"\n#include "s.txt"' for i in range(3000)}
    write(tmp_path, script('#include "0.txt"') | includes | {"3000.txt": groups + rule})
    tick = {"entities": [{"id": 1, "archetype": "a"}], "events": [{"id": 1, "name": "c"}]}
    result = capped(512, 20, "run", tmp_path, stdin=as_lines([tick]))
    assert json.loads(result.stdout)["lines"][0]["text"] == "end"


def test_a_crowd_on_one_spot_is_counted_and_targeted_without_trying_each_pair(tmp_path):
    pack = """\
format: 1
facts: {near: {search: {within: 100}}}
behaviors: {b: {when: count(near) == 39999, targets: {within: 100}, max_targets: 4}}
archetypes: {a: {behaviors: b}}
"""
    write(tmp_path, {"pack.yaml": pack})
    result = capped(512, 5, "run", tmp_path, stdin=crowd(40_000)["ticks"])
    assert len(json.loads(result.stdout)["orders"]) == 40_000


def test_a_checkpoint_that_claims_to_be_huge_costs_nothing(tmp_path):
    (tmp_path / "save").write_bytes(b"WITS" + struct.pack("<IQQ", 1, 2**40, 0))
    result = capped(512, 20, "run", "--load", tmp_path / "save")
    assert result.returncode == 1
    assert re.search("cannot load .*save: .*cut short", result.stderr)


def mix(x):
    """As in core/base/hash.h."""
    x = (x + 0x9E3779B97F4A7C15) % 2**64
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
    return x ^ x >> 31


def checksum(body):
    whole = len(body) // 8 * 8
    result = len(body)
    for (word,) in struct.iter_unpack("<Q", body[:whole]):
        result = mix(result ^ word)
    return mix(result ^ int.from_bytes(body[whole:], "big"))


def record(body, length):
    return struct.pack("<IIQ", length, mix(length) % 2**32, checksum(body)) + body


@pytest.mark.parametrize("claim", ["length", "files"])
def test_a_recording_that_claims_to_be_huge_costs_nothing(tmp_path, claim):
    sample = (ROOT / "tests/samples/format1/match.witsrec").read_bytes()
    (length,) = struct.unpack_from("<I", sample, 12)
    start = sample[: 28 + length]
    assert start[12:] == record(start[28:], length)
    pack = struct.pack("<BIII", 2, 0, 0, 2**32 - 1)
    (tmp_path / "rec").write_bytes(start + record(pack, 2**32 - 1 if claim == "length" else 13))
    result = capped(512, 20, "replay", tmp_path / "rec")
    assert result.returncode == 1
    assert re.search("cut|ends" if claim == "length" else "damaged at byte", result.stderr)


def assert_peak_under(megabytes, server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    assert (
        setting("WITS_SANITIZE") or int(re.search(r"VmHWM:\s*(\d+)", status)[1]) < megabytes * 1024
    )


def tick_of(fields):
    """A PlayRequest around the bytes of a Tick, with the length as five bytes."""
    length = bytes(len(fields) >> 7 * i & 0x7F | 0x80 * (i < 4) for i in range(5))
    return b"\x12" + length + fields


def one_text_for_all(count):
    ids = list(range(1, count + 1))
    return {
        "tick": {
            "entities": [{"id": id, "archetype": "thug"} for id in ids],
            "names": ["note", "x" * MB],
            "ids": ids,
            "columns": [{"key": 0, "symbols": [1] * count}],
        }
    }


SWELLING = {
    "empty entities": lambda: tick_of(b"\x1a\0" * 15 * MB),
    "empty names": lambda: tick_of(b"\x4a\0" * 15 * MB),
    "empty columns": lambda: tick_of(b"\x5a\0" * 15 * MB),
    "one text for all": lambda: one_text_for_all(5000),
}


@pytest.mark.parametrize("request_of", SWELLING.values(), ids=SWELLING)
def test_a_message_cannot_swell_past_a_sessions_memory(server, request_of):
    with wire.Stream(server.address, {"hello": {}}, request_of()) as stream:
        code, message = stream.finish()
    assert code == "OK" or "--max-session-mb" in message
    assert_peak_under(400, server)


def test_a_client_that_never_reads_piles_nothing_up(serve):
    server = serve("--write-timeout", "500ms")
    requests = [{"hello": {}}, {"tick": {"world": {"note": "x" * MB}}}, *[{"save": {}}] * 2000]
    with wire.Stream(server.address, *requests, options=(("grpc.http2.bdp_probe", 0),)):
        server.wait_for_output("--write-timeout")
    assert_peak_under(150, server)


def test_a_server_takes_256_sessions_and_refuses_the_rest(loadtest, server):
    load = ["--sessions", 300, "--npcs", 1, "--hz", 1, "--seconds", 1, "--timeout", 15]
    result = run(loadtest, "--target", server.address, "--json", *load)
    summary = json.loads(result.stdout)
    assert (summary["ticks"], summary["errors"]) == (256, 44)
    assert "--max-sessions" in result.stderr
    assert_peak_under(400, server)


def test_an_explanation_takes_10_000_ticks_and_no_more(server):
    def explain(count):
        ticks = [{"entities": [{"id": 1, "archetype": "thug"}]}, *[{}] * (count - 1)]
        request = wire.encode("ExplainRequest", {"id": 1, "ticks": ticks})
        return wire.call(server.address, "/wits.v1.DecisionService/Explain", request)

    assert "stand_guard" in wire.decode("ExplainResponse", explain(10_000))["text"]
    with pytest.raises(grpc.RpcError, match="10000 ticks"):
        explain(100_000)


def test_a_token_may_have_4096_bytes(wits, serve, tmp_path):
    token = tmp_path / "token"
    token.write_text("a" * 4096)
    play = [wits, "run", "--remote", serve("--token-file", token).address, "--token-file", token]
    assert run(*play, stdin="{}").returncode == 0
    token.write_text("a" * MB)
    result = run(*play, stdin="{}")
    assert (result.returncode, "4096" in result.stderr) == (1, True)


def test_the_studio_saves_64_files_of_16_mb_and_no_more(serve, tmp_path):
    studio.write_pack(tmp_path)
    server = serve(tmp_path, "--edit")

    def save(count, size):
        drafts = [{"path": f"{i}.yaml", "text": "#" * size, "version": ""} for i in range(count)]
        return studio.attempt(server, "save", drafts=drafts)

    status, message = save(1000, 1)
    assert (status, "64" in message) == (400, True)
    assert save(64, 260_000)[0] == 200
    assert len(list(tmp_path.glob("*.yaml"))) == 65
    status, message = studio.send(server, "/studio/save", Content_Length=str(1000 * MB))[:2]
    assert (status, "16 MB" in message) == (413, True)


def test_an_endless_save_file_is_refused(tmp_path):
    with (tmp_path / "save").open("wb") as sparse:
        sparse.truncate(2**36)
    result = capped(1280, 20, "run", "--load", tmp_path / "save")
    assert result.returncode == 1
    assert re.search("cannot load .*save: .*--max-session-mb", result.stderr)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("<a>" * 1_000_000 + "</a>" * 1_000_000, "Curvature"), (" " * 65 * MB, "64 MB")],
    ids=["deep", "large"],
)
def test_a_project_that_is_deep_or_large_is_refused(tmp_path, text, cause):
    (tmp_path / "project.xml").write_text(text)
    result = capped(512, 20, "import", tmp_path / "project.xml", "--out", tmp_path / "pack")
    assert result.returncode == 1
    assert re.search(f"project.xml.*{cause}", result.stderr)


def test_the_manual_gives_each_limit_that_is_a_flag_with_its_default(wits):
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    usage = run(wits, "serve", "--help").stdout
    flags = re.findall(r"(--(?:max-(?!stream)|record-|\w+-timeout)[\w-]*) \w+=(\d+)", usage)
    assert len(flags) >= 10
    for flag, default in flags:
        assert re.search(rf"\| {int(default):,}\b[^|]*\| `{flag}` \|", page), flag
