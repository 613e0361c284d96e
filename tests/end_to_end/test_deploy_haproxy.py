"""The HAProxy configuration, before two real replicas whose readiness the test decides."""

import contextlib
import http.server
import os
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import grpc
import pytest
from deployment import DEPLOY, Stream, connect, free_address, running, sessions_on
from programs import PATIENCE_SECONDS, Server, tool, wait_for


class Readiness(http.server.HTTPServer):
    """Stands in for an admin port. Answers with `status`, or hangs up if that is None."""

    status: int | None = 200

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.server.status:
                self.send_response_only(self.server.status if self.path == "/readyz" else 500)
                self.end_headers()

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), self.Handler)
        threading.Thread(target=self.serve_forever, args=[0.02]).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


@dataclass
class Cluster:
    replicas: list[Server]
    readiness: list[Readiness]
    channel: grpc.Channel
    log: Callable[[], str]

    def open_streams(self, count: int) -> list[Stream]:
        streams = []
        for _ in range(count):
            streams.append(Stream(self.channel))
            assert streams[-1].is_answered()
        return streams

    def sessions(self) -> list[float]:
        return [sessions_on(replica) for replica in self.replicas]

    def set_first_status(self, status: int | None, logged: str) -> None:
        self.readiness[0].status = status
        wait_for(lambda: f"replica-1 is {logged}" in self.log(), f"HAProxy to log {logged}")


@pytest.fixture
def cluster(serve, tmp_path) -> Iterator[Cluster]:
    command = [tool("haproxy"), "-db", "-f", DEPLOY / "haproxy/haproxy.cfg"]
    with contextlib.ExitStack() as stack:
        replicas = [serve(), serve()]
        readiness = [stack.enter_context(Readiness()) for _ in replicas]
        settings = {"WITS_LISTEN": free_address()}
        for index, replica in enumerate(replicas):
            settings[f"WITS_REPLICA_{index + 1}"] = replica.address
            settings[f"WITS_ADMIN_PORT_{index + 1}"] = str(readiness[index].server_port)
        log = stack.enter_context(running(command, tmp_path / "log", os.environ | settings))
        channel = stack.enter_context(connect(settings["WITS_LISTEN"]))
        grpc.channel_ready_future(channel).result(PATIENCE_SECONDS)
        yield Cluster(replicas, readiness, channel, log)


def test_streams_of_one_connection_are_spread_over_the_replicas(cluster):
    streams = cluster.open_streams(6)
    assert cluster.sessions() == [3, 3]
    assert all(stream.is_answered() for stream in streams)


def test_draining_replica_keeps_its_streams_and_gets_no_more(cluster):
    streams = cluster.open_streams(2)
    cluster.set_first_status(503, "stopping")
    streams += cluster.open_streams(2)
    assert cluster.sessions() == [1, 3]
    assert all(stream.is_answered() for stream in streams)

    cluster.set_first_status(200, "UP")
    streams += cluster.open_streams(2)
    assert cluster.sessions() == [3, 3]


def test_silent_replica_loses_its_streams(cluster):
    streams = cluster.open_streams(2)
    cluster.set_first_status(None, "DOWN")
    assert sorted(stream.is_answered() for stream in streams) == [False, True]


def test_dead_replica_is_passed_over_before_its_checks_fail(cluster):
    cluster.replicas[0].process.kill()
    cluster.replicas[0].process.wait()
    streams = cluster.open_streams(4)
    assert sessions_on(cluster.replicas[1]) == len(streams)
