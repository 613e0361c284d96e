"""The HAProxy configuration, before two real replicas."""

import contextlib
import http.server
import os
import re
import signal
import socketserver
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import grpc
import pytest
from deployment import DEPLOY, BareStream, free_address, running
from programs import PATIENCE_SECONDS, Server, run, tool, wait_for
from remote_game import RemoteGame, kill, metric, stall
from sample_play import brawl
from wire import connect

CONFIG = DEPLOY / "haproxy/haproxy.cfg"


def sessions_on(replica: Server) -> float:
    return metric(replica, "wits_sessions")


class InBackground:
    """Runs a socket server with its `Handler` on a free loopback port, until its block ends."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), self.Handler)
        threading.Thread(target=self.serve_forever, args=[0.02]).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class Readiness(InBackground, http.server.HTTPServer):
    """Stands in for an admin port. Answers with `status`, or hangs up if that is None."""

    status: int | None = 200

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.server.status:
                self.send_response_only(self.server.status if self.path == "/readyz" else 500)
                self.end_headers()


@dataclass
class Cluster:
    replicas: list[Server]
    readiness: list[Readiness]
    channel: grpc.Channel
    log: Callable[[], str]

    def open_streams(self, count: int) -> list[BareStream]:
        streams = []
        for _ in range(count):
            streams.append(BareStream(self.channel))
            assert streams[-1].is_answered()
        return streams

    def sessions(self) -> list[float]:
        return [sessions_on(replica) for replica in self.replicas]

    def set_first_status(self, status: int | None, logged: str) -> None:
        self.readiness[0].status = status
        wait_for(lambda: f"replica-1 is {logged}" in self.log(), f"HAProxy to log {logged}")


@contextlib.contextmanager
def haproxy(
    replicas, admin_ports, folder, config=CONFIG, **overrides
) -> Iterator[tuple[str, Callable[[], str]]]:
    """Yields its address, and a function that gives its log."""
    command = [tool("haproxy"), "-db", "-f", config]
    settings = {"WITS_LISTEN": free_address()}
    for number, (replica, port) in enumerate(zip(replicas, admin_ports, strict=True), 1):
        settings[f"WITS_REPLICA_{number}"] = replica.address
        settings[f"WITS_ADMIN_PORT_{number}"] = str(port)
    with running(command, folder / "log", os.environ | settings | overrides) as log:
        with connect(settings["WITS_LISTEN"]) as channel:
            grpc.channel_ready_future(channel).result(PATIENCE_SECONDS)
        yield settings["WITS_LISTEN"], log


@pytest.fixture
def cluster(serve, tmp_path) -> Iterator[Cluster]:
    """The test decides what each replica's readiness check answers."""
    with contextlib.ExitStack() as stack:
        replicas = [serve(), serve()]
        readiness = [stack.enter_context(Readiness()) for _ in replicas]
        ports = [each.server_port for each in readiness]
        address, log = stack.enter_context(haproxy(replicas, ports, tmp_path))
        yield Cluster(replicas, readiness, stack.enter_context(connect(address)), log)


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
    kill(cluster.replicas[0])
    streams = cluster.open_streams(4)
    assert sessions_on(cluster.replicas[1]) == len(streams)


class NameServer(InBackground, socketserver.UDPServer):
    """Gives `address` for every name, or knows none if that is None."""

    address: str | None = None

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            query, channel = self.request
            question = query[12 : query.index(0, 12) + 5]
            code, records = 0, []
            if (address := self.server.address) is None:
                code = 3
            elif question[-4:-2] == b"\0\1":
                records = [b"\xc0\x0c\0\1\0\1\0\0\0\1\0\4" + bytes(map(int, address.split(".")))]
            header = query[:2] + bytes([0x81, 0x80 | code, 0, 1, 0, len(records), 0, 0, 0, 0])
            channel.sendto(header + question + b"".join(records), self.client_address)


def test_names_from_the_hosts_file_stay_and_those_from_dns_are_followed(serve, tmp_path):
    absent = run("env", "LD_PRELOAD=libnss_wrapper.so", "true").stderr
    if absent and not os.environ.get("WITS_REQUIRE_TOOLS"):
        pytest.skip("libnss-wrapper is not installed")
    assert not absent
    first = serve()
    port, admin_port = (address.rpartition(":")[2] for address in (first.address, first.admin))
    moved = serve("--listen", f"127.0.0.2:{port}", "--admin", f"127.0.0.2:{admin_port}")
    (tmp_path / "hosts").write_text("127.0.0.1 wits-1.test\n127.0.0.1 wits-2.test\n")
    named = {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_HOSTS": str(tmp_path / "hosts")}
    named |= {f"WITS_REPLICA_{number}": f"wits-{number}.test:{port}" for number in (1, 2)}

    with contextlib.ExitStack() as stack:
        dns = stack.enter_context(NameServer())
        config = tmp_path / "haproxy.cfg"
        own_dns = f"nameserver own 127.0.0.1:{dns.server_address[1]}"
        config.write_text(CONFIG.read_text().replace("parse-resolv-conf", own_dns))

        def balancer(**settings: str) -> grpc.Channel:
            folder = tmp_path / f"balancer-{len(settings)}"
            folder.mkdir()
            started = haproxy([first] * 2, [admin_port] * 2, folder, config, **named, **settings)
            return stack.enter_context(connect(stack.enter_context(started)[0]))

        fixed, following = balancer(), balancer(WITS_FOLLOW_DNS="1")
        streams = [BareStream(fixed), BareStream(following)]
        time.sleep(36)  # Left to itself, HAProxy drops a name that DNS has not known for 30 s.
        assert all(stream.is_answered() for stream in streams)

        dns.address = "127.0.0.2"
        kill(first)
        wait_for(lambda: BareStream(following).is_answered(), "the new address")
        assert metric(moved, "wits_ticks_total") > 0


class Crowd:
    """Games that play without a break, but save some ticks for each act of a test."""

    ACTS = 4
    TICKS_AN_ACT = 80

    def __init__(self, stack: contextlib.ExitStack, address: str, size: int) -> None:
        self.matches = [brawl(seed, self.ACTS * self.TICKS_AN_ACT) for seed in range(size)]
        self._pool = stack.enter_context(ThreadPoolExecutor(size))
        self.games = [stack.enter_context(RemoteGame(address, "--seed", n)) for n in range(size)]
        self._played = 0

    def play_through(self, disturb: Callable[[], object]) -> None:
        """Plays one act. `disturb` comes while ticks are under way, and some come after it."""
        first, self._played = self._played, self._played + self.TICKS_AN_ACT
        disturbed = threading.Event()

        def play(game: RemoteGame, ticks: list[dict]) -> None:
            for tick in ticks[:-10]:
                game.play([tick])
                disturbed.wait(0.02)
            disturbed.wait(PATIENCE_SECONDS)
            game.play(ticks[-10:])

        plays = [
            self._pool.submit(play, game, ticks[first : self._played])
            for game, (ticks, _) in zip(self.games, self.matches, strict=True)
        ]
        try:
            wait_for(lambda: all(len(g.answers) > first + 5 for g in self.games), "some ticks")
            disturb()
        finally:
            disturbed.set()
        for each in plays:
            each.result()


def test_matches_are_exact_through_a_kill_a_stall_and_a_rolling_restart(serve, tmp_path):
    often = ("--checkpoint-seconds", "50ms")
    replicas = [serve(*often), serve(*often)]
    ports = [replica.admin.rpartition(":")[2] for replica in replicas]

    with contextlib.ExitStack() as stack:
        address, log = stack.enter_context(haproxy(replicas, ports, tmp_path))
        crowd = Crowd(stack, address, size=4)

        def await_state(index: int, *states: str) -> None:
            pattern = rf"replica-{index + 1} is (UP|DOWN|stopping)"
            wait_for(lambda: ["UP", *re.findall(pattern, log())][-1] in states, f"{states}")

        def start_again(index: int) -> None:
            await_state(index, "DOWN")
            where = ("--listen", replicas[index].address, "--admin", f"127.0.0.1:{ports[index]}")
            replicas[index] = serve(*often, *where)
            await_state(index, "UP")

        def restart(index: int) -> None:
            assert replicas[index].stop() == 0
            start_again(index)

        def busiest() -> int:
            wait_for(lambda: sum(map(sessions_on, replicas)) == 4, "every match to have a replica")
            return max((0, 1), key=lambda index: sessions_on(replicas[index]))

        victim = busiest()
        crowd.play_through(lambda: kill(replicas[victim]))
        start_again(victim)

        victim = busiest()
        crowd.play_through(lambda: stall(replicas[victim]))
        replicas[victim].process.send_signal(signal.SIGCONT)
        await_state(victim, "UP")

        victim = busiest()
        crowd.play_through(lambda: restart(victim))
        crowd.play_through(lambda: restart(1 - victim))

        assert metric(replicas[victim], "wits_resumes_total") >= 4
        for game, (_, undisturbed) in zip(crowd.games, crowd.matches, strict=True):
            assert game.answers == undisturbed
