"""What clients cost their process in threads, and what a fork does to them."""

import json

import pytest
from sdk_build import RIOT, host_command, succeed, unsanitized

EMBEDDED = {"pack": RIOT}
WITS_CLOSED = -1


def host(function, *arguments):
    return json.loads(succeed(*host_command(function, *arguments)))


def remote(address):
    patience = {f"{name}_timeout_ms": 100_000 for name in ("connect", "ping", "answer")}
    return {"remote": {"address": address, **patience}}


def test_remote_matches_share_their_threads(serve):
    port = serve("--max-sessions", 200).address.rpartition(":")[2]
    few, many = (host("threads_of", remote(f"localhost:{port}"), count) for count in (1, 100))
    # gRPC's own come and go.
    assert many < few + 10


@unsanitized
@pytest.mark.parametrize(
    ("option", "threads"),
    [({}, 3), ({"threads": 1}, 3), ({"threads": 0}, 0)],
    ids=["version 1", "one", "none"],
)
def test_embedded_match_has_the_threads_that_it_asks_for(option, threads):
    assert host("threads_of", EMBEDDED | option, 3) == threads


@unsanitized
@pytest.mark.parametrize("kind", ["remote", "embedded", "threadless"])
def test_child_of_a_fork_finds_the_client_closed_and_the_parent_plays_on(server, kind):
    jobs = {
        "remote": remote(server.address),
        "embedded": EMBEDDED,
        "threadless": EMBEDDED | {"threads": 0},
    }
    child = host("fork", jobs[kind], list(jobs.values()), True)
    assert (child["closed"], child["submit"]) == (True, WITS_CLOSED)
    assert "fork" in child["error"]
    new_remote, *new_embedded = child["new"]
    assert new_embedded == ["played", "played"]
    assert ("fork" if kind == "remote" else "played") in new_remote


@unsanitized
def test_child_forked_after_the_last_match_connects_or_names_the_fork(server):
    job = remote(server.address)
    [outcome] = host("fork", job, [job], False)["new"]
    assert outcome == "played" or "fork" in outcome
