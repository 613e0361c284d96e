"""Matches played through the SDK while a test does things to their servers."""

import contextlib
import json
import signal
import subprocess
import threading
import time

from programs import PATIENCE_SECONDS, Server, program, wait_for


def metric(server: Server, series: str) -> float:
    lines = server.get("/metrics").splitlines()
    return next(float(line.split()[-1]) for line in lines if line.startswith(series + " "))


def ended(server: Server, reason: str) -> float:
    return metric(server, f'wits_streams_ended_total{{reason="{reason}"}}')


def kill(server: Server) -> None:
    server.process.kill()
    server.process.wait()


def stall(server: Server) -> None:
    server.process.send_signal(signal.SIGSTOP)


class RemoteGame(contextlib.AbstractContextManager):
    """`wits run --remote`, through pipes. `answers` holds the lines that it has printed."""

    def __init__(self, servers: list[Server] | str, *arguments: object) -> None:
        remote = servers if isinstance(servers, str) else ",".join(s.address for s in servers)
        command = [program("wits"), "run", "--remote", remote, *map(str, arguments)]
        if "--reconnect-timeout" not in command:
            command += ["--reconnect-timeout", str(PATIENCE_SECONDS)]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8"
        )
        self.answers: list[str] = []
        self._sent = 0
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._reader.join()
        with contextlib.suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)

    def _read(self) -> None:
        for line in self._process.stdout:
            self.answers.append(line)

    def send(self, ticks: list[dict]) -> None:
        """Does not wait for the answers."""
        for tick in ticks:
            print(json.dumps(tick), file=self._process.stdin, flush=True)
        self._sent += len(ticks)

    def play(self, ticks: list[dict]) -> dict:
        """Waits for every answer, and returns the last."""
        self.send(ticks)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while len(self.answers) < self._sent:
            assert self._reader.is_alive(), self._process.stderr.read()
            assert time.monotonic() < deadline, "gave up waiting for decisions"
            time.sleep(0.001)
        return json.loads(self.answers[-1])

    def error(self) -> str:
        """Waits for it to fail, and returns what it said."""
        wait_for(lambda: self._process.poll() is not None, "the match to end")
        assert self._process.returncode == 1
        return self._process.stderr.read()
