"""wits-loadtest, against healthy and unhealthy servers."""

import contextlib
import json
import os
import pty
import re
import select
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest
from programs import PATIENCE_SECONDS, run, wait_for
from remote_game import metric


@contextlib.contextmanager
def running(*command):
    with subprocess.Popen(
        [str(part) for part in command], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def under_way(loadtest, server, *arguments):
    """A load test whose first ticks have been decided."""
    with running(loadtest, "--target", server.address, "--json", *arguments) as process:
        wait_for(lambda: metric(server, "wits_ticks_total") > 3, "the first ticks")
        yield process


def outcome(process):
    out, err = process.communicate(timeout=PATIENCE_SECONDS)
    return process.returncode, json.loads(out), err


def test_counts_agree_with_the_servers(loadtest, server):
    arguments = ["--sessions", 3, "--npcs", 50, "--hz", 20, "--seconds", 1, "--timeout", 60]
    result = run(loadtest, "--target", server.address, "--json", *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    summary = json.loads(result.stdout)
    assert summary["ticks"] == metric(server, "wits_ticks_total") == 60
    assert summary["npc_decisions"] == metric(server, "wits_npc_decisions_total")
    assert summary["npc_decisions_per_second"] == pytest.approx(
        summary["npc_decisions"] / summary["seconds"], rel=0.01
    )
    assert summary["errors"] == summary["notices"] == summary["unanswered_ticks"] == 0
    assert min(summary["orders"], summary["lines"], summary["spawns"]) > 0
    assert 0 < summary["p50_ms"] <= summary["p99_ms"] <= summary["max_ms"]
    assert "server_cores" not in summary


def test_sessions_share_a_few_threads(loadtest, server):
    def threads(sessions):
        before = metric(server, "wits_ticks_total")
        arguments = ["--sessions", sessions, "--npcs", 5, "--hz", 2, "--seconds", 1000]
        with running(loadtest, "--target", server.address, "--timeout", 60, *arguments) as process:
            wait_for(lambda: metric(server, "wits_ticks_total") > before + sessions, "later ticks")
            return len(os.listdir(f"/proc/{process.pid}/task"))

    assert threads(50) < threads(1) + 15


def test_own_server_is_measured(loadtest):
    result = run(loadtest, "--npcs", 2000, "--hz", 10, "--seconds", 0.5, "--timeout", 60, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    summary = json.loads(result.stdout)
    assert summary["ticks"] == 5
    assert summary["server_bytes_per_npc"] > 100
    assert summary["npc_decisions_per_server_cpu_second"] > 0


def test_own_server_ends_with_a_killed_load_test(loadtest):
    with running(loadtest, "--npcs", 10, "--seconds", 100) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        child = os.pidfd_open(int(wait_for(children.read_text, "the server to start")))
    ended, _, _ = select.select([child], [], [], PATIENCE_SECONDS)
    os.close(child)
    assert ended


def test_missing_server_program_is_named(loadtest, tmp_path):
    result = run(shutil.copy(loadtest, tmp_path))
    assert result.returncode == 1
    assert f"cannot run {tmp_path}/wits;" in result.stderr


def test_absent_server_fails_every_session(loadtest):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        target = f"127.0.0.1:{reserved.getsockname()[1]}"
        arguments = ["--sessions", 3, "--seconds", 1000, "--timeout", 0.2, "--json"]
        result = run(loadtest, "--target", target, *arguments)
    summary = json.loads(result.stdout)
    assert (result.returncode, summary["errors"], summary["ticks"]) == (1, 3, 0)
    assert f"cannot connect to '{target}'" in result.stderr


def test_stall_is_charged_to_every_tick_it_held_up(loadtest, server):
    arguments = ["--npcs", 20, "--hz", 100, "--seconds", 4, "--timeout", 60]
    with under_way(loadtest, server, *arguments) as process:
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(1)
        server.process.send_signal(signal.SIGCONT)
        status, summary, _ = outcome(process)
    assert (status, summary["ticks"]) == (0, 400)
    # Lower bounds only, so a slow machine passes too.
    assert summary["late_ticks"] >= 80
    assert summary["p99_ms"] >= 800


def test_setting_up_is_timed_apart_from_the_ticks(loadtest, server):
    arguments = ["--npcs", 20, "--hz", 10, "--seconds", 0.1, "--timeout", 60, "--json"]
    result = run(loadtest, "--target", server.address, *arguments)
    summary = json.loads(result.stdout)
    assert (summary["ticks"], summary["max_ms"], summary["late_ticks"]) == (1, 0, 0)
    assert summary["setup_ms"] > 0


@pytest.mark.parametrize("npcs", [20, 50_000], ids=["small ticks", "full socket buffers"])
def test_endless_stall_ends_the_run(loadtest, server, npcs):
    arguments = ["--npcs", npcs, "--seconds", 1000, "--timeout", 2]
    with under_way(loadtest, server, *arguments) as process:
        server.process.send_signal(signal.SIGSTOP)
        status, summary, messages = outcome(process)
    assert (status, summary["errors"]) == (1, 1)
    assert "no answer for 2 s" in messages
    assert summary["p99_ms"] >= 1500


def test_death_of_the_server_ends_the_run(loadtest, server):
    with under_way(loadtest, server, "--sessions", 2, "--npcs", 20, "--seconds", 1000) as process:
        server.process.kill()
        status, summary, messages = outcome(process)
    assert (status, summary["errors"]) == (1, 2)
    assert summary["ticks"] + summary["unanswered_ticks"] == 120_000
    assert "UNAVAILABLE" in messages


def test_refused_session_is_an_error_while_the_others_play(loadtest, serve):
    server = serve("--max-sessions", 2)
    arguments = ["--sessions", 3, "--npcs", 10, "--hz", 10, "--seconds", 1, "--timeout", 60]
    result = run(loadtest, "--target", server.address, "--json", *arguments)
    summary = json.loads(result.stdout)
    assert (result.returncode, summary["errors"], summary["ticks"]) == (1, 1, 20)
    assert "--max-sessions" in result.stderr


def test_another_pack_gives_a_warning(loadtest, serve, tmp_path):
    (tmp_path / "pack.yaml").write_text("format: 1\narchetypes: {guard: {}}\n")
    result = run(loadtest, "--target", serve(tmp_path).address, "--npcs", 5, "--seconds", 0.1)
    assert "hold only for the riot pack" in result.stderr


def test_progress_is_shown_on_a_terminal(loadtest, server):
    screen, terminal = pty.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as stderr:
        command = [loadtest, "--target", server.address, "--npcs", "10", "--seconds", "1"]
        subprocess.run(command, stderr=stderr, stdout=subprocess.DEVNULL, check=True)
        os.set_blocking(screen, False)
        assert re.search(rb"\r.*decisions/s.*p99", shown.read(4096))


@pytest.mark.parametrize(
    "arguments",
    [
        "--sessions 0",
        "--npcs -5",
        "--npcs 1.5",
        "--npcs 2000000 --sessions 2",
        "--hz nan",
        "--seconds inf",
        "--seconds soon",
        "--target nowhere",
    ],
)
def test_wrong_call_names_the_flag(loadtest, arguments):
    result = run(loadtest, *arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert arguments.split()[0] in result.stderr
