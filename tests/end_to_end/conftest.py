"""Fixtures that give tests the built programs and running servers."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from programs import REFERENCE_DIR, Server, program


@pytest.fixture(scope="session")
def wits() -> Path:
    return program("wits")


@pytest.fixture(scope="session")
def loadtest() -> Path:
    return program("wits-loadtest")


@pytest.fixture(scope="session")
def reference() -> Path:
    """The folder of reference data. Skips the test when there is none."""
    if not (REFERENCE_DIR / "response-rules").is_dir():
        pytest.skip("no reference data; set WITS_REFERENCE_DIR")
    return REFERENCE_DIR


@pytest.fixture
def serve() -> Iterator[Callable[..., Server]]:
    """`serve(*arguments)` starts `wits serve`, which is stopped after the test."""
    with contextlib.ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(Server(*arguments))


@pytest.fixture
def server(serve: Callable[..., Server]) -> Server:
    """A fresh server with the built-in pack."""
    return serve()
