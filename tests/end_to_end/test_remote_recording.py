"""A remote match is recorded, and keeps its name, whatever happens to its servers."""

import base64
import json
import os
import shutil
import struct

import grpc
import pytest
import wire
from programs import ROOT, program, run, wait_for
from remote_game import RemoteGame, ended, kill
from sample_play import GUARD, GUARD_YAML, as_lines, brawl, guard_pack, parsed
from wire import Stream

SEED = 7
WANTS_PACK = {"hello": {"resumable": True, "wants_pack": True}}
PACK, TICK, KEYFRAME = 2, 3, 4


@pytest.fixture(scope="module")
def match():
    return brawl(SEED, 300)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "match.witsrec"


def kinds_in(file):
    """Of its whole records."""
    data, at, kinds = file.read_bytes(), 12, []
    while at + 16 < len(data):
        body = at + 16
        at = body + struct.unpack_from("<I", data, at)[0]
        if at <= len(data):
            kinds.append(data[body])
    return kinds


def expect_faithful(file, ticks):
    wait_for(lambda: kinds_in(file).count(TICK) >= ticks, "the recording")
    result = run(program("wits"), "replay", file, "--json")
    report = json.loads(result.stdout)
    assert (report["ticks"], report["first"]) == (ticks, None)


def notices(game):
    answers = parsed("".join(game.answers))
    return [notice["message"] for each in answers for notice in each.get("notices", [])]


def edited_riot(folder, weight):
    """A riot pack in which every NPC is tempted by one more behavior."""
    shutil.copytree(ROOT / "examples/riot", folder, dirs_exist_ok=True)
    (folder / "more.yaml").write_text(
        f"behaviors: {{dance: {{weight: {weight}}}, sit: {{when: health < 50}}}}\n"
        "archetypes: {dancer: {behaviors: [dance, sit]}}\n"
    )
    return folder


def with_dancers(ticks):
    """Reports go, as they would name the orders of another match."""
    return [
        tick
        | {"reports": []}
        | {
            "entities": [
                *tick["entities"],
                {"id": 500 + n % 3, "archetype": "dancer", "facts": {"health": n * 37 % 100}},
            ]
        }
        for n, tick in enumerate(ticks)
    ]


def await_reload(server, revision):
    wait_for(lambda: f'"{revision}"}} 1' not in server.get("/metrics"), "the reload")


def test_a_run_records_with_a_keyframe_every_128_ticks(wits, serve, match, file):
    ticks, answers = match
    remote = ["--remote", serve("--checkpoint-seconds", "1ms").address, "--seed", SEED]
    result = run(wits, "run", *remote, "--record", file, stdin=as_lines(ticks))
    assert result.stdout == "".join(answers)
    assert kinds_in(file) == [1, PACK] + ([TICK] * 128 + [KEYFRAME]) * 2 + [TICK] * 44
    expect_faithful(file, len(ticks))


@pytest.mark.parametrize("interval", [0, "1ms"])
def test_each_tick_is_recorded_once_across_kills_under_one_name(serve, match, file, interval):
    ticks, answers = match
    servers = [serve("--checkpoint-seconds", interval) for _ in range(4)]
    with RemoteGame(servers, "--seed", SEED, "--record", file) as game:
        for n, server in enumerate(servers[:3]):
            game.play(ticks[100 * n : 100 * n + 20])
            game.send(ticks[100 * n + 20 : 100 * n + 60])
            kill(server)
            game.play(ticks[100 * n + 60 : 100 * n + 100])
        assert game.answers == answers
        expect_faithful(file, len(ticks))
    assert kinds_in(file).count(PACK) == 1
    names = {each.wait_for_output('session opened.*"match":"(.+?)"')[1] for each in servers}
    assert len(names) == 1


@pytest.mark.parametrize("order", [(0, 1), (1, 0, 1), (0, 1, 1)], ids=str)
def test_kills_during_a_rollout_leave_a_faithful_recording(serve, match, file, tmp_path, order):
    ticks = with_dancers(match[0])
    packs = [edited_riot(tmp_path / str(weight), weight) for weight in (0.1, 9)]
    servers = [serve(packs[which], "--checkpoint-seconds", 0) for which in order]
    with RemoteGame(servers, "--record", file) as game:
        for n, server in enumerate(servers):
            game.play(ticks[90 * n : 90 * n + 50])
            game.send(ticks[90 * n + 50 : 90 * n + 80])
            if server is not servers[-1]:
                kill(server)
            game.play(ticks[90 * n + 80 : 90 * n + 90])
        assert any("loaded by name" in each for each in notices(game))
        expect_faithful(file, 90 * len(servers))


def test_hand_offs_between_two_packs_leave_a_faithful_recording(serve, match, file, tmp_path):
    packs = [edited_riot(tmp_path / str(weight), weight) for weight in (0.1, 9)]
    servers = [serve(pack, "--max-stream-seconds", "1ms") for pack in packs]
    with RemoteGame(servers, "--record", file) as game:
        game.play(with_dancers(match[0][:40]))
        expect_faithful(file, 40)
    assert all(ended(server, "moved") > 1 for server in servers)


def test_a_servers_reloads_are_recorded(serve, match, file, tmp_path):
    ticks = with_dancers(match[0])
    pack = edited_riot(tmp_path / "riot", 0.1)
    server = serve(pack)
    with RemoteGame([server], "--record", file) as game:
        for n, weight in enumerate((9, 0.2)):
            revision = game.play(ticks[100 * n : 100 * n + 100])["revision"]
            more = pack / "more.yaml"
            more.write_text(edited_riot(tmp_path / "next", weight).joinpath(more.name).read_text())
            await_reload(server, revision)
        game.play(ticks[200:])
        expect_faithful(file, len(ticks))
    assert kinds_in(file).count(PACK) == 3


def test_a_recording_goes_on_at_a_secretive_replica_until_it_lacks_a_pack(serve, file, tmp_path):
    pack = guard_pack(tmp_path)
    servers = [serve(pack), serve(pack, "--share-pack", "none")]
    with RemoteGame(servers, "--record", file) as game:
        game.play([{"entities": [GUARD]}])
        kill(servers[0])
        revision = game.play([{"time": 1}])["revision"]
        (pack / "pack.yaml").write_text(GUARD_YAML.replace("50", "60"))
        await_reload(servers[1], revision)
        game.play([{"time": 2}, {"time": 3}])
        [notice] = notices(game)
        assert "the recording has stopped" in notice
        assert "--share-pack" in notice
        expect_faithful(file, 2)


def test_a_guarded_server_shares_its_pack_only_when_told_to(wits, serve, file, tmp_path):
    token = tmp_path / "token"
    token.write_text("a-token-that-is-long-enough\n")

    def record(*flags):
        remote = ["--remote", serve("--token-file", token, *flags).address, "--token-file", token]
        return run(wits, "run", *remote, "--record", file, stdin="{}\n")

    refused = record()
    assert (refused.returncode, refused.stdout, file.exists()) == (1, "", False)
    assert "--share-pack all" in refused.stderr
    assert record("--share-pack", "all").returncode == 0
    expect_faithful(file, 1)


def test_a_stalled_disk_holds_up_no_tick_and_loses_none(serve, match, file, tmp_path):
    ticks, _ = match
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with (
        RemoteGame([serve(guard_pack(tmp_path))], "--record", pipe) as game,
        pipe.open("rb") as disk,
    ):
        game.play(ticks)  # They take several times what a pipe holds.
        with file.open("wb", buffering=0) as copy:
            while kinds_in(file).count(TICK) < len(ticks):
                copy.write(disk.read1())
    expect_faithful(file, len(ticks))


def test_a_run_whose_recording_fails_plays_on_and_then_says_so(wits, server, match, file):
    ticks, _ = match
    limited = ["bash", "-c", 'trap "" XFSZ; ulimit -f 100; exec "$@"', "-", wits]
    result = run(
        *limited, "run", "--remote", server.address, "--record", file, stdin=as_lines(ticks)
    )
    assert (result.returncode, len(parsed(result.stdout))) == (1, len(ticks))
    assert "File too large" in result.stderr


@pytest.mark.parametrize("header", ["forwarded", "x-forwarded-for", "via"])
def test_a_call_through_a_proxy_gets_no_pack(server, header):
    with wire.connect(server.address) as channel:
        play = channel.stream_stream("/wits.v1.DecisionService/Play")
        [reply] = play(iter([wire.encode("PlayRequest", WANTS_PACK)]), metadata=[(header, "a")])
    welcome = wire.decode("PlayResponse", reply)["welcome"]
    assert "pack" not in welcome
    assert "--share-pack" in welcome["packWithheld"]


def test_only_the_files_that_were_read_are_sent_and_only_when_wanted(serve, tmp_path):
    pack = guard_pack(tmp_path)
    (pack / "tests").mkdir()
    for name in ("notes.txt", ".env", ".old.yaml", "deploy.yml", "tests/guard.yaml"):
        (pack / name).write_text("password: swordfish\n")
    address = serve(pack).address

    def welcome(**hello):
        with Stream(address, {"hello": {"resumable": True} | hello}) as stream:
            return stream.receive()["welcome"]

    first = welcome(wants_pack=True)
    paths = [base64.b64decode(each["path"]) for each in first["pack"]["files"]]
    assert paths == [b"pack.yaml", b"talk.txt"]
    assert "pack" not in welcome()
    assert "pack" not in welcome(wants_pack=True, held_revision=first["revision"])


@pytest.mark.parametrize(
    ("requests", "cause"),
    [
        ([{"hello": {"match": "n" * 101}}], "101 bytes"),
        ([{"hello": {"match": "a\nb"}}], "control character"),
        ([{"hello": {"wants_pack": True}}], "resumable"),
        ([{"hello": {}}, {"tick": {}, "questions": [{"id": 1}] * 17}], "may have 16"),
        ([{"hello": {}}, {"save": {}, "questions": [{"id": 1}]}], "go with a tick"),
    ],
)
def test_a_bad_name_or_request_ends_the_stream_with_the_cause(server, requests, cause):
    with Stream(server.address, *requests) as stream:
        code, message = stream.status()
    assert code == "INVALID_ARGUMENT"
    assert cause in message


def test_explain_finds_a_match_by_its_name(serve, tmp_path):
    server = serve(guard_pack(tmp_path))
    with (
        RemoteGame([server], "--match", "calm") as calm,
        RemoteGame([server], "--match", "épique") as epic,
        wire.connect(server.address) as channel,
    ):
        calm.play([{"entities": [GUARD]}])
        epic.play([{"entities": [GUARD | {"id": 2, "facts": {"health": 5}}]}])
        explain = channel.unary_unary("/wits.v1.DecisionService/Explain")
        asked = explain.future(wire.encode("ExplainRequest", {"id": 2, "match": "épique"}))
        wait_for(lambda: epic.play([{}]) and asked.done(), "the explanation")
        assert "flee" in wire.decode("ExplainResponse", asked.result())["text"]
        with pytest.raises(grpc.RpcError, match="no match 'lost'"):
            explain(wire.encode("ExplainRequest", {"id": 2, "match": "lost"}))
