"""A log that nobody reads, and files that may not grow."""

import contextlib
import json
import os
import resource
import subprocess
from types import SimpleNamespace

import grpc
import pytest
from deployment import BareStream, free_address
from programs import PATIENCE_SECONDS, http_get, run, wait_for
from remote_game import metric
from sample_play import as_lines
from wire import Stream, connect

DROPPED = "wits_log_lines_dropped_total"
CROWD = {"entities": [{"id": n, "archetype": "thug"} for n in range(1, 2000)]}


@pytest.fixture(params=["blocking", "non-blocking"])
def unread(wits, tmp_path, request):
    """A server that needs a token, and whose output goes to a pipe that is full from the start."""
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(writing, b"\n" * 4096)
    os.set_blocking(writing, request.param == "blocking")
    (tmp_path / "token").write_text("right")
    address, admin = free_address(), free_address()
    command = [wits, "serve", "--listen", address, "--admin", admin]
    command += ["--token-file", tmp_path / "token"]
    with (
        open(reading) as log,
        subprocess.Popen(command, stdout=writing, stderr=writing) as process,
    ):
        os.close(writing)

        def get(path: str) -> str:
            with contextlib.suppress(OSError):
                return http_get(f"http://{admin}{path}")
            return ""

        try:
            wait_for(lambda: get("/readyz"), "the server to start")
            with connect(address) as channel:
                yield SimpleNamespace(process=process, log=log, get=get, channel=channel)
        finally:
            process.kill()


def test_matches_go_on_while_the_log_is_not_read_and_lost_lines_are_counted(unread):
    refused = 0
    while metric(unread, DROPPED) == 0:
        for _ in range(500):
            with pytest.raises(grpc.RpcError, match="UNAUTHENTICATED"):
                unread.channel.unary_unary("/wits.v1.DecisionService/Match")(b"", PATIENCE_SECONDS)
        refused += 500
    match = BareStream(unread.channel, "right")
    assert match.is_answered()

    written = 0
    for entry in (json.loads(line) for line in unread.log if line.startswith("{")):
        if entry["message"] == "log lines dropped":
            break
        written += entry["message"] in ("call refused", "session opened")
    assert entry["lines"] == metric(unread, DROPPED) == refused + 1 - written


def test_a_server_stops_though_its_log_is_not_read(unread):
    unread.process.terminate()
    assert unread.process.wait(PATIENCE_SECONDS) == 0


def test_a_limit_on_file_size_stops_the_recording_and_not_the_match(serve, tmp_path):
    server = serve("--record", tmp_path)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100_000, 100_000))
    with Stream(server.address, {"hello": {}}) as stream:
        for time in range(1, 10):
            assert stream.decide(CROWD | {"time": time})["time"] == time
    server.wait_for_output("recording stopped.*File too large")


def test_a_limit_on_file_size_fails_a_save_and_leaves_the_old_one(wits, tmp_path):
    (tmp_path / "save").write_text("old")
    limited = ["sh", "-c", 'ulimit -f 1 && exec "$@"', "-"]
    result = run(*limited, wits, "run", "--save", tmp_path / "save", stdin=as_lines([CROWD]))
    assert (result.returncode, "File too large" in result.stderr) == (1, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"save": "old"}
