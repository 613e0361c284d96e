"""A tick that would take hours is refused, or stopped once nobody waits for it."""

import contextlib
import json
import os
import signal
import sys
from pathlib import Path

import grpc
import pytest
import wire
from programs import PATIENCE_SECONDS, program, run, wait_for
from remote_game import RemoteGame, ended, metric
from sample_play import as_lines
from sdk_build import host_command, with_sanitizer_runtime

COUNTS = " + ".join(f"count(crowd, other.size > size + {n})" for n in range(40))
PACK = """\
format: 1
world: {riot: bool}
facts:
  size: {default: 1}
  crowd: {search: {within: 100}}
behaviors:
  stand: {weight: 0.1}
  shove:
    when: world.riot and %s < 1
archetypes:
  fan: {behaviors: [stand, shove]}
"""
FANS = 50_000
GATHER = {"time": 1, "entities": [{"id": n + 1, "archetype": "fan"} for n in range(FANS)]}
RIOT = {"time": 2, "world": {"riot": True}}
ENDLESS_WORK = 10**15
ENDLESS = ("--max-work", ENDLESS_WORK)
ROOMY = (("grpc.max_receive_message_length", -1),)


def write_pack(folder, cost):
    folder.mkdir()
    (folder / "pack.yaml").write_text(PACK % cost)
    return folder


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "slow", COUNTS)


def cpu_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def await_work(server, seconds=0.5):
    start = cpu_seconds(server)
    wait_for(lambda: cpu_seconds(server) > start + seconds, "the server to be at work")


def start_riot(stream, server):
    assert len(stream.decide(GATHER)["orders"]) == FANS
    stream.send({"tick": RIOT})
    await_work(server)


def explain(channel, *ticks):
    request = wire.encode("ExplainRequest", {"id": 1, "ticks": list(ticks)})
    method = channel.unary_unary("/wits.v1.DecisionService/Explain")
    return method.future(request, timeout=PATIENCE_SECONDS)


def test_a_tick_past_the_limit_is_refused_with_its_expression_and_the_flag(wits, pack):
    result = run(wits, "run", pack, stdin=as_lines([GATHER, RIOT]))
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 1)
    assert "count(crowd" in result.stderr and "--max-work" in result.stderr


def test_the_flag_sets_the_limit(wits, pack):
    ticks = as_lines([{"entities": GATHER["entities"][:20]}, RIOT])
    assert run(wits, "run", pack, stdin=ticks).returncode == 0
    assert "--max-work" in run(wits, "run", pack, "--max-work", 100, stdin=ticks).stderr


def test_a_refused_tick_is_not_carried_to_another_replica(serve, pack):
    first, second = serve(pack), serve(pack)
    with RemoteGame([first, second]) as game:
        game.play([GATHER])
        game.send([RIOT])
        assert "--max-work" in game.error()
    wait_for(lambda: ended(first, "limit") == 1, "the stream to be counted")
    assert "session opened" not in second.output()


def test_a_tick_stops_when_its_game_cancels(serve, pack):
    server = serve(pack, *ENDLESS)
    with wire.Stream(server.address, {"hello": {}}, options=ROOMY) as stream:
        start_riot(stream, server)
        stream.cancel()
        wait_for(lambda: ended(server, "cancelled") == 1, "the tick to stop")
    assert metric(server, "wits_ticks_total") == 1


def test_more_endless_ticks_than_cores_hold_up_no_other_match(serve, pack):
    server = serve(pack, *ENDLESS)
    slow = min(os.cpu_count() + 1, 8)
    with contextlib.ExitStack() as stack:
        streams = [
            stack.enter_context(wire.Stream(server.address, {"hello": {}}, options=ROOMY))
            for _ in range(slow + 1)
        ]
        for stream in streams[1:]:
            stream.decide(GATHER)
        for stream in streams[1:]:
            stream.send({"tick": RIOT})
        await_work(server)
        for time in range(20):
            assert streams[0].decide({"time": time + 1})["time"] == time + 1
        assert metric(server, "wits_ticks_total") == slow + 20
    wait_for(lambda: ended(server, "cancelled") >= slow, "the ticks to stop")


def test_a_tick_stops_when_its_game_is_killed(serve, pack):
    server = serve(pack, *ENDLESS)
    with RemoteGame([server]) as game:
        game.play([GATHER])
        game.send([RIOT])
        await_work(server)
    wait_for(lambda: ended(server, "cancelled") == 1, "the tick to stop")
    assert metric(server, "wits_ticks_total") == 1


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_drain_stops_a_tick_without_running_out_of_time(serve, pack, stop):
    server = serve(pack, *ENDLESS, "--drain-seconds", 10 * PATIENCE_SECONDS)
    with wire.Stream(server.address, {"hello": {}}, options=ROOMY) as stream:
        start_riot(stream, server)
        server.process.send_signal(stop)
        assert stream.status() == ("UNAVAILABLE", "the server is stopping")
    assert server.process.wait(PATIENCE_SECONDS) == 0


def test_a_match_whose_tick_a_drain_stops_goes_on_elsewhere(serve, pack, tmp_path):
    slow, mended = serve(pack, *ENDLESS), serve(write_pack(tmp_path / "mended", "0"))
    with RemoteGame([slow, mended]) as game:
        game.play([GATHER])
        game.send([RIOT])
        await_work(slow)
        assert slow.stop() == 0
        assert game.play([{"time": 3}])["time"] == 3
        orders = [
            order for line in game.answers[1:] for order in json.loads(line).get("orders", [])
        ]
    assert [order["job"] for order in orders] == ["shove"] * FANS


@pytest.mark.parametrize("after", [[], [{"time": 3}]], ids=["the last tick", "an earlier one"])
def test_an_explanation_stops_when_its_caller_leaves_or_the_server_drains(serve, pack, after):
    server = serve(pack, *ENDLESS)
    with wire.connect(server.address) as channel:

        def is_answered():
            return explain(channel, {"entities": GATHER["entities"][:1]}).exception() is None

        calls = [explain(channel, GATHER, RIOT, *after) for _ in range(4)]
        await_work(server, seconds=2)
        assert not is_answered()
        calls.pop().cancel()
        wait_for(is_answered, "a place for another explanation")
        assert server.stop() == 0
        assert {call.code() for call in calls} == {grpc.StatusCode.UNAVAILABLE}


def test_an_embedded_tick_has_the_same_limit(pack):
    job = {"pack": pack, "threads": 0, "max_work": 100, "ticks": [GATHER, RIOT]}
    player = Path(__file__).with_name("c_player.py")
    command = [*with_sanitizer_runtime(), sys.executable, player, program("libwits_embedded.so")]
    assert "max_work" in run(*command, stdin=json.dumps(job, default=str)).stderr


def test_destroying_an_embedded_client_stops_its_tick(pack):
    job = {"pack": pack, "threads": 1, "max_work": ENDLESS_WORK}
    result = run(*host_command("abandon", job, "fan", FANS, RIOT))
    assert (result.returncode, result.stdout) == (0, "1\n"), result.stderr
