"""A match outlives its server: checkpoints, replay, drains and pieces, with real replicas."""

import base64
import itertools
import re
import signal
import struct
import urllib.error

import pytest
import wire
from programs import run, wait_for
from remote_game import RemoteGame, ended, kill, metric, stall
from sample_play import GUARD, GUARD_YAML, as_lines, brawl, guard_pack, parsed, play
from wire import Stream

SEED = 7
HELLO = {"hello": {"seed": SEED}}
RESUMABLE = {"hello": {"seed": SEED, "resumable": True}}


@pytest.fixture(scope="module")
def match():
    """Ticks, and the answers of a run that nothing disturbed."""
    return brawl(SEED, 120)


def replies_to(stream, tick):
    """All that the server sends from now up to that tick's decisions."""
    stream.send({"tick": tick})
    replies = [stream.receive()]
    while "decisions" not in replies[-1]:
        replies.append(stream.receive())
    return replies


def is_ready(server):
    try:
        return server.get("/readyz") == "ok\n"
    except urllib.error.HTTPError as error:
        assert error.code == 503
        return False


@pytest.mark.parametrize("interval", [0, "1ms"], ids=["from the start", "from a checkpoint"])
def test_a_match_goes_on_exactly_after_each_kill(serve, match, interval):
    ticks, answers = match
    servers = [serve("--checkpoint-seconds", interval) for _ in range(4)]
    with RemoteGame(servers, "--seed", SEED) as game:
        for n, server in enumerate(servers[:3]):
            game.play(ticks[40 * n : 40 * n + 30])
            game.send(ticks[40 * n + 30 : 40 * n + 39])
            kill(server)
            game.play(ticks[40 * n + 39 : 40 * n + 40])
        assert game.answers == answers
        assert metric(servers[3], "wits_resumes_total") >= 1
        replayed_all = metric(servers[3], "wits_ticks_total") >= len(ticks)
        assert replayed_all == (interval == 0)


def test_a_stalled_replica_is_left(serve, match):
    ticks, answers = match
    servers = [serve(), serve()]
    with RemoteGame(servers, "--seed", SEED, "--answer-timeout", 1000) as game:
        game.play(ticks[:50])
        stall(servers[0])
        game.play(ticks[50:100])
        servers[0].process.send_signal(signal.SIGCONT)
        game.play(ticks[100:])
        assert game.answers == answers
        wait_for(lambda: metric(servers[0], "wits_sessions") == 0, "the old session to close")


def test_a_match_waits_for_its_only_server_to_come_back(serve, server, match):
    ticks, answers = match
    with RemoteGame([server], "--seed", SEED) as game:
        game.play(ticks[:60])
        kill(server)
        game.send(ticks[60:70])
        serve("--listen", server.address)
        game.play(ticks[70:])
        assert game.answers == answers


def test_a_run_ends_when_no_server_comes_back(server):
    with RemoteGame([server], "--reconnect-timeout", "200ms") as game:
        game.play([{}])
        kill(server)
        game.send([{}])
        assert re.search(f"no server took the match over.*{server.address}", game.error())


def test_a_move_to_another_pack_keeps_the_match_and_says_so(serve, tmp_path):
    (tmp_path / "new").mkdir()
    edited = GUARD_YAML.replace("facts:\n", "facts:\n  ammo: number\n")
    servers = [serve(guard_pack(tmp_path)), serve(guard_pack(tmp_path / "new", edited))]
    with RemoteGame(servers) as game:
        before = game.play([{"entities": [GUARD]}])
        kill(servers[0])
        after = game.play([{"time": 1, "entities": [{"id": 1, "facts": {"health": 5}}]}])
        assert [(order["job"], order["order"]) for order in after["orders"]] == [("flee", 2)]
        [notice] = after["notices"]
        assert re.search(f"{before['revision']}.*{after['revision']}.*by name", notice["message"])
        assert "notices" not in game.play([{"time": 2}])


def test_a_drain_hands_off_an_idle_match_with_nothing_to_replay(serve, match):
    ticks, answers = match
    servers = [serve("--checkpoint-seconds", 0, "--drain-seconds", 100), serve()]
    with RemoteGame(servers, "--seed", SEED) as game:
        game.play(ticks[:100])
        assert servers[0].stop() == 0
        game.play(ticks[100:])
        assert game.answers == answers
        assert metric(servers[1], "wits_ticks_total") == 20


def test_a_drain_gives_a_plain_client_a_checkpoint_to_go_on_from(serve, match):
    ticks, _ = match
    first, second = serve(), serve()
    with Stream(first.address, HELLO) as stream, Stream(second.address, HELLO) as unbroken:
        for tick in ticks[:20]:
            assert stream.decide(tick) == unbroken.decide(tick)
        first.process.terminate()
        checkpoint = stream.receive()["checkpoint"]
        assert (checkpoint["ticks"], checkpoint["last"]) == ("20", True)
        assert stream.status() == ("UNAVAILABLE", "the server is stopping")
        with Stream(second.address, {"hello": {"checkpoint": checkpoint["data"]}}) as resumed:
            for tick in ticks[20:40]:
                assert resumed.decide(tick) == unbroken.decide(tick)


def hold_up_a_drain(server):
    """A stream that reads nothing, and has more to read than fits in its window."""
    bulky = {"tick": {"world": {"note": "x" * 2**21}}}
    saves = [{"save": {}}] * 20
    stream = Stream(server.address, HELLO, bulky, *saves, options=(("grpc.http2.bdp_probe", 0),))
    wait_for(lambda: metric(server, "wits_ticks_total"), "the tick")
    return stream


def test_a_draining_server_is_not_ready_and_takes_no_session(serve):
    server = serve("--drain-seconds", 1000, "--write-timeout", 1000)
    with hold_up_a_drain(server):
        server.process.terminate()
        wait_for(lambda: not is_ready(server), "readiness to fail")
        assert server.get("/healthz") == "ok\n"
        assert wire.call(server.address, "/grpc.health.v1.Health/Check", b"") == b"\x08\x02"
        with Stream(server.address, HELLO) as late:
            assert late.status() == ("UNAVAILABLE", "the server is stopping")
        assert server.stop() == 0, "a second signal should end the drain"


def test_a_client_that_reads_nothing_delays_neither_other_handoffs_nor_the_end(serve):
    server = serve("--drain-seconds", 3, "--write-timeout", 1000)
    with hold_up_a_drain(server), Stream(server.address, RESUMABLE) as prompt:
        assert "welcome" in prompt.receive()
        assert server.stop() == 0
        assert prompt.receive()["checkpoint"]["last"]
    assert "the drain ran out of time" in server.output()


def test_old_streams_move_on_and_plain_ones_stay(serve, match):
    ticks, answers = match
    servers = [serve("--max-stream-seconds", "1ms") for _ in range(2)]
    with RemoteGame(servers, "--seed", SEED) as game, Stream(servers[0].address, HELLO) as plain:
        for tick in ticks[:60]:
            game.play([tick])
            plain.decide({})
        assert game.answers == answers[:60]
        assert plain.finish() == ("OK", "")
        wait_for(lambda: all(ended(server, "moved") > 1 for server in servers), "streams to move")
        assert sum(metric(server, "wits_ticks_total") for server in servers) == 120


def test_only_a_resumable_stream_gets_checkpoints_unasked(serve):
    address = serve("--checkpoint-seconds", "1ms").address
    with Stream(address, RESUMABLE) as resumable, Stream(address, HELLO) as plain:
        welcome = resumable.receive()["welcome"]
        seen = 0
        for answered in range(100_000):
            assert len(replies_to(plain, {})) == 1
            for reply in replies_to(resumable, {})[:-1]:
                assert int(reply["checkpoint"].get("ticks", 0)) == answered
                assert reply["checkpoint"]["revision"] == welcome["revision"]
                assert reply["checkpoint"]["unasked"]
                seen += 1
            if seen == 3:
                break
        assert seen == 3


def test_a_reload_sends_a_checkpoint_under_the_new_pack(serve, tmp_path):
    pack = guard_pack(tmp_path)
    server = serve(pack, "--checkpoint-seconds", 0)
    with Stream(server.address, RESUMABLE) as stream:
        old = stream.receive()["welcome"]["revision"]
        stream.decide({"entities": [GUARD]})
        (pack / "pack.yaml").write_text(GUARD_YAML.replace("50", "60"))
        wait_for(lambda: f'"{old}"}} 1' not in server.get("/metrics"), "the reload")
        checkpoint, decisions = replies_to(stream, {})
        assert checkpoint["checkpoint"]["revision"] == decisions["decisions"]["revision"] != old
        assert len(replies_to(stream, {})) == 1


def test_large_ticks_replies_and_checkpoints_travel_in_pieces(serve, tmp_path):
    pack = guard_pack(tmp_path)
    crowd = {"entities": [GUARD | {"id": id} for id in range(1, 30_001)]}
    notes = [{"time": n, "world": {f"note{n}": "x" * 3 * 2**20}} for n in (1, 2)]
    last = {"time": 3, "entities": [{"id": 30_000, "facts": {"health": 1}}]}
    servers = [serve(pack, "--max-message-mb", 1, "--drain-seconds", 100) for _ in range(2)]
    with RemoteGame(servers) as game:
        game.play([crowd, *notes])
        assert servers[0].stop() == 0
        game.play([last])
        assert "".join(game.answers) == play([crowd, *notes, last], pack)
        assert metric(servers[1], "wits_ticks_total") == 1


CROWD = {"entities": [GUARD | {"id": id} for id in range(1, 5001)]}


def wound(n):
    return {"time": n, "entities": [{"id": n, "facts": {"health": 1}}]}


def checkpoints_until(stream, is_enough):
    """Wounds one guard a tick. Returns the checkpoints, each with the ticks answered by then."""
    assert "welcome" in stream.receive()
    replies_to(stream, CROWD)
    found = []
    for answered in range(1, 100_000):
        found += [
            (answered, each["checkpoint"]) for each in replies_to(stream, wound(answered))[:-1]
        ]
        if found and is_enough(found[-1][1]):
            return found
    raise AssertionError("no checkpoint came")


def data_of(checkpoint):
    return base64.b64decode(checkpoint["data"])


def test_a_large_checkpoint_comes_in_parts_between_the_replies(serve, tmp_path):
    address = serve(guard_pack(tmp_path), "--checkpoint-seconds", "1ms").address
    with Stream(address, {"hello": RESUMABLE["hello"] | {"takes_parts": True}}) as stream:
        found = checkpoints_until(
            stream,
            lambda part: int(part.get("offset", 0)) + len(data_of(part)) == int(part["size"]),
        )
    moments, parts = zip(*found, strict=True)
    covered = moments[0]
    assert len(parts) > 2 and moments == tuple(range(covered, covered + len(parts)))
    assert {int(part["ticks"]) for part in parts} == {covered}

    with Stream(address, HELLO) as plain:
        for tick in [CROWD, *map(wound, range(1, covered))]:
            plain.decide(tick)
        plain.send({"save": {}})
        assert b"".join(map(data_of, parts)) == data_of(plain.receive()["checkpoint"])


def test_a_client_that_takes_no_parts_gets_whole_checkpoints(serve, tmp_path):
    address = serve(guard_pack(tmp_path), "--checkpoint-seconds", "1ms").address
    with Stream(address, RESUMABLE) as stream:
        [(answered, checkpoint)] = checkpoints_until(stream, lambda _: True)
    assert int(checkpoint["ticks"]) == answered and "size" not in checkpoint
    assert len(data_of(checkpoint)) > 2**17


def test_a_match_goes_on_exactly_from_a_checkpoint_that_came_in_parts(serve, tmp_path):
    pack = guard_pack(tmp_path)
    ticks = [CROWD, *map(wound, range(1, 60))]
    servers = [serve(pack, "--checkpoint-seconds", "1ms") for _ in range(2)]
    with RemoteGame(servers) as game:
        game.play(ticks[:50])
        kill(servers[0])
        game.play(ticks[50:])
        assert "".join(game.answers) == play(ticks, pack)
        assert 10 < metric(servers[1], "wits_ticks_total") < len(ticks)


def piece(data, last=False):
    return {"piece": {"data": base64.b64encode(data).decode(), "last": last}}


BAD_PIECES = {
    "interrupted": ([piece(b"\x12"), {"tick": {}}], "INVALID_ARGUMENT", "between the pieces"),
    "no request": ([piece(b"\x12"), piece(b"\x7f", True)], "INVALID_ARGUMENT", "not a valid"),
    "nested": ([piece(b"\x22\x00", True)], "INVALID_ARGUMENT", "a tick or a save"),
    "endless": ([piece(b"x" * 2**19)] * 3, "RESOURCE_EXHAUSTED", "--max-session-mb"),
}


@pytest.mark.parametrize(("requests", "code", "cause"), BAD_PIECES.values(), ids=BAD_PIECES)
def test_bad_pieces_end_the_stream_with_the_cause(serve, requests, code, cause):
    server = serve("--max-session-mb", 1, "--max-message-mb", 1)
    with Stream(server.address, HELLO, *requests) as stream:
        status = stream.status()
    assert status[0] == code
    assert cause in status[1]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda saved: saved[:-1], "cut short"),
        (lambda saved: saved[:-1] + bytes([saved[-1] ^ 1]), "damaged"),
        (lambda saved: saved[:4] + struct.pack("<I", 999) + saved[8:], "format 999"),
    ],
    ids=["cut", "one bit", "newer"],
)
def test_a_bad_checkpoint_is_refused_with_the_reason(server, damage, reason):
    with Stream(server.address, HELLO, {"save": {}}) as stream:
        saved = base64.b64decode(stream.receive()["checkpoint"]["data"])
    hello = {"hello": {"checkpoint": base64.b64encode(damage(saved)).decode(), "resumable": True}}
    with Stream(server.address, hello) as stream:
        code, message = stream.status()
    assert code == "INVALID_ARGUMENT"
    assert reason in message


def versioned(folder, version):
    (folder / version).mkdir()
    return guard_pack(folder / version, GUARD_YAML + f"version: {version}\n")


def test_a_hello_may_require_a_name_and_a_least_version(serve, tmp_path):
    server = serve(versioned(tmp_path, "1.10"))
    for name, version in itertools.product(["", "guard", "GUARD"], ["", "1", "1.9", "01.10.0"]):
        with Stream(server.address, {"hello": {"pack": name, "version": version}}) as stream:
            assert stream.decide({})
    for name, version in [("riot", "1"), ("guard", "1.11"), ("guard", "1.10.1"), ("guard", "2")]:
        with Stream(server.address, {"hello": {"pack": name, "version": version}}) as stream:
            code, message = stream.status()
        assert code == "FAILED_PRECONDITION"
        assert re.search(f"'{name}'.*'{version}'.*'guard'.*'1.10'", message)
    assert ended(server, "refused") == 4


def test_a_game_finds_the_replica_with_the_pack_that_it_needs(wits, serve, tmp_path):
    old, new = serve(versioned(tmp_path, "1")), serve(versioned(tmp_path, "2"))
    needs = ["--require-pack", "guard", "--require-version", 2]
    with RemoteGame([old, new], *needs) as game:
        game.play([{}])
        assert [metric(server, "wits_ticks_total") for server in (old, new)] == [0, 1]
    result = run(wits, "run", "--remote", old.address, *needs, stdin=as_lines([{}]))
    assert (result.returncode, result.stdout) == (1, "")
    assert re.search("needs.*'2'.*this is.*'1'", result.stderr)


def test_a_reload_to_a_lower_version_decides_nothing_for_a_game_that_needs_more(serve, tmp_path):
    pack = versioned(tmp_path, "2")
    server = serve(pack)
    with Stream(server.address, {"hello": {"version": "2"}}) as stream:
        old = stream.decide({})["revision"]
        (pack / "pack.yaml").write_text(GUARD_YAML + "version: 1\n")
        wait_for(lambda: f'"{old}"}} 1' not in server.get("/metrics"), "the reload")
        with pytest.raises(Exception, match="FAILED_PRECONDITION"):
            stream.decide({})


ROLLOUT = """\
format: 1
facts: {{health: {{default: 100}}}}
behaviors: {{run: {{when: health < {nerve}, weight: 2}}, watch: {{}}, stir: {{}}}}
archetypes: {{guard: {{behaviors: [run, watch]}}, cook: {{behaviors: stir}}}}
rules: {{gasp: {{concept: hurt, matchonce: true, when: health < {nerve}, lines: Oh!}}}}
arenas:
  yard:
    max_active: {most}
    zones: {{out: {{spawn_points: gate, entry_points: gate}}}}
    entry_points: {{gate: {{at: [0, 0]}}}}
"""


@pytest.mark.parametrize("order", [(0, 1), (1, 0), (0, 1, 1), (1, 0, 1)], ids=str)
def test_a_crash_during_a_rollout_loses_and_repeats_nothing(serve, tmp_path, order):
    packs = [ROLLOUT.format(nerve=20, most=2), ROLLOUT.format(nerve=60, most=4)]
    servers = []
    for n, which in enumerate(order):
        (tmp_path / str(n)).mkdir()
        pack = guard_pack(tmp_path / str(n), packs[which])
        servers.append(serve(pack, "--checkpoint-seconds", 0))
    wave = [{"id": id, "arena": "yard", "archetype": "cook"} for id in range(11, 17)]
    hurt = {"events": [{"id": 1, "name": "hurt"}]}
    with RemoteGame(servers) as game:
        game.play([{"time": 1, "entities": [GUARD], "spawns": wave}])
        game.play([{"time": 2, "entities": [{"id": 1, "facts": {"health": 45}}]} | hurt])
        [stirring] = game.play([{"time": 3, "entities": [{"id": 2, "archetype": "cook"}]}])[
            "orders"
        ]
        for server in servers[:-1]:
            kill(server)
            game.play([{"time": 4}])
        done = {"id": 2, "order": stirring["order"], "status": "done"}
        assert game.play([{"time": 5, "reports": [done]}])["orders"][0]["job"] == "stir"
        for time in (6, 7, 8):
            granted = [
                spawn["id"]
                for each in parsed("".join(game.answers))
                for spawn in each.get("spawns", [])
            ]
            game.play([{"time": time, "removed": granted}])
        jobs = [
            order.get("job")
            for each in parsed("".join(game.answers))
            for order in each.get("orders", [])
            if order["id"] == "1"
        ]
        assert jobs[-1] == ("watch", "run")[order[-1]]
        game.play([{"time": 60, "entities": [{"id": 1, "facts": {"health": 5}}]} | hurt])
    answers = parsed("".join(game.answers))
    assert [spawn["id"] for each in answers for spawn in each.get("spawns", [])] == [
        str(request["id"]) for request in wave
    ]
    assert sum(len(each.get("lines", [])) for each in answers) == 1
