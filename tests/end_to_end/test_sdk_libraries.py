"""The shared libraries and their headers drop into an engine."""

import re
import sys

import pytest
from programs import BUILD_DIR, ROOT, program, run
from sdk_build import (
    FIRST_DECISION,
    HOST_OUTPUT,
    INCLUDES,
    RIOT,
    build_protobuf_host,
    documented,
    succeed,
    system_libraries,
    unsanitized,
)

pytestmark = unsanitized

HEADERS = sorted(
    [*ROOT.glob("client_sdk/include/wits/*.h"), *ROOT.glob("core/base/include/wits/*.h")]
)
STRICT = ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Wundef", "-pedantic", "-Werror"]


def library(name):
    return program(f"libwits_{name}.so")


@pytest.mark.parametrize("name", ["embedded", "client"])
def test_exports_are_the_api_and_nothing_else(name):
    lines = succeed("nm", "-DC", "--defined-only", library(name)).splitlines()
    symbols = [line.split(maxsplit=2)[1:] for line in lines]
    assert [each for each in symbols if not each[1].startswith(("wits_", "wits::"))] == []

    functions = {re.split("[@([]", symbol)[0] for kind, symbol in symbols if kind != "A"}
    declared = set(
        re.findall(r"(wits_\w+)\(", (ROOT / "client_sdk/include/wits/wits.h").read_text())
    )
    cpp = functions - declared
    assert declared - functions == (set() if name == "client" else {"wits_connect"})
    assert {each.rpartition("::")[0] for each in cpp} == {"wits::Client", "wits::EmbeddedPack"}
    assert "wits::Client::Embed" in cpp
    assert ("wits::Client::Connect" in cpp) == (name == "client")


def test_embedded_library_loads_neither_grpc_nor_protobuf():
    assert not re.search("lib(grpc|gpr|protobuf|ssl)", succeed("ldd", library("embedded")))
    assert not re.search("grpc|protobuf", succeed("nm", "-C", library("embedded")))
    assert "libprotobuf" in succeed("ldd", library("client"))


def test_embedded_library_has_no_variables_of_its_own():
    table = succeed("objdump", "-tC", library("embedded"))
    variables = re.findall(r"(?m) \.t?(?:data|bss)\s+\w+\s+(.*)$", table)
    assert variables, "the C runtime has a few"
    assert [name for name in variables if "wits" in name] == []


def test_headers_need_only_the_standard_library_without_exceptions_or_rtti():
    flags = ["-std=c++20", "-fno-exceptions", "-fno-rtti", "-fsyntax-only", *STRICT, *INCLUDES]
    # Unreal defines these two as macros.
    succeed("c++", *flags, "-Dcheck=@", "-Dverify=@", "-xc++", *HEADERS)
    for header in HEADERS:
        for included in re.findall(r"#include (\S+)", header.read_text()):
            assert re.fullmatch(r'<\w+>|<std\w+\.h>|"wits/\w+\.h"', included), header


def test_c_header_and_example_are_c99():
    succeed("cc", "-std=c99", "-fsyntax-only", *STRICT, *INCLUDES, ROOT / "examples/c/medic.c")


@system_libraries
def test_embedded_library_runs_beside_another_protobuf(tmp_path):
    host = build_protobuf_host(tmp_path)
    assert re.fullmatch(HOST_OUTPUT, succeed(host, library("embedded"), "--pack", RIOT))


@pytest.fixture
def checkout(tmp_path):
    """Where the manual's commands are run."""
    for name, target in {"examples": "examples", "proto": "proto", "build": BUILD_DIR}.items():
        (tmp_path / name).symlink_to(ROOT / target)
    return tmp_path


def test_python_example_runs_on_generated_stubs(checkout, server):
    script = documented("engines.md", "python.sh").replace("127.0.0.1:50051", server.address)
    script = script.replace("python3", sys.executable)
    assert succeed("bash", "-ec", script, cwd=checkout, no_proxy="127.0.0.1") == FIRST_DECISION


def test_c_example_says_where_a_pack_is_wrong(tmp_path):
    (tmp_path / "pack.yaml").write_text("format: 1\nbehaviours: {}\n")
    result = run(program("medic"), tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("pack.yaml:2:1: error: ")
