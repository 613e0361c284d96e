"""Tries a copy of the Godot add-on in the engine. Only `scripts/test godot` runs it.

The checks themselves are GDScript, in tests/godot. Each runs under the editor's binary, which
guards against much, and in an exported game, which does not.
"""

import contextlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from certificates import issue, tls_flags
from manual import blocks_of
from programs import PATIENCE_SECONDS, ROOT, run, wait_for
from sdk_build import succeed
from studio import ask

CHECKS = ROOT / "tests/godot"
HEIST = ROOT / "examples/heist"
ADDONS = ROOT / "packages/godot/addons"
FAST = ["--headless", "--fixed-fps", "60"]
COMPLAINT = re.compile(r"ERROR|WARNING")
PROGRESS = re.compile(r"(?m)^(\[ *\d+% \]|\x1b\[92m|\x1b\[0m$).*\n")

# What docs/godot.md has its reader build in the editor.
MANUALS_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/wits/wits_match.gd" id="match"]
[ext_resource type="Script" path="res://addons/wits/wits_agent.gd" id="agent"]
[ext_resource type="Script" path="res://villager.gd" id="villager"]
[node name="Village" type="Node2D"]
[node name="WitsMatch" type="Node" parent="."]
script = ExtResource("match")
pack = "res://village"
[node name="Villager" type="CharacterBody2D" parent="."]
script = ExtResource("villager")
[node name="WitsAgent" type="Node" parent="Villager"]
script = ExtResource("agent")
archetype = "villager"
"""


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    """Keeps Godot's settings and `user://` apart, and gives it the template to export with."""
    folder = tmp_path_factory.mktemp("un jeu é")
    version = re.match(r"[\d.]+[a-z]+\d*", succeed("godot", "--version"))[0]
    installed = Path(os.environ.get("XDG_DATA_HOME", Path.home() / ".local/share"))
    template = Path("godot/export_templates", version, "linux_release.x86_64")
    (folder / template).parent.mkdir(parents=True)
    (folder / template).symlink_to(shutil.which("godot-template-release") or installed / template)
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DATA", "CONFIG", "CACHE"):
            patch.setenv(f"XDG_{name}_HOME", str(folder))
        patch.setenv("no_proxy", "127.0.0.1")
        patch.setenv("LC_ALL", "C.UTF-8")
        patch.delenv("LD_LIBRARY_PATH", raising=False)
        yield folder


def quietly(*command):
    """Runs Godot, which exits with 0 after most errors, and returns its output."""
    result = run(*command)
    output = PROGRESS.sub("", result.stdout + result.stderr)
    assert result.returncode == 0 and not COMPLAINT.search(output), output
    return output


def open_in_editor(project):
    shutil.copytree(ADDONS, project / "addons", dirs_exist_ok=True)
    quietly("godot", "--headless", "--path", project, "--import")
    return project


def export(project):
    """The program of the exported game, in a folder with nothing of the project's."""
    game = project.with_name(f"{project.name} exported") / "game.x86_64"
    game.parent.mkdir()
    shutil.copy(ROOT / "examples/godot/export_presets.cfg", project)
    quietly("godot", "--headless", "--path", project, "--export-release", "Linux", game)
    return game


@pytest.fixture(scope="module")
def checks_project(home):
    return open_in_editor(shutil.copytree(CHECKS, home / "checks"))


@pytest.fixture(scope="module", params=["editor", "exported"])
def checks(request, checks_project):
    """`checks(script, function, *address)` runs one, and returns what it printed."""
    program = ["godot", "--path", checks_project]
    if request.param == "exported":
        program = [export(checks_project)]

    def check(*arguments):
        result = run(*program, *FAST, "--", *arguments)
        output = result.stdout + result.stderr
        assert result.returncode == 0 and "finished" in output, output[-8000:]
        assert not re.search(r"FAILED|SCRIPT ERROR|leaked", output), output[-8000:]
        return result.stdout

    return check


def each_check(script):
    names = re.findall(r"(?m)^func (check_\w+)", (CHECKS / f"{script}.gd").read_text())
    assert names
    return pytest.mark.parametrize("name", names)


@each_check("every_back_end")
@pytest.mark.parametrize("back_end", ["embedded", "remote"])
def test_every_back_end(checks, name, back_end, serve):
    address = [serve(CHECKS / "pack").address] if back_end == "remote" else []
    checks("every_back_end", name, *address)


@each_check("embedded")
def test_embedded(checks, name):
    checks("embedded", name)


@each_check("misuse")
def test_misuse(checks, name):
    checks("misuse", name)


@each_check("remote")
def test_remote(checks, name, serve, home, tmp_path):
    identity = issue("server")
    user = home / "godot/app_userdata/Wits checks"
    user.mkdir(parents=True, exist_ok=True)
    (user / "server.crt").write_bytes(identity.certificate)
    (tmp_path / "token").write_text("a-long-secret-for-the-game")
    access = ["--token-file", tmp_path / "token", *tls_flags(tmp_path, identity)]
    checks("remote", name, serve(CHECKS / "pack", *access).address)


def test_a_crowd_chooses_as_the_same_scoring_in_gdscript_does(checks):
    """With `-s`, this prints the figures of docs/godot.md."""
    figures = checks("crowd", "measure")
    print(figures)
    assert figures.count("choices are the same") == 4


def test_the_manuals_example_runs(home):
    project = home / "manual"
    for block in blocks_of(ROOT / "docs/godot.md"):
        if block.title:
            (project / block.title).parent.mkdir(parents=True, exist_ok=True)
            (project / block.title).write_text(block.text, encoding="utf-8")
    shutil.copy(CHECKS / "project.godot", project)
    (project / "main.tscn").write_text(MANUALS_SCENE)
    printed = quietly("godot", "--path", open_in_editor(project), *FAST, "--quit-after", 600)
    assert printed.count("Off to bed.\n") >= 2


def test_the_editor_opens_a_scene_without_complaint(heist):
    quietly("godot", "--headless", "--path", heist, "--editor", "heist.tscn", "--quit-after", 60)


def test_an_export_names_a_packs_mistake_and_obeys_the_exclude_filter(home):
    project = shutil.copytree(CHECKS, home / "broken")
    (project / "pack/more.yaml").write_text("\nbehaviours: {}\n")
    presets = (ROOT / "examples/godot/export_presets.cfg").read_text()
    presets = presets.replace('exclude_filter=""', 'exclude_filter="crowd/*"')
    (open_in_editor(project) / "export_presets.cfg").write_text(presets)
    data = home / "broken.pck"
    result = run("godot", "--headless", "--path", project, "--export-pack", "Linux", data)
    assert "res://pack/more.yaml:2:1" in result.stdout + result.stderr
    assert b"pack/lines.csv" in data.read_bytes()
    assert b"quadric_upper_left" not in data.read_bytes()


def test_the_libraries_need_only_the_system_and_show_only_their_entry(home):
    binaries = ADDONS / "wits/bin"
    linux, windows = binaries / "libwits_godot.so", binaries / "wits_godot.dll"
    for name in re.findall(r"NEEDED +(\S+)", succeed("objdump", "-p", linux)):
        assert re.fullmatch(r"lib(c|m|gcc_s|stdc\+\+)\.so\.\d|ld-linux-.*", name)
    assert succeed("nm", "-Dj", "--defined-only", linux).split() == ["wits_godot_init"]
    headers = succeed("x86_64-w64-mingw32-objdump", "-p", windows)
    for name in re.findall(r"DLL Name: (\S+)", headers):
        assert re.fullmatch(r"(?i)(kernel32|msvcrt|advapi32|dbghelp)\.dll", name)
    load = (
        'int main() { return !GetProcAddress(LoadLibraryA("wits_godot.dll"), "wits_godot_init"); }'
    )
    (home / "loader.c").write_text(f"#include <windows.h>\n{load}\n")
    shutil.copy(windows, home)
    succeed("x86_64-w64-mingw32-gcc", "loader.c", "-o", "loader.exe", cwd=home)
    succeed("wine", home / "loader.exe")
    for notices in ("NOTICES-linux.txt", "NOTICES-windows.txt"):
        text = (binaries / notices).read_text()
        assert "abseil" in text and "Godot Engine contributors" in text


@pytest.fixture(scope="module")
def heist(home):
    made = ROOT / "packages/godot-heist"
    return open_in_editor(shutil.copytree(made, home / "heist", ignore=lambda *_: [".godot"]))


def story_in(output):
    return re.findall(r"(?m)^ *\d+\.\d  .*", output)


@pytest.fixture(scope="module")
def story(heist, home):
    """Of an embedded match, which is recorded."""
    record = f"--record={home}/heist.witsrec"
    return story_in(quietly("godot", "--path", heist, *FAST, "--", record))


def test_the_guards_hunt_the_thief_and_call_for_help(story):
    told = "\n".join(story)
    for news in ("Intruder!|Stop!", "the alarm!|the bell!", "Control: ", "Officer1 arrives"):
        assert re.search(news, told), told
    assert "The thief " in story[-1]


def test_an_exported_heist_tells_the_same_story_and_speaks_french(heist, story):
    game = export(heist)
    assert story_in(quietly(game, *FAST)) == story
    french = story_in(quietly(game, *FAST, "--language", "fr"))
    assert [line[:8] for line in french] == [line[:8] for line in story]
    translations = (HEIST / "lang/fr.csv").read_text(encoding="utf-8")
    assert french != story and french[0].split(": ", 1)[1] in translations


def test_the_recording_replays(story, home, wits):
    assert "no decision differs" in succeed(wits, "replay", home / "heist.witsrec")


@contextlib.contextmanager
def running(*command, log, **options):
    with log.open("wb") as output:
        words = [str(part) for part in command]
        process = subprocess.Popen(words, stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize("waits", [True, False], ids=["waiting", "not waiting"])
def test_a_dedicated_server_survives_the_loss_of_a_replica(heist, story, serve, tmp_path, waits):
    first, second = serve(HEIST), serve(HEIST)
    options = [f"--server={first.address},{second.address}"]
    options += ["--max-wait=100"] if waits else []
    pace = [] if waits else ["--frame-delay", "2"]
    log = tmp_path / "log"
    with running("godot", "--path", heist, *FAST, *pace, "--", *options, log=log) as game:
        wait_for(lambda: story_in(log.read_text()), "the first line")
        game.send_signal(signal.SIGSTOP)  # So that it cannot finish first.
        first.process.kill()
        first.process.wait()
        before = len(story_in(log.read_text()))
        game.send_signal(signal.SIGCONT)
        assert game.wait(PATIENCE_SECONDS) == 0
    output = log.read_text()
    assert "Servers lost: 1" in output and not COMPLAINT.search(output), output
    assert len(story_in(output)) > before + 1
    assert story_in(output) == story or not waits


@pytest.fixture
def display(tmp_path):
    log = tmp_path / "display"
    with running("Xvfb", "-displayfd", 1, "-screen", 0, "1200x800x24", log=log):
        number = wait_for(lambda: re.search(r"(?m)^(\d+)\n", log.read_text()), "Xvfb")[1]
        yield os.environ | {"DISPLAY": f":{number}"}


def test_one_can_play_edit_the_pack_and_watch_in_the_studio(heist, display, tmp_path, wits, serve):
    project = shutil.copytree(heist, tmp_path / "heist")
    recording, log = tmp_path / "live.witsrec", tmp_path / "log"
    command = ["godot", "--path", project, "--", f"--record={recording}"]

    def ticks():
        lines = run(wits, "replay", recording, "--ticks").stdout.splitlines()
        return [json.loads(line) for line in lines]

    def thief_is_east_of(metres):
        entities = [entity for tick in ticks() for entity in tick.get("entities", [])]
        thieves = [each["id"] for each in entities if each.get("archetype") == "thief"]
        return any(
            each["id"] in thieves and each.get("facts", {}).get("x", 0) > metres
            for each in entities
        )

    def press(*keys):
        subprocess.run(["xdotool", *keys], env=display, check=True)

    with running(*command, log=log, env=display):
        wait_for(lambda: "wits serve" in log.read_text() and ticks(), "the game")
        assert not thief_is_east_of(2)
        studio = serve(*shlex.split(re.search("run: wits serve (.*)", log.read_text())[1]))
        match = {"name": str(recording)}
        shown_at_first = ask(studio, "extent", **match)["last"]
        sheet = project / "pack/barks.csv"
        edited = re.sub(r"(?m)^(\w+,\w+),.*", r"\1,Edited!,", sheet.read_text().split("\n", 1)[1])
        sheet.write_text("key,concept,text,note\n" + edited)
        press("mousemove", "600", "400", "keydown", "d")
        wait_for(lambda: thief_is_east_of(3), "the thief to move")
        press("keyup", "d", "keydown", "w")
        wait_for(lambda: press("key", "space") or "Edited!" in log.read_text(), "the edited line")
        assert ask(studio, "extent", **match)["last"] > shown_at_first
        moment = ask(studio, "moment", match=match)
        assert moment["map"]["total"] > 8
        assert {"name": "guard", "npc": True} in moment["pack"]["archetypes"]
