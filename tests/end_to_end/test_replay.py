"""`wits serve --record` and `wits replay`."""

import json
import shutil

import pytest
import wire
from programs import ROOT, Server, run, wait_for
from sample_play import GUARD, GUARD_SCRIPT, GUARD_YAML, brawl, guard_pack, play


def replay(wits, *arguments):
    result = run(wits, "replay", "--json", *arguments)
    return result.returncode, json.loads(result.stdout)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")
    with Server("--record", folder) as server:
        play(brawl(seed=2)[0], "--seed", 2, "--remote", server.address)
    (file,) = folder.iterdir()
    return file


def test_a_match_replays_the_same_on_its_own_pack_and_on_a_copy(wits, recording):
    for pack in ([], ["--pack", ROOT / "examples/riot"]):
        status, report = replay(wits, recording, *pack)
        assert (status, report["ticks"], report["first"], report["cut"]) == (0, 60, None, False)
        assert report["options"]["heal_ally"]["replayed"] > 0


def test_an_edit_shows_as_the_first_difference_and_in_counts(wits, recording, tmp_path):
    pack = shutil.copytree(ROOT / "examples/riot", tmp_path / "riot")
    file = pack / "behaviors.yaml"
    file.write_text(file.read_text().replace("medkits > 0", "medkits > 9"))
    status, report = replay(wits, recording, "--pack", pack)
    assert status == 1
    assert "option heal_ally" in report["first"]["recorded"]
    assert report["options"]["heal_ally"]["replayed"] == report["rules"]["Heal"]["replayed"] == 0


def test_an_edit_to_one_npc_leaves_the_reports_of_others_working(wits, serve, tmp_path):
    two_kinds = GUARD_YAML + "  cook: {behaviors: [patrol]}\n"
    pack = guard_pack(tmp_path, two_kinds)
    server = serve(pack, "--record", tmp_path / "out")
    with wire.Stream(server.address, {"hello": {}}) as stream:
        last = stream.decide({"entities": [GUARD, {"id": 2, "archetype": "cook"}]})
        for time in range(1, 6):
            done = {"id": 2, "order": last["orders"][-1]["order"], "status": "done"}
            hurt = {"id": 1, "facts": {"health": 40}}
            last = stream.decide({"time": time, "entities": [hurt], "reports": [done]})
    (pack / "pack.yaml").write_text(two_kinds.replace("health < 50", "health < 5"))
    _, report = replay(wits, *(tmp_path / "out").iterdir(), "--pack", pack)
    assert (report["differing"], report["first"]["id"]) == (1, "1")
    assert report["options"]["patrol"] == {"recorded": 7, "replayed": 7}


def test_an_edit_at_the_end_of_a_long_param_is_a_difference(wits, serve, tmp_path):
    wordy = GUARD_YAML.replace("gait: run", f"gait: {'long ' * 40}run")
    pack = guard_pack(tmp_path, wordy)
    server = serve(pack, "--record", tmp_path / "out")
    play([{"entities": [GUARD | {"facts": {"health": 1}}]}], "--remote", server.address)
    (pack / "pack.yaml").write_text(wordy.replace("long run", "long walk"))
    status, report = replay(wits, *(tmp_path / "out").iterdir(), "--pack", pack)
    assert (status, "long walk" in report["first"]["replayed"]) == (1, True)


def test_a_reload_and_a_lone_script_are_in_the_recording(wits, serve, tmp_path):
    script = tmp_path / "scripts/talk.txt"
    script.parent.mkdir()
    script.write_text(GUARD_SCRIPT)
    server = serve(script, "--record", tmp_path / "out")
    tick = {"entities": [{"id": 1}], "events": [{"id": 1, "name": "hello"}]}
    with wire.Stream(server.address, {"hello": {}}) as stream:
        stream.decide(tick)
        script.write_text(GUARD_SCRIPT.replace("Hello", "Hi").replace("Halt", "Stop"))
        wait_for(lambda: "pack reloaded" in server.output(), "the reload")
        stream.decide(tick | {"time": 9})
    script.unlink()
    status, report = replay(wits, *(tmp_path / "out").iterdir())
    assert (status, sum(rule["replayed"] for rule in report["rules"].values())) == (0, 2)
    assert len(report["rules"]) == 2


def test_a_cut_file_replays_its_whole_ticks(wits, recording, tmp_path):
    data = recording.read_bytes()
    counts = []
    for size in (len(data) - 1, len(data) - 5000):
        (tmp_path / "cut").write_bytes(data[:size])
        status, report = replay(wits, tmp_path / "cut")
        counts.append(report["ticks"])
        assert (status, report["first"]) == (0, None)
    assert counts[0] == 59 > counts[1] > 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: b"", "not a Wits recording"),
        (lambda data: data[:100], "cut before its first tick"),
        (lambda data: data[:8] + b"\x09" + data[9:], "has format 9"),
        (lambda data: data[:12] + b"\xff\xff\xff" + data[15:], "damaged at byte 12"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged at byte"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(wits, recording, tmp_path, change, message):
    (tmp_path / "bad").write_bytes(change(recording.read_bytes()))
    result = run(wits, "replay", tmp_path / "bad")
    assert result.returncode == 1
    assert message in result.stderr


@pytest.mark.parametrize("flag", ["--record-file-mb", "--record-folder-mb"])
def test_recording_stops_at_its_limit_and_the_match_goes_on(wits, serve, tmp_path, flag):
    server = serve("--record", tmp_path, flag, 1)
    crowd = [{"id": id, "archetype": "cover", "facts": {"x": id}} for id in range(1, 2000)]
    with wire.Stream(server.address, {"hello": {}}) as stream:
        for time in range(1, 30):
            assert stream.decide({"time": time, "entities": crowd})["time"] == time
    (file,) = tmp_path.iterdir()
    assert file.stat().st_size <= 2**20
    assert f"raise {flag}" in server.output()
    assert 0 < replay(wits, file)[1]["ticks"] < 29


def test_recording_goes_on_once_a_full_folder_is_cleared(wits, serve, tmp_path):
    old = tmp_path / "old.witsrec"
    old.write_bytes(bytes(2**20))
    server = serve("--record", tmp_path, "--record-folder-mb", 1)
    play([{}], "--remote", server.address)
    assert list(tmp_path.iterdir()) == [old]
    old.unlink()
    play([{}], "--remote", server.address)
    assert replay(wits, *tmp_path.iterdir())[1]["ticks"] == 1


def test_a_folder_that_cannot_be_made_stops_the_start(wits, tmp_path):
    (tmp_path / "file").touch()
    result = run(wits, "serve", "--record", tmp_path / "file/below")
    assert result.returncode == 1
    assert "cannot record to" in result.stderr
