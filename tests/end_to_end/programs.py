"""Finds and runs the built programs."""

import os
import re
import shutil
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD_DIR = ROOT / os.environ.get("WITS_BUILD_DIR", "build")
REFERENCE_DIR = ROOT / os.environ.get("WITS_REFERENCE_DIR", "../shared")

# Only a hang takes this long, even under a sanitizer on a busy machine.
PATIENCE_SECONDS = 120

T = TypeVar("T")


def program(name: str) -> Path:
    """One of the project's programs."""
    path = BUILD_DIR / name
    assert path.is_file(), f"{path} is not built; run scripts/test or set WITS_BUILD_DIR"
    return path


def tool(name: str) -> str:
    """Somebody else's program, such as grpcurl. Outside CI, skips the test without it."""
    path = shutil.which(name)
    if not path and not os.environ.get("WITS_REQUIRE_TOOLS"):
        pytest.skip(f"{name} is not on PATH")
    assert path, f"{name} is not on PATH; scripts/test installs it"
    return path


def run(*command: object, stdin: str = "", cwd: Path | None = None) -> subprocess.CompletedProcess:
    """Runs a command to its end, whatever its exit status."""
    return subprocess.run(
        [str(part) for part in command],
        input=stdin,
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
        check=False,
    )


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def wait_for(probe: Callable[[], T | None], what: str) -> T:
    """Calls `probe` until its result is true, and returns that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def http_get(url: str) -> str:
    """Fetches a local page, ignoring any proxy that the environment names."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(url, timeout=PATIENCE_SECONDS) as response:
        return response.read().decode()


class Server:
    """`wits serve`, on free loopback ports unless `arguments` name others.

    `address` is its gRPC HOST:PORT and `admin` its http://HOST:PORT.
    """

    def __init__(self, *arguments: object) -> None:
        command = [str(part) for part in (program("wits"), "serve", *arguments)]
        for flag in ("--listen", "--admin"):
            if flag not in command:
                command += [flag, "127.0.0.1:0"]
        # A file, as a pipe that nobody reads would fill and stall the server.
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "output"
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            self.address = self.wait_for_output(r"listening on (\S+:\d+)\s")[1]
            self.admin = self.wait_for_output(r"admin on (http://\S+:\d+)\D")[1]
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self._folder.cleanup()

    def output(self) -> str:
        """All that it has written so far, to either stream."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for_output(self, pattern: str) -> re.Match:
        def find() -> re.Match | None:
            running = self.process.poll() is None
            match = re.search(pattern, self.output())
            assert match or running, f"the server ended:\n{self.output()}"
            return match

        return wait_for(find, f"the server to print {pattern}")

    def get(self, path: str) -> str:
        """A page of the admin port, such as /metrics."""
        return http_get(self.admin + path)

    def stop(self) -> int:
        """Sends SIGTERM and returns the exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE_SECONDS)
