"""The admin port's HTTP, with clients that are idle, slow or many."""

import contextlib
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from programs import PATIENCE_SECONDS, wait_for
from studio import send
from wire import Stream

POST = b"POST /studio/status HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"


@pytest.fixture
def connect(server):
    """`connect(data)` opens a connection to the admin port, and sends that."""
    with contextlib.ExitStack() as stack:

        def opened(data: bytes = b"") -> socket.socket:
            address = ("127.0.0.1", int(server.admin.rpartition(":")[2]))
            connection = stack.enter_context(socket.create_connection(address, PATIENCE_SECONDS))
            connection.sendall(data)
            return connection

        yield opened


def is_waiting(connection: socket.socket) -> bool:
    connection.setblocking(False)
    try:
        connection.recv(1)
    except BlockingIOError:
        return True
    return False


def count(server, what: str) -> int:
    return len(os.listdir(f"/proc/{server.process.pid}/{what}"))


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET /readyz HTTP/1.1\r\nHo", POST + b"Content-Length: 9\r\n\r\n{"],
    ids=["nothing", "half of the headers", "half of a body"],
)
def test_probes_and_scrapes_wait_for_no_idle_connection(server, connect, sent):
    threads = count(server, "task")
    idle = [connect(sent) for _ in range(100)]
    assert server.get("/readyz") == server.get("/healthz") == "ok\n"
    assert "wits_sessions 0" in server.get("/metrics")
    assert count(server, "task") < threads + 20
    assert is_waiting(idle[0]), "the answers came only once it had timed out"


def test_idle_connections_neither_pile_up_nor_keep_a_probe_out(server, connect):
    files = count(server, "fd")
    idle = [connect() for _ in range(800)]
    assert server.get("/readyz") == "ok\n"
    assert count(server, "fd") < files + 600
    assert is_waiting(idle[-1])
    wait_for(lambda: count(server, "fd") <= files, "the silent connections to be closed")


def test_the_studio_is_free_again_when_its_slow_clients_leave(server, connect):
    slow = [connect(POST + b"Content-Length: 9\r\n\r\n{") for _ in range(20)]
    wait_for(lambda: send(server, "/studio/status")[0] == 503, "the studio to be busy")
    for connection in slow:
        connection.close()
    wait_for(lambda: send(server, "/studio/status")[0] == 200, "the studio to be free")


def test_requests_at_the_same_time_each_get_their_own_answer(server):
    def ask(number: int) -> tuple[int, bool]:
        if number % 2:
            status, text, _ = send(server, "/metrics", b"", "GET")
            return status, "wits_sessions" in text
        status, text, _ = send(server, "/studio/status", b"{" + b" " * 1000 * number + b"}")
        return status, isinstance(json.loads(text), dict)

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(ask, range(200))) == {(200, True)}


@pytest.mark.parametrize(
    ("path", "status"), [("/studio/status", 413), ("/studio/none", 404), ("/readyz", 405)]
)
def test_a_client_that_sends_a_large_body_hears_the_refusal(server, path, status):
    assert send(server, path, b" " * (17 << 20))[0] == status


def test_a_body_needs_its_length_and_is_asked_for_only_if_it_is_wanted(connect):
    chunked = connect(POST + b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n")
    assert b"needs a Content-Length" in chunked.makefile("rb").read()
    asking = POST + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n"
    assert connect(asking % (17 << 20)).recv(12) == b"HTTP/1.1 413"
    wanted = connect(asking % 2)
    assert wanted.recv(100).startswith(b"HTTP/1.1 100")
    wanted.sendall(b"{}")
    assert wanted.recv(12) == b"HTTP/1.1 200"


def test_head_has_the_headers_of_get_and_no_body(connect):
    answer = connect(b"HEAD /readyz?from=probe HTTP/1.0\r\n\r\n").makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 200")
    assert answer.endswith(b"\r\n\r\n")
    for header in (b"Content-Length: 3", b"Cache-Control: no-store", b"X-Frame-Options: DENY"):
        assert header in answer


def test_both_ports_listen_on_ipv6(serve):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    server = serve("--listen", "[::1]:0", "--admin", "[::1]:0")
    assert server.admin.startswith("http://[::1]:")
    assert server.get("/readyz") == "ok\n"
    assert send(server, "/studio/status")[0] == 200
    with Stream(server.address, {"hello": {}}) as stream:
        assert stream.decide({"time": 1})["time"] == 1
