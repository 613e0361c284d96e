"""What the tests of the SDK's libraries and packages know about the build."""

import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

import pytest
from manual import blocks_of
from programs import BUILD_DIR, ROOT, program, tool

RIOT = ROOT / "examples/riot"
INCLUDES = [f"-I{ROOT}/client_sdk/include", f"-I{ROOT}/core/base/include"]
FIRST_DECISION = "1 heal 2\n2 idle 0\n"
HOST_OUTPUT = r"(protobuf \d+\n)1 order, 1 line\n\1(1 order, 1 line\n)\1"


def setting(name: str) -> str:
    """A variable in the build's CMake cache; empty if it is not there."""
    found = re.search(rf"(?m)^{name}:\w+=(.*)", (BUILD_DIR / "CMakeCache.txt").read_text())
    return found[1] if found else ""


unsanitized = pytest.mark.skipif(
    bool(setting("WITS_SANITIZE")), reason="a sanitizer changes what a program loads and maps"
)
system_libraries = pytest.mark.skipif(
    bool(setting("CMAKE_PREFIX_PATH")), reason="this build does not use the system's libraries"
)


def with_sanitizer_runtime() -> list[str]:
    """What to put before somebody else's program, so that it can load this build's libraries."""
    if not (sanitizers := setting("WITS_SANITIZE")):
        return []
    name = f"libclang_rt.{'tsan' if 'thread' in sanitizers else 'asan'}-{platform.machine()}.so"
    runtime = succeed(setting("CMAKE_CXX_COMPILER"), f"-print-file-name={name}").strip()
    # Python frees little when it exits.
    return ["env", f"LD_PRELOAD={runtime}", "LSAN_OPTIONS=detect_leaks=0"]


def succeed(*command: object, cwd: Path | None = None, **environment: object) -> str:
    """Runs a command that must work, and returns its output. It may be a whole build."""
    result = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=3600,
    )
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def documented(page: str, title: str) -> str:
    """The block with that title in a page of the manual."""
    [text] = [block.text for block in blocks_of(ROOT / "docs" / page) if block.title == title]
    return text


def build_protobuf_host(folder: Path) -> Path:
    """examples/protobuf_host, against conda-forge's protobuf."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    prefix = Path(tool(str(cache / "wits/protobuf/bin/protoc"))).parents[1]
    # Debian's pkg-config needs a quarter of a minute to walk Abseil's libraries.
    libraries = [prefix / "lib/libprotobuf.so", *prefix.glob("lib/libabsl_*.so")]
    flags = [f"-I{prefix}/include", f"-L{prefix}/lib", "-Wl,--as-needed", *libraries]
    path = folder / "host"
    source = ROOT / "examples/protobuf_host/main.cc"
    succeed("c++", "-std=c++20", *INCLUDES, source, *flags, f"-Wl,-rpath,{prefix}/lib", "-o", path)
    assert f"{prefix}/lib/libprotobuf.so" in succeed("ldd", path)
    return path


def host_command(function: str, *arguments: object) -> list[str]:
    """The command that runs a function of sdk_hosts.py."""
    script, library = Path(__file__).with_name("sdk_hosts.py"), program("libwits_client.so")
    call = [str(script), str(library), function, json.dumps(arguments, default=str)]
    return [*with_sanitizer_runtime(), sys.executable, *call]
