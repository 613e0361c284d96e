"""Game servers that hold several clients: `sdk_hosts.py LIBRARY FUNCTION ARGUMENTS`.

Each runs in a process of its own, as it counts threads, forks or needs its own resolver. The
arguments and the result are JSON.
"""

import ctypes
import json
import os
import signal
import sys
import time

from c_player import Player

CLOSED = 2
PATIENCE_SECONDS = 100


def count_threads():
    return len(os.listdir("/proc/self/task"))


def threads_of(library, job, count):
    """How many threads that many matches add."""
    before = count_threads()
    players = [Player(library, job) for _ in range(count)]
    for player in players:
        player.decide({})
    added = count_threads() - before
    for player in players:
        player.destroy()
    return added


def hold(library, job, count):
    """Plays a tick of each match for each line of input, and says so."""
    players = [Player(library, job) for _ in range(count)]
    for _ in sys.stdin:
        print(json.dumps([player.decide({})["time"] for player in players]), flush=True)
    for player in players:
        player.destroy()


def abandon(library, job, archetype, count, tick):
    """Destroys a client while it works on `tick`, and tells how many ticks were pending."""
    player = Player(library, job)
    player.decide({"entities": [{"id": n + 1, "archetype": archetype} for n in range(count)]})
    player.describe(tick)
    start = time.process_time()
    player.call("submit", ctypes.c_double(tick["time"]))
    while time.process_time() < start + 0.5 and player.status()["state"] != CLOSED:
        time.sleep(0.02)
    assert player.status()["state"] != CLOSED, player.error()
    pending = player.status()["pending_ticks"]
    player.destroy()
    return pending


def try_match(library, job):
    """Whether a new match is played, or why not."""
    try:
        player = Player(library, job)
        player.decide({})
    except SystemExit as failure:
        return failure.code
    player.destroy()
    return "played"


def fork(library, job, new_jobs, keep):
    """Forks beside a match, or after it, and tells what the child found."""
    player = Player(library, job)
    player.decide({"time": 1})
    if not keep:
        player.destroy()
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        signal.alarm(PATIENCE_SECONDS)
        found = {}
        if keep:
            found["closed"] = player.status()["state"] == CLOSED
            found["submit"] = library.wits_submit(player.client, ctypes.c_double(2))
            found["error"] = player.error()
            player.destroy()
        found["new"] = [try_match(library, each) for each in new_jobs]
        os.write(writer, json.dumps(found).encode())
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
    if keep:
        assert player.decide({"time": 3})["time"] == 3
        assert player.status()["resumes"] == 0
        player.destroy()
    return json.loads(os.read(reader, 1 << 16))


if __name__ == "__main__":
    function = {each.__name__: each for each in (threads_of, hold, abandon, fork)}[sys.argv[2]]
    print(json.dumps(function(ctypes.CDLL(sys.argv[1]), *json.loads(sys.argv[3]))))
