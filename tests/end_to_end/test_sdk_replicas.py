"""How matches find their replicas behind one name or one balancer."""

import contextlib
import itertools
import os
import select
import socket
import socketserver
import subprocess
import threading
from pathlib import Path

import pytest
from programs import run, wait_for
from remote_game import RemoteGame, ended, kill, metric
from sdk_build import host_command, unsanitized

ESTABLISHED = "01"


@contextlib.contextmanager
def balancer(servers):
    """The address of a TCP proxy that gives each new connection to the next server."""
    turns = itertools.cycle(servers)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            host, _, port = next(turns).address.rpartition(":")
            with contextlib.suppress(OSError), socket.create_connection((host, port)) as back:
                other = {self.request: back, back: self.request}
                while True:
                    for source in select.select(list(other), [], [])[0]:
                        if not (data := source.recv(1 << 16)):
                            return
                        other[source].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield f"127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()


class Name:
    """A name for replicas on one port of 127.0.0.x, known to the programs started later."""

    def __init__(self, serve, hosts):
        self._serve, self._hosts = serve, hosts
        self._port = 0
        self.servers = []

    @property
    def address(self):
        return f"wits.test:{self._port}"

    def add(self, *arguments):
        listen = f"127.0.0.{len(self.servers) + 1}:{self._port}"
        self.servers.append(self._serve("--listen", listen, *arguments))
        self._port = int(self.servers[0].address.rpartition(":")[2])
        count = len(self.servers)
        draft = self._hosts.with_suffix(".new")
        draft.write_text("".join(f"127.0.0.{n + 1} wits.test\n" for n in range(count)))
        os.utime(draft, (count, count))  # The resolver looks for a change of whole seconds.
        draft.replace(self._hosts)
        return self.servers[-1]

    def connections(self):
        # One reading can skip rows while other sockets come and go. One local port can serve
        # connections to several addresses.
        tables = [Path("/proc/net", table).read_text() for table in ["tcp", "tcp6"] * 3]
        rows = [line.split() for table in tables for line in table.splitlines()]
        port = f":{self._port:04X}"
        return len({(r[1], r[2]) for r in rows if r[2].endswith(port) and r[3] == ESTABLISHED})


@pytest.fixture
def name(serve, tmp_path, monkeypatch):
    absent = run("env", "LD_PRELOAD=libnss_wrapper.so", "true").stderr
    if absent and not os.environ.get("WITS_REQUIRE_TOOLS"):
        pytest.skip("libnss-wrapper is not installed")
    (tmp_path / "hosts").touch()
    monkeypatch.setenv("LD_PRELOAD", "libnss_wrapper.so")
    monkeypatch.setenv("NSS_WRAPPER_HOSTS", str(tmp_path / "hosts"))
    monkeypatch.setenv("NSS_WRAPPER_DISABLE_DEEPBIND", "1")
    monkeypatch.setenv("ASAN_OPTIONS", "verify_asan_link_order=0")
    return Name(serve, tmp_path / "hosts")


def sessions(servers):
    return [metric(server, "wits_sessions") for server in servers]


def test_a_refused_match_asks_a_balancer_again_on_a_new_connection(serve):
    servers = [serve("--max-sessions", 1) for _ in range(2)]
    with balancer(servers) as address, RemoteGame(servers[:1]) as first:
        first.play([{}])
        with RemoteGame(address, "--connect-timeout", 100) as second:
            second.play([{}])
            assert sessions(servers) == [1, 1]


def test_one_name_may_stand_for_full_dead_and_free_replicas(name):
    servers = [name.add("--max-sessions", 1) for _ in range(3)]
    with RemoteGame(name.address) as first, RemoteGame(name.address) as second:
        first.play([{"time": 5}])
        second.play([{"time": 6}])
        servers.sort(key=lambda server: metric(server, "wits_sessions"))
        kill(servers[2])
        assert [game.play([{}])["time"] for game in (first, second)] == [5, 6]
        assert sessions(servers[:2]) == [1, 1]


def test_a_waiting_match_finds_a_replica_that_is_added_to_the_name(name):
    lost, full = name.add(), name.add("--max-sessions", 1)
    with RemoteGame([full]) as other:
        other.play([{}])
        with RemoteGame(name.address) as game:
            game.play([{"time": 5}])
            refusals = ended(full, "limit")
            kill(lost)
            wait_for(lambda: ended(full, "limit") > refusals + 2, "the full replica to refuse")
            added = name.add()
            assert game.play([{}])["time"] == 5
            assert sessions([full, added]) == [1, 1]


def test_a_refusal_is_reported_though_another_replica_is_dead(name):
    name.add()
    kill(name.add())
    with RemoteGame(name.address, "--require-pack", "siege", "--connect-timeout", 1000) as game:
        assert "'siege'" in game.error()


@unsanitized
def test_matches_spread_evenly_with_one_connection_each(name):
    servers = [name.add() for _ in range(4)]
    job = {"remote": {"address": name.address, "connect_timeout_ms": 100_000}}
    job["remote"]["ping_timeout_ms"] = 100_000
    pipe = subprocess.PIPE
    with subprocess.Popen(host_command("hold", job, 24), stdin=pipe, stdout=pipe) as host:

        def play():
            host.stdin.write(b"\n")
            host.stdin.flush()
            assert host.stdout.readline()

        play()
        assert sessions(servers) == [6, 6, 6, 6]
        assert name.connections() == 24
        kill(servers.pop())
        play()
        assert sessions(servers) == [8, 8, 8]
        host.communicate()
    assert host.returncode == 0
