"""A copy of a package works far from the checkout, and decides as this build does.

`scripts/test linux|windows|arm64` runs this, with that name in WITS_PLATFORM.
"""

import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from programs import ROOT, program, run
from sdk_build import FIRST_DECISION, HOST_OUTPUT, RIOT, build_protobuf_host, succeed

NAME = os.environ["WITS_PLATFORM"]
LINUX_OWN = r"lib(c|m|gcc_s|stdc\+\+)\.so\.\d|ld-linux-.*"


@dataclass
class Platform:
    folder: str
    tools: str
    runner: list[str]
    libraries: list[str]
    own_libraries: str = LINUX_OWN
    suffix: str = ""


PLATFORM = {
    "linux": Platform(
        "linux-x86_64", "x86_64-linux-gnu-", [], ["libwits_embedded.so", "libwits_client.so"]
    ),
    "arm64": Platform(
        "linux-arm64",
        "aarch64-linux-gnu-",
        ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
        ["libwits_embedded.so"],
    ),
    "windows": Platform(
        "windows-x86_64",
        "x86_64-w64-mingw32-",
        ["wine"],
        ["wits_embedded.dll"],
        r"(?i)(kernel32|msvcrt|advapi32|dbghelp)\.dll",
        ".exe",
    ),
}[NAME]

only_linux = pytest.mark.skipif(NAME != "linux", reason="only Linux has the remote back end")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    copy = tmp_path_factory.mktemp("copy") / "Mon jeu préféré"
    return shutil.copytree(ROOT / "packages" / PLATFORM.folder, copy)


@pytest.fixture(scope="module")
def theirs(package, tmp_path_factory):
    """The command of a game that ships with one file of the package beside it."""
    folder = tmp_path_factory.mktemp("game") / "Größte Spiele"
    folder.mkdir()
    shutil.copy(package / "lib" / PLATFORM.libraries[0], folder)
    player = folder / f"player{PLATFORM.suffix}"
    link = [package / "lib/wits_embedded.lib"]
    if NAME != "windows":
        link = [f"-L{package}/lib", "-lwits_embedded", "-Wl,-rpath,$ORIGIN"]
    source = ROOT / "tests/packages/player.c"
    succeed(f"{PLATFORM.tools}gcc", "-std=c99", f"-I{package}/include", source, *link, "-o", player)
    return [*PLATFORM.runner, player]


@pytest.fixture(scope="module")
def ours():
    return [program("package_player")]


def spelt_for(player, path):
    return "Z:" + str(path).replace("/", "\\") if "wine" in player else str(path)


def play(player, pack, *, threads=0, first=0, ticks=1, save=None, record=None):
    """What tests/packages/player.c prints and saves. `pack` is a path, or files by their paths."""
    on_disk = isinstance(pack, Path)
    fields = [spelt_for(player, pack)] if on_disk else [x for file in pack.items() for x in file]
    with tempfile.TemporaryDirectory(" à sauver") as name:
        folder = Path(name)
        (folder / "pack").write_bytes("".join(f"{field}\0" for field in fields).encode())
        if record:
            (folder / "record").write_bytes(spelt_for(player, record).encode())
        if save:
            (folder / "before.save").write_bytes(save)
        result = run(*player, threads, first, ticks, cwd=folder)
        assert result.returncode in (0, 1) and result.stdout, result.stderr
        saved = folder / "after.save"
        return result.stdout.splitlines(), saved.read_bytes() if saved.exists() else None


def describe(option, library):
    return succeed(f"{PLATFORM.tools}objdump", option, library)


@pytest.mark.parametrize("name", PLATFORM.libraries)
def test_library_is_one_file_that_needs_only_the_systems_own(package, name):
    headers = describe("-p", package / "lib" / name)
    needed = re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", headers)
    assert needed and [x for x in needed if not re.fullmatch(PLATFORM.own_libraries, x)] == []
    assert re.search(rf"(SONAME|Name\s+\w+) +{name}\n", headers)
    assert not re.search("R(UN)?PATH", headers)
    assert all(int(minor) <= 34 for minor in re.findall(r"GLIBC_2\.(\d+)", headers))
    assert not (ROOT / "packages" / PLATFORM.folder / "lib" / name).is_symlink()


@pytest.mark.parametrize("name", PLATFORM.libraries)
def test_library_exports_the_api_and_nothing_else(package, name):
    library = package / "lib" / name
    if NAME == "windows":
        table = describe("-p", library).partition("[Ordinal/Name Pointer] Table")[2]
        exported = set(re.findall(r"\] (\S+)", table.partition("\n\n")[0]))
    else:
        symbols = succeed(f"{PLATFORM.tools}nm", "-DCj", "--defined-only", library).splitlines()
        exported = {
            x.partition("@")[0] for x in symbols if not re.match("wits::|wits_cxx|wits_c$", x)
        }
    declared = set(re.findall(r"(wits_\w+)\(", (package / "include/wits/wits.h").read_text()))
    assert exported == declared - (set() if "client" in name else {"wits_connect"})


def test_notices_name_what_is_inside(package):
    notices = (package / "NOTICES.txt").read_text()
    names = {"abseil", "highway", "nlohmann-json3", "re2", "utf8proc", "yaml-cpp"}
    names |= {"linux": {"c-ares", "grpc", "openssl", "protobuf", "zlib"}}.get(NAME, set())
    assert names <= set(re.findall(r"(?m)^======== (\S+) ========$", notices))
    assert "TERMS AND CONDITIONS FOR USE" in notices
    # The authors of what lies within gRPC, and within MinGW's threads.
    within = {"linux": ["gRPC authors", "Yann Collet", "Yibo Cai"], "windows": ["Lockless"]}
    assert [name for name in within.get(NAME, []) if name not in notices] == []


def test_pinned_matches_give_their_digests():
    test = ROOT / f"build-{NAME}/pinned_test{PLATFORM.suffix}"
    assert re.search(r"PASSED  \] [1-9]", succeed(*PLATFORM.runner, test))


@pytest.mark.parametrize("threads", [0, 1])
def test_a_match_is_decided_and_saved_as_it_is_here(ours, theirs, threads):
    lines, save = play(theirs, RIOT, threads=threads, ticks=60)
    assert {line.split()[0] for line in lines} == {"pack", "order", "line", "explanation"}
    assert (lines, save) == play(ours, RIOT, ticks=60)


def test_a_checkpoint_goes_there_and_back(ours, theirs):
    whole, last_save = play(ours, RIOT, ticks=60)
    lines, save = play(ours, RIOT, ticks=20)
    for player, first in [(theirs, 20), (ours, 40)]:
        more, save = play(player, RIOT, first=first, ticks=20, save=save)
        lines += more[1:]
    assert (lines, save) == (whole, last_save)


def test_a_released_checkpoint_opens(ours, theirs):
    sample = ROOT / "tests/samples/format1"
    pack, save = sample / "pack", (sample / "match.save").read_bytes()
    _, saved = play(theirs, pack, ticks=0, save=save)
    assert saved and saved == play(ours, pack, ticks=0, save=save)[1]


def script(words):
    return f'response R print "{words}"\nrule R {{ concept TLK_IDLE\nresponse R\n}}\n'


CAST = "format: 1\narchetypes: {thug: {}, soldier: {}, medic: {}, player: {}}\n"
ACCENTED = {
    "pack.yaml": CAST + "scripts: [scripts/l'été/départ.txt]\nsheets: [языки/台詞 1.csv]\n",
    "scripts/l'été/départ.txt": '#include "L\'été\\suite à lire.txt"\n',
    "scripts/l'été/suite à lire.txt": script("Ça va 😀"),
    "языки/台詞 1.csv": "concept,text\nbye,さようなら\n",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_paths_may_have_spaces_and_accents(ours, theirs, tmp_path):
    folder = write(tmp_path / "Zoë's jeu 😀", ACCENTED)
    for pack in [folder, folder / "pack.yaml", folder / "scripts/l'été/départ.txt", ACCENTED]:
        lines, save = play(theirs, pack)
        assert lines[-1].endswith(" Ça va 😀")
        assert (lines, save) == play(ours, pack)


@pytest.mark.parametrize("threads", [0, 1])
def test_a_recording_made_there_replays_here(theirs, wits, tmp_path, threads):
    pack = shutil.copytree(RIOT, tmp_path / "émeute 😀")
    recording = pack / "première partie 録.witsrec"
    for ticks in (5, 30):  # The second takes the place of the first.
        play(theirs, pack, threads=threads, ticks=ticks, record=recording)
        assert f"{ticks} ticks" in succeed(wits, "replay", recording)


def test_a_recording_takes_the_place_of_no_other_file(theirs, tmp_path):
    other = write(tmp_path, {"à garder.txt": "mine"}) / "à garder.txt"
    lines, _ = play(theirs, RIOT, record=other)
    assert "à garder.txt: that file exists, and is not a recording" in lines[-1]
    assert other.read_text() == "mine"


def test_an_error_names_its_file_as_the_pack_does(theirs, tmp_path):
    files = ACCENTED | {"règles/à part.yaml": "behaviours: {}\n"}
    for pack in [write(tmp_path, files), files]:
        assert play(theirs, pack)[0][0].startswith("règles/à part.yaml:1:1: error: ")
    assert "/où ça:" in play(theirs, tmp_path / "où ça")[0][0]


@pytest.mark.parametrize("path", ["/pack.yaml", "\\pack.yaml", "a/../../pack.yaml"])
def test_a_file_in_memory_stays_within_its_pack(theirs, path):
    assert "a path must name a file within the pack" in play(theirs, {path: CAST})[0][0]


@pytest.mark.parametrize(
    ("encoding", "stated", "words"),
    [
        ("latin-1", None, "café"),
        ("utf-16-le", None, "\ufeffПривет 😀"),
        ("utf-16-be", None, "\ufeffПривет 😀"),
        ("cp1252", "windows-1252", "Zoë’s…"),
        ("cp1251", "cp1251", "Привет"),
        ("iso8859-2", "ISO-8859-2", "Łódź"),
        ("koi8-r", "KOI8-R", "Привет"),
        ("shift-jis", "Shift_JIS", "こんにちは"),
    ],
)
def test_scripts_may_be_in_other_encodings(theirs, tmp_path, encoding, stated, words):
    mark, words = ("\ufeff", words[1:]) if words[0] == "\ufeff" else ("", words)
    setting = f"speech: {{encoding: {stated}}}" if stated else ""
    (tmp_path / "pack.yaml").write_text(f"{CAST}scripts: a.txt\n{setting}")
    (tmp_path / "a.txt").write_text(mark + script(words), encoding=encoding)
    assert play(theirs, tmp_path)[0][-1].endswith(f" {words}")


@pytest.mark.skipif(NAME != "arm64", reason="only under qemu can iconv's modules be taken away")
@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_the_system_cannot_decode_is_an_error(theirs, tmp_path, monkeypatch, encoding):
    monkeypatch.delenv("QEMU_SET_ENV")
    (tmp_path / "pack.yaml").write_text(f"{CAST}scripts: a.txt\n")
    (tmp_path / "a.txt").write_text(script("café"), encoding="utf-8")
    assert play(theirs, tmp_path)[0][-1].endswith(" café")
    (tmp_path / "a.txt").write_text(script("café"), encoding=encoding)
    [error], _ = play(theirs, tmp_path)
    assert re.match(r"pack.yaml:3:\d+: error: cannot read 'a.txt': .*gconv", error)


def test_an_unknown_encoding_is_an_error(theirs):
    [error], _ = play(theirs, {"pack.yaml": CAST + "speech: {encoding: cp99}"})
    assert re.match(r"pack.yaml:3:\d+: error: .*an encoding", error)


@only_linux
def test_the_client_runs_beside_an_engines_own_protobuf_and_grpc(package, server, tmp_path):
    host = build_protobuf_host(tmp_path)
    arguments = [package / "lib/libwits_client.so", "--target", server.address]
    assert re.fullmatch(HOST_OUTPUT, succeed(host, *arguments))
    # The same versions clash too, as each registers its descriptors and flags.
    source = ROOT / "examples/protobuf_host/main.cc"
    link = ["-Wl,--no-as-needed", "-lprotobuf", "-lgrpc++"]
    succeed("c++", "-std=c++20", f"-I{package}/include", source, *link, "-o", host)
    assert re.fullmatch(HOST_OUTPUT, succeed(host, *arguments))


@only_linux
def test_cmake_finds_the_package_and_its_cpp_api_plays(package, server, tmp_path):
    source = shutil.copytree(ROOT / "examples/first_decision", tmp_path / "game")
    succeed("cmake", "-G", "Ninja", "-S", source, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={package}")
    succeed("cmake", "--build", tmp_path)
    assert succeed(tmp_path / "first_decision", server.address) == FIRST_DECISION
