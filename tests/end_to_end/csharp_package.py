"""Tries a copy of packages/csharp. `scripts/test csharp` runs it, and plain pytest does not.

.NET takes the NuGet package. Mono takes the Unity package's source as C# 9, like Unity's editor.
"""

import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from certificates import issue, tls_flags
from programs import ROOT, tool
from sdk_build import FIRST_DECISION, documented, succeed

CHECKS = ROOT / "tests/csharp"
UNITY = "com.wits.sdk"
MONO = Path("/usr/lib/mono/4.5")
REFERENCES = ["mscorlib", "System", "System.Core"]
THEIR_NEEDS = "Mono.Security System.Configuration System.Numerics System.Security System.Xml"


def each_check(group):
    names = re.findall(r"public static void (\w+)\(\)", (CHECKS / f"{group}.cs").read_text())
    assert names
    return pytest.mark.parametrize("name", names)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """A folder outside the checkout, with the packages and the projects that use them."""
    folder = tmp_path_factory.mktemp("un jeu é")
    for name in ("packages/csharp", "tests/csharp", "examples/csharp", "examples/riot"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("bin", "obj"))
    with pytest.MonkeyPatch.context() as patch:
        # NuGet would otherwise keep using the first package that it saw of this version.
        patch.setenv("NUGET_PACKAGES", str(folder / "nuget"))
        patch.chdir(folder)  # Mono leaves a file where it crashes.
        patch.delenv("LD_LIBRARY_PATH", raising=False)
        yield folder


def build_for_dotnet(copy, output):
    source = copy / "packages/csharp"
    succeed(tool("dotnet"), "build", copy / "tests/csharp", "--source", source, "-o", output)
    return [tool("dotnet"), output / "Checks.dll"]


def build_for_mono(copy, output):
    package = copy / "packages/csharp" / UNITY
    shutil.copytree(package / "Plugins/Linux/x86_64", output)
    [roslyn] = Path(os.environ["DOTNET_ROOT"]).glob("sdk/*/Roslyn/bincore/csc.dll")
    csc = [tool("dotnet"), roslyn, "-langversion:9", "-warnaserror", "-optimize", "-nostdlib"]
    csc += [f"-r:{MONO / name}.dll" for name in REFERENCES]
    library, program = output / "Wits.dll", output / "Checks.exe"
    succeed(*csc, "-unsafe", "-t:library", f"-out:{library}", *package.glob("Runtime/*.cs"))
    succeed(*csc, "-nullable", f"-r:{library}", f"-out:{program}", *CHECKS.glob("*.cs"))
    return [tool("mono"), program]


def build_ahead_of_time(copy, output):
    """Mono with its compiler turned off, which is the nearest to IL2CPP that can be had."""
    _, program = build_for_mono(copy, output)
    for name in [*REFERENCES, *THEIR_NEEDS.split()]:
        shutil.copy(MONO / f"{name}.dll", output)
    mono = ["env", f"MONO_PATH={output}", tool("mono")]
    succeed(*mono, "--aot=full", program, *output.glob("*.dll"))
    return [*mono, "--full-aot", program]


@pytest.fixture(scope="module", params=["dotnet", "mono", "aot"])
def checks(request, copy):
    build = {"dotnet": build_for_dotnet, "mono": build_for_mono, "aot": build_ahead_of_time}
    return build[request.param](copy, copy / request.param)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(CHECKS / "pack", tmp_path / "forêt/pack").parent


@each_check("EveryBackEnd")
@pytest.mark.parametrize("back_end", ["embedded", "remote"])
def test_every_back_end(checks, name, back_end, folder, serve, wits):
    address = [serve(folder / "pack").address] if back_end == "remote" else []
    succeed(*checks, "EveryBackEnd", name, folder, *address, no_proxy="127.0.0.1")
    if "Recorded" in name:
        assert "1 tick" in succeed(wits, "replay", folder / "é.witsrec")


@each_check("Embedded")
def test_embedded(checks, name, folder):
    succeed(*checks, "Embedded", name, folder)


@each_check("Remote")
def test_remote(checks, name, folder, serve):
    game = issue("game")
    (folder / "game.crt").write_bytes(game.certificate)
    (folder / "game.key").write_bytes(game.key)
    (folder / "token").write_text("a-long-secret-for-the-game")
    access = ["--token-file", folder / "token", "--tls-client-ca", folder / "game.crt"]
    server = serve(folder / "pack", *access, *tls_flags(folder, issue("server")))
    succeed(*checks, "Remote", name, folder, server.address, no_proxy="127.0.0.1")


@each_check("WithoutRemote")
def test_without_the_remote_back_end(checks, name, folder):
    built, game = checks[-1].parent, folder / "game"
    [native] = shutil.copytree(built, game).rglob("libwits_native.so")
    shutil.copy(ROOT / "packages/linux-x86_64/lib/libwits_embedded.so", native)
    command = [str(part).replace(str(built), str(game)) for part in checks]
    succeed(*command, "WithoutRemote", name, folder)


def test_the_manuals_example_runs(copy):
    printed = succeed("bash", "-ec", documented("csharp.md", "first_decision.sh"), cwd=copy)
    assert printed.endswith(FIRST_DECISION)


def test_both_packages_hold_the_same_version_libraries_and_notices(copy, wits):
    unity = copy / "packages/csharp" / UNITY
    manifest = json.loads((unity / "package.json").read_text())
    version = succeed(wits, "--version").split()[-1]
    assert (manifest["name"], manifest["version"]) == (UNITY, version)
    assert json.loads((unity / "Runtime/Wits.asmdef").read_text())["allowUnsafeCode"]
    with zipfile.ZipFile(copy / f"packages/csharp/Wits.{version}.nupkg") as nuget:
        for packed, loose in {
            "runtimes/linux-x64/native/libwits_native.so": "Plugins/Linux/x86_64/libwits_native.so",
            "runtimes/win-x64/native/wits_native.dll": "Plugins/Windows/x86_64/wits_native.dll",
            "Third Party Notices.md": "Third Party Notices.md",
        }.items():
            assert nuget.read(packed) == (unity / loose).read_bytes()
