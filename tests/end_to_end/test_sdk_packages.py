"""A project outside the checkout builds with Wits, however it gets it."""

import os
import re
import shutil
import tarfile

import pytest
from programs import BUILD_DIR, ROOT, Server, tool
from sdk_build import (
    FIRST_DECISION,
    RIOT,
    documented,
    setting,
    succeed,
    system_libraries,
    unsanitized,
)

pytestmark = [unsanitized, system_libraries]

JOBS = os.environ.get("WITS_JOBS") or os.cpu_count()
MEDIC = FIRST_DECISION + "1 idle 0\n"
SDK_SOURCES = ["cmake", "core", "client_sdk", "proto"]


def project(folder, title):
    """The manual's CMakeLists.txt of that title, beside the examples that it builds."""
    folder.mkdir()
    (folder / "CMakeLists.txt").write_text(documented("linking.md", title))
    shutil.copy(ROOT / "examples/c/medic.c", folder)
    shutil.copy(ROOT / "examples/first_decision/main.cc", folder)
    return folder


def configure(source, build, *options):
    succeed("cmake", "-G", "Ninja", "-S", source, "-B", build, *options)


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    tool("dpkg-shlibdeps")
    folder = tmp_path_factory.mktemp("packages")
    succeed("cpack", "--config", BUILD_DIR / "CPackConfig.cmake", "-B", folder)
    return folder


@pytest.fixture(scope="module")
def installed(packages, tmp_path_factory):
    """The tarball, unpacked far from where it was made."""
    folder = tmp_path_factory.mktemp("installed")
    [tarball] = packages.glob("wits-*.tar.gz")
    with tarfile.open(tarball) as archive:
        archive.extractall(folder)
    [prefix] = folder.iterdir()
    return prefix


def test_install_tarball_and_deb_hold_the_same_files(packages, installed, tmp_path):
    succeed("cmake", "--install", BUILD_DIR, "--prefix", tmp_path / "prefix")
    [deb] = packages.glob("wits_*.deb")
    succeed("dpkg-deb", "--extract", deb, tmp_path / "deb")
    assert files_in(tmp_path / "prefix") == files_in(installed) == files_in(tmp_path / "deb/usr")
    assert "share/wits/proto/wits/v1/service.proto" in files_in(installed)

    depends = succeed("dpkg-deb", "--field", deb, "Depends")
    assert "libgrpc++" in depends and "libhwy" in depends and "-dev" not in depends
    assert succeed(tmp_path / "deb/usr/bin/wits", "--version").split()[-1] in deb.name


def test_installed_files_do_not_point_at_the_checkout(installed):
    for path in [*installed.rglob("*.cmake"), *installed.rglob("*.pc")]:
        assert str(ROOT) not in path.read_text(), path
    for path in [*installed.glob("bin/*"), *installed.rglob("*.so")]:
        assert not re.search(r"R(UN)?PATH.*\[.+\]", succeed("readelf", "-d", path)), path


def test_find_package_gets_a_decision_from_the_installed_server(installed, tmp_path, monkeypatch):
    game = project(tmp_path / "game", "installed/CMakeLists.txt")
    configure(game, game / "build", f"-DCMAKE_PREFIX_PATH={installed}")
    succeed("cmake", "--build", game / "build", "-j", JOBS)

    pack = installed / "share/wits/examples/riot"
    assert succeed(game / "build/medic", pack) == MEDIC
    monkeypatch.setattr("programs.BUILD_DIR", installed / "bin")
    with Server(pack) as server:
        assert server.process.args[0] == str(installed / "bin/wits")
        assert succeed(game / "build/first_decision", server.address) == FIRST_DECISION
        assert server.stop() == 0


@pytest.mark.parametrize(
    "example", sorted(path.parent.name for path in ROOT.glob("examples/*/CMakeLists.txt"))
)
def test_installed_example_builds_where_it_lies(installed, tmp_path, example):
    configure(installed / "share/wits/examples" / example, tmp_path)
    succeed("cmake", "--build", tmp_path, "-j", JOBS)
    [built] = [path for path in tmp_path.iterdir() if path.is_file() and os.access(path, os.X_OK)]
    assert "not found" not in succeed("ldd", built)


@pytest.mark.parametrize("name", ["embedded", "client"])
def test_pkg_config_builds_a_c_program(installed, tmp_path, name):
    shutil.copy(ROOT / "examples/c/medic.c", tmp_path)
    [folder] = installed.rglob("pkgconfig")
    script = documented("linking.md", "pkg-config.sh").replace("embedded", name)
    succeed("bash", "-ec", script, cwd=tmp_path, PKG_CONFIG_PATH=folder)
    assert succeed(tmp_path / "medic", RIOT, LD_LIBRARY_PATH=folder.parent) == MEDIC


# The builds below get their objects from ccache. For that, they have the main build's flags,
# and their build folder lies as the main one does, seen from the sources.


def like_the_main_build(source):
    """The build folder and options for a copy of the sources."""
    place = BUILD_DIR.relative_to(ROOT) if BUILD_DIR.is_relative_to(ROOT) else "build"
    return source / place, f"-DCMAKE_BUILD_TYPE={setting('CMAKE_BUILD_TYPE')}", "-DWITS_WERROR=ON"


def without(*packages):
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in packages]


@pytest.fixture
def sdk_sources(tmp_path):
    """A checkout that lacks the server, the examples and the tests."""
    for name in SDK_SOURCES:
        shutil.copytree(ROOT / name, tmp_path / "wits" / name)
    shutil.copy(ROOT / "CMakeLists.txt", tmp_path / "wits")
    return tmp_path / "wits"


def test_sdk_only_build_installs_both_libraries(sdk_sources, tmp_path):
    build, *options = like_the_main_build(sdk_sources)
    unneeded = without("benchmark", "CLI11", "GTest", "spdlog")
    configure(sdk_sources, build, "-DWITS_SDK_ONLY=ON", *options, *unneeded)
    succeed("cmake", "--build", build, "-j", JOBS)
    succeed("cmake", "--install", build, "--prefix", tmp_path / "prefix")
    names = {os.path.basename(path) for path in files_in(tmp_path / "prefix")}
    assert {"libwits_client.so", "libwits_embedded.so", "wits.h", "WitsConfig.cmake"} <= names
    assert "wits" not in names


def test_fetch_content_needs_no_grpc_and_ignores_the_games_fast_math(sdk_sources, tmp_path):
    git = ["git", "-C", sdk_sources, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    succeed(*git, "init", "--initial-branch=main")
    succeed(*git, "add", ".")
    succeed(*git, "commit", "--no-gpg-sign", "--message", "Wits")

    game = project(tmp_path / "game", "fetched/CMakeLists.txt")
    build, *options = like_the_main_build(tmp_path / "deps/wits-src")
    options += [
        f"-DWITS_URL={sdk_sources.as_uri()}",
        f"-DFETCHCONTENT_BASE_DIR={tmp_path / 'deps'}",
        "-DCMAKE_CXX_FLAGS=-ffast-math -fno-exceptions -fno-rtti",
        *without("gRPC", "Protobuf"),
    ]
    configure(game, game / "build", *options)  # Clones, so that `build` has a place to be.
    configure(game, build, *options)
    succeed("cmake", "--build", build, "-j", JOBS)
    assert succeed(build / "medic", RIOT) == MEDIC
