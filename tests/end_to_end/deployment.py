"""What the tests of deploy/ share."""

import contextlib
import queue
import socket
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import grpc
from programs import PATIENCE_SECONDS, ROOT, run
from wire import encode

DEPLOY = ROOT / "deploy"


def output_of(*command: object) -> str:
    result = run(*command)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


@contextlib.contextmanager
def running(command: list, log: Path, env: dict | None = None) -> Iterator[Callable[[], str]]:
    """Runs a program in the background. Yields a function that gives its output so far."""
    with log.open("wb") as file:
        process = subprocess.Popen(map(str, command), stdout=file, stderr=file, env=env)

    def output() -> str:
        assert process.poll() is None, f"{command[0]} ended:\n{log.read_text()}"
        return log.read_text()

    try:
        yield output
    finally:
        process.kill()
        process.wait()


class BareStream:
    """A Play call on a channel that it may share. Unlike the SDK's, it never moves."""

    def __init__(self, channel: grpc.Channel, token: str | None = None) -> None:
        self._requests = queue.SimpleQueue()
        self._requests.put(encode("PlayRequest", {"hello": {}}))
        self._replies = channel.stream_stream("/wits.v1.DecisionService/Play")(
            iter(self._requests.get, None),
            timeout=PATIENCE_SECONDS,
            metadata=[("authorization", f"Bearer {token}")] if token else [],
        )

    def is_answered(self) -> bool:
        """Sends a tick, and waits for a reply or the end of the stream."""
        self._requests.put(encode("PlayRequest", {"tick": {}}))
        try:
            return next(self._replies, None) is not None
        except grpc.RpcError:
            return False
