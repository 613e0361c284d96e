"""`wits serve`, as clients and operators meet it."""

import contextlib
import json
import re
import socket
import threading
import urllib.error
from pathlib import Path

import grpc
import pytest
import wire
from programs import PATIENCE_SECONDS, run, tool, wait_for
from remote_game import ended
from sample_play import GUARD, guard_pack, parsed
from wire import Stream

HELLO = {"hello": {"seed": 1}}
GREETING = {"entities": [GUARD], "events": [{"id": 1, "name": "hello"}]}


@pytest.fixture
def pack(tmp_path):
    return guard_pack(tmp_path)


def metrics(server):
    lines = [line for line in server.get("/metrics").split("\n") if line and line[0] != "#"]
    return {series: float(value) for series, _, value in (line.rpartition(" ") for line in lines)}


def test_the_command_that_it_prints_gets_an_order(server):
    result = run("bash", "-c", server.wait_for_output(r"try: (.*)\n")[1])
    [decisions] = parsed(result.stdout)
    assert "heal" in [order["job"] for order in decisions["orders"]]
    assert "notices" not in decisions


def test_grpcurl_gets_a_decision_by_reflection_alone(serve, pack):
    grpcurl = [tool("grpcurl"), "-plaintext", "-d", "@", serve(pack).address]
    requests = json.dumps(HELLO) + json.dumps({"tick": GREETING})
    result = run(*grpcurl, "wits.v1.DecisionService/Play", stdin=requests)
    assert result.returncode == 0, result.stderr
    decisions = json.loads(result.stdout)["decisions"]
    assert decisions["orders"][0]["job"] == "patrol"
    assert decisions["lines"][0]["concept"] == "hello"

    health = run(*grpcurl, "grpc.health.v1.Health/Check", stdin="{}")
    assert json.loads(health.stdout) == {"status": "SERVING"}, health.stderr


@pytest.mark.parametrize("service", [b"", b"wits.v1.DecisionService"])
def test_the_health_service_says_serving(server, service):
    request = bytes([0x0A, len(service)]) + service
    assert wire.call(server.address, "/grpc.health.v1.Health/Check", request) == b"\x08\x01"


def test_the_health_service_knows_no_other(server):
    with pytest.raises(grpc.RpcError) as error:
        wire.call(server.address, "/grpc.health.v1.Health/Check", b"\x0a\x01x")
    assert error.value.code() == grpc.StatusCode.NOT_FOUND


def test_one_who_watches_health_hears_of_a_drain(serve):
    server = serve()
    with wire.connect(server.address) as channel, Stream(server.address, HELLO) as match:
        match.decide({})
        watch = channel.unary_stream("/grpc.health.v1.Health/Watch")(b"", timeout=PATIENCE_SECONDS)
        assert next(watch) == b"\x08\x01"
        server.process.terminate()
        assert next(watch) == b"\x08\x02"
        assert server.process.wait(PATIENCE_SECONDS) == 0


def test_idle_streams_hold_no_threads(serve):
    server = serve()
    with contextlib.ExitStack() as stack:
        for _ in range(60):
            stack.enter_context(Stream(server.address, HELLO)).decide({})
        tasks = Path(f"/proc/{server.process.pid}/task")
        wait_for(lambda: len(list(tasks.iterdir())) < 30, "spare threads to end")


def test_match_is_a_unary_call(serve, pack):
    address = serve(pack).address
    facts = {"concept": "hello", "health": 10}
    assert wire.match(address, facts) == {"score": 6, "rules": ["HelloHurt"]}
    assert wire.match(address, {"concept": "bye"}) == {}


@pytest.mark.parametrize("form", [list, wire.packed], ids=["by name", "packed"])
def test_nan_is_a_notice_and_the_stream_goes_on(serve, pack, form):
    [tick] = form([{"entities": [GUARD | {"facts": {"health": 12.0}}]}])
    twelve, nan = (b"\0\0\x40\x41", b"\0\0\xc0\x7f") if "ids" in tick else (b"(@", b"\xf8\x7f")
    request = wire.encode("PlayRequest", {"tick": tick}).replace(twelve, nan)
    with Stream(serve(pack).address, HELLO, request) as stream:
        decisions = stream.receive()["decisions"]
        assert "finite" in decisions["notices"][0]["message"]
        assert decisions["orders"][0]["job"] == "patrol"
        assert stream.finish() == ("OK", "")


def with_columns(*columns):
    return [HELLO, {"tick": {"names": ["health"], "ids": [1, 2], "columns": list(columns)}}]


BREACHES = {
    "no hello": ([{"tick": {}}], "must be a hello"),
    "two hellos": ([HELLO, HELLO], "one hello"),
    "empty request": ([HELLO, {}], "a tick or a save"),
    "not protobuf": ([HELLO, b"\x12\x7f"], "not a valid"),
    "not UTF-8": ([b"\x0a\x03\x12\x01\xe9"], "UTF-8"),
    "no checkpoint": ([{"hello": {"checkpoint": "AAAA"}}], "checkpoint|save"),
    "unsent name": (with_columns({"key": 1, "numbers": [1, 2]}), "names"),
    "unsent row": (with_columns({"rows": [2], "numbers": [1]}), "ids"),
    "short column": (with_columns({"numbers": [1]}), "2 values"),
}


@pytest.mark.parametrize(("requests", "cause"), BREACHES.values(), ids=BREACHES)
def test_a_broken_protocol_ends_only_its_own_stream(server, requests, cause):
    with Stream(server.address, HELLO) as good, Stream(server.address, *requests) as bad:
        code, message = bad.status()
        assert code == "INVALID_ARGUMENT"
        assert re.search(cause, message)
        assert good.decide({"time": 1})["time"] == 1
    assert ended(server, "protocol") == 1


@pytest.mark.parametrize(
    ("flag", "tick"),
    [
        ("--max-entities", {"entities": [GUARD, GUARD | {"id": 2}]}),
        ("--max-keys", {"world": {"a": 1, "b": 2}}),
        ("--max-session-mb", {"world": {"a": "x" * 2**21}}),
        ("--max-session-mb", {"reports": [{}] * 20_000}),
        ("--max-session-mb", {"removed": [1] * 100_000}),
        ("--max-message-mb", {"world": {"a": "x" * 2**21}}),
    ],
    ids=["entities", "keys", "kept memory", "memory to parse", "packed list", "message"],
)
def test_a_passed_limit_names_the_flag_to_raise(serve, pack, flag, tick):
    server = serve(pack, flag, 1)
    with Stream(server.address, HELLO, {"tick": tick}) as stream:
        code, message = stream.status()
    assert (code, ended(server, "limit")) == ("RESOURCE_EXHAUSTED", 1)
    assert flag in message
    with Stream(serve(pack).address, HELLO) as stream:
        assert stream.decide(tick)["revision"]


@pytest.mark.parametrize(
    "unknown",
    [b"\x78\x01", b"\x79" + bytes(8), b"\x7d" + bytes(4), b"\x7a\x01x", b"\x7b\x12\x01\xff\x7c"],
    ids=["varint", "64 bits", "32 bits", "bytes", "group"],
)
def test_an_unknown_field_does_not_hide_the_size_of_a_request(serve, unknown):
    request = unknown + wire.encode("PlayRequest", {"tick": {"reports": [{}] * 20_000}})
    with Stream(serve("--max-session-mb", 1).address, HELLO, request) as stream:
        assert "once parsed" in stream.status()[1]


def test_a_session_past_the_limit_is_refused_until_one_ends(serve):
    address = serve("--max-sessions", 1).address
    with Stream(address, HELLO) as first:
        first.decide({})
        with Stream(address, HELLO) as second:
            code, message = second.status()
        assert code == "RESOURCE_EXHAUSTED"
        assert "--max-sessions" in message
        assert first.finish() == ("OK", "")
    with Stream(address, HELLO) as third:
        assert third.decide({})


def test_a_message_may_pass_grpcs_usual_4_mb(server):
    with Stream(server.address, HELLO) as stream:
        assert stream.decide({"time": 1, "world": {"note": "x" * 5 * 2**20}})["time"] == 1


def test_a_silent_stream_is_ended_but_an_idle_session_is_not(serve):
    server = serve("--hello-timeout", "2s")
    with Stream(server.address, HELLO) as idle:
        idle.decide({})
        with Stream(server.address) as silent:
            code, message = silent.status()
        assert code == "DEADLINE_EXCEEDED"
        assert "--hello-timeout" in message
        assert idle.decide({"time": 1})["time"] == 1


@pytest.mark.parametrize(
    "method",
    [
        "wits.v1.DecisionService/Play",
        "wits.v1.DecisionService/Match",
        "grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
    ],
    ids=lambda method: method.rpartition("/")[2],
)
def test_silent_calls_neither_keep_a_game_out_nor_pile_up(serve, method):
    server = serve("--max-sessions", 1, "--hello-timeout", 1000)
    never = threading.Event()
    with wire.connect(server.address) as channel:
        try:
            calls = [
                channel.stream_stream(f"/{method}")(iter(never.wait, True)) for _ in range(300)
            ]
            wait_for(lambda: sum(call.done() for call in calls) == 300 - 257, "the oldest to go")
            assert {call.code().name for call in calls if call.done()} == {"RESOURCE_EXHAUSTED"}
            with Stream(server.address, HELLO) as stream:
                assert stream.decide({})
        finally:
            never.set()


def test_a_compressed_message_is_refused_before_it_is_inflated(server):
    request = wire.encode("MatchRequest", {"facts": {"concept": "x" * 10_000}})
    with wire.connect(server.address) as channel, pytest.raises(grpc.RpcError, match="disabled"):
        match = channel.unary_unary("/wits.v1.DecisionService/Match")
        match(request, compression=grpc.Compression.Gzip)


def test_a_client_that_never_reads_is_dropped(serve):
    server = serve("--write-timeout", "300ms")
    bulky = {"tick": {"world": {"note": "x" * 2**20}}}
    small_window = (("grpc.http2.bdp_probe", 0),)
    with Stream(server.address, HELLO, bulky, *[{"save": {}}] * 20, options=small_window):
        server.wait_for_output("--write-timeout")
        wait_for(lambda: metrics(server)["wits_sessions"] == 0, "the session to close")
        assert ended(server, "timeout") == 1


@pytest.mark.parametrize("flag", ["--listen", "--admin"])
@pytest.mark.parametrize("holder", ["another wits", "another program"])
def test_a_port_in_use_is_an_error(wits, server, flag, holder):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = server.address if flag == "--listen" else server.admin.removeprefix("http://")
        if holder == "another program":
            taken = f"127.0.0.1:{other.getsockname()[1]}"
        free = "--admin" if flag == "--listen" else "--listen"
        result = run(wits, "serve", flag, taken, free, "127.0.0.1:0")
    assert (result.returncode, result.stdout) == (1, "")
    assert re.search(f"cannot listen on {taken}.*in use.*{flag}", result.stderr)


def test_sigterm_ends_open_streams_and_is_logged_as_json(server):
    with Stream(server.address, HELLO) as stream:
        stream.decide({})
        assert server.stop() == 0
        assert stream.status() == ("UNAVAILABLE", "the server is stopping")
    banner = ("listening on ", "admin on ", "try: ")
    log = [json.loads(line) for line in server.output().splitlines() if not line.startswith(banner)]
    assert all({"time", "level", "message"} <= entry.keys() for entry in log)
    steps = ["serving", "session opened", "stopping", "stream ended", "stopped"]
    assert [entry["message"] for entry in log] == steps
    assert (log[3]["reason"], log[3]["ticks"]) == ("shutdown", 1)


def test_the_admin_port_answers_probes_and_nothing_else(server):
    assert server.get("/healthz") == server.get("/readyz") == "ok\n"
    with pytest.raises(urllib.error.HTTPError, match="404"):
        server.get("/pack.yaml")


def test_metrics_count_what_a_session_did(serve, pack):
    server = serve(pack)
    before = metrics(server)
    assert before['wits_rule_hits_total{rule="HelloHurt"}'] == 0
    with Stream(server.address, HELLO) as stream:
        revision = stream.decide(GREETING | {"entities": [GUARD, GUARD | {"id": 2}]})["revision"]
        stream.decide({"events": [{"id": 2, "name": "made up"}], "world": {"invented": 1}})
        during = metrics(server)
        stream.finish()
    after = metrics(server)

    assert (during["wits_sessions"], during["wits_npcs"]) == (1, 2)
    assert after.keys() == before.keys(), "a client added a series"
    assert {k: v for k, v in after.items() if v and not re.search("process|_bucket|_sum", k)} == {
        "wits_max_sessions": 256,
        "wits_ticks_total": 2,
        "wits_decision_latency_seconds_count": 2,
        "wits_npc_decisions_total": 4,
        'wits_rule_hits_total{rule="Hello"}': 1,
        'wits_option_starts_total{option="patrol"}': 2,
        'wits_concept_queries_total{concept="hello",outcome="spoken"}': 1,
        'wits_concept_queries_total{concept="(unknown)",outcome="unmatched"}': 1,
        'wits_notices_total{kind="unknown_fact"}': 1,
        'wits_streams_ended_total{reason="finished"}': 1,
        f'wits_pack_info{{revision="{revision}"}}': 1,
    }
    assert after["process_cpu_seconds_total"] > 0
    assert after["process_resident_memory_bytes"] > 2**20


def test_a_client_that_goes_away_frees_its_session(server):
    with Stream(server.address, HELLO) as stream:
        stream.decide({"entities": [{"id": 1, "archetype": "thug"}]})
        stream.cancel()
        wait_for(lambda: metrics(server)["wits_sessions"] == 0, "the session to close")
    assert (metrics(server)["wits_npcs"], ended(server, "cancelled")) == (0, 1)
