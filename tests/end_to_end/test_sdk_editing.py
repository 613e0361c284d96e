"""Through the C ABI, a game records, reloads, asks why, and names its match."""

import json
import re
import sys
from pathlib import Path

import pytest
from programs import ROOT, program, run
from sample_play import GUARD, GUARD_YAML, as_lines, brawl, guard_pack
from sdk_build import RIOT, with_sanitizer_runtime

BAD_PACK, REFUSED = -4, -6


def run_editor(ticks, where, **job):
    library = "client" if "remote" in where else "embedded"
    return run(
        *with_sanitizer_runtime(),
        sys.executable,
        Path(__file__).with_name("c_editor.py"),
        program(f"libwits_{library}.so"),
        stdin=json.dumps({"ticks": ticks} | where | job, default=str),
    )


def edit(*arguments, **job):
    result = run_editor(*arguments, **job)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def ticks_replayed(recording):
    """Also checks that the file is whole, and that no decision differs."""
    result = run(program("wits"), "replay", recording, "--json")
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    return json.loads(result.stdout)["ticks"]


@pytest.fixture(params=["with a thread", "with no thread", "remote"])
def where(request, serve):
    if request.param == "remote":
        return {"remote": {"address": serve(RIOT).address}}
    return {"pack": RIOT, "threads": int(request.param == "with a thread")}


@pytest.fixture(scope="module")
def ticks():
    # C has no way to send an object as a fact.
    return json.loads(json.dumps(brawl(3, 300)[0]).replace('{"a": 1}', "[1]"))


def test_a_recorded_match_replays_and_is_explained_at_any_time(wits, where, ticks, tmp_path):
    file = tmp_path / "manche n°1.witsrec"
    asking = [tick | {"explain": [[2, None]]} for tick in ticks]
    answers = edit(asking, where, match={"seed": 3, "record": file})["decisions"]
    assert ticks_replayed(file) == len(ticks)
    for n in (5, 128, 290):
        later = run(wits, "explain", file, "--at", ticks[n]["time"], "--id", 2, "--json")
        assert json.loads(later.stdout) == json.loads(answers[n]["explanations"][0]["json"])


def test_merged_ticks_are_recorded_as_they_were_decided(where, ticks, tmp_path):
    match = {"record": tmp_path / "m.witsrec", "merge_ticks": 1, "max_pending_ticks": 7}
    answers = edit(ticks, where, match=match, ahead=True)["decisions"]
    assert ticks_replayed(match["record"]) == len(answers) < len(ticks)


def test_a_match_that_was_loaded_is_recorded_from_there(wits, where, ticks, tmp_path):
    save, file = tmp_path / "save", tmp_path / "m.witsrec"
    run(wits, "run", "--save", save, stdin=as_lines(ticks[:40]))
    edit(ticks[40:80], where, load=save, match={"record": file})
    assert ticks_replayed(file) == 40


def test_a_file_that_cannot_be_made_is_an_error(where, tmp_path):
    result = run_editor([{}], where, match={"record": tmp_path / "no" / "m.witsrec"})
    assert (result.returncode, result.stdout) == (1, "")
    assert re.search("cannot record to .*m.witsrec: No such file", result.stderr)


def test_a_recording_stops_at_its_bound_and_the_match_goes_on(where, ticks, tmp_path):
    file = tmp_path / "m.witsrec"
    edit(ticks[:10], where, match={"record": file})
    bound = file.stat().st_size
    answers = edit(ticks, where, match={"record": file, "max_record_bytes": bound})["decisions"]
    notices = [notice["message"] for each in answers for notice in each["notices"]]
    assert len(answers) == len(ticks)
    assert len([each for each in notices if "raise max_record_bytes" in each]) == 1
    assert (file.stat().st_size, ticks_replayed(file)) == (bound, 10)


@pytest.mark.parametrize("threads", [0, 1])
def test_reloads_are_recorded_and_a_refusal_says_why(tmp_path, threads):
    packs = {}
    for name, yaml in {
        "timid": GUARD_YAML.replace("50", "90"),
        "broken": GUARD_YAML.replace("health <", "helth <"),
        "other": GUARD_YAML.replace("name: guard", "name: cook"),
    }.items():
        (tmp_path / name).mkdir()
        packs[name] = guard_pack(tmp_path / name, yaml)
    ticks = [{"entities": [GUARD | {"facts": {"health": 70}}]}]
    ticks += [{"reload": packs[name]} for name in ("broken", "other", "timid")]
    match = {"record": tmp_path / "m.witsrec", "pack_name": "guard"}
    played = edit(ticks, {"pack": guard_pack(tmp_path), "threads": threads}, match=match)
    jobs = [[order["job"] for order in each["orders"]] for each in played["decisions"]]
    assert jobs == [["patrol"], [], [], ["flee"]]
    broken, other, timid = played["reloads"]
    assert (broken[0], other[0], timid[0]) == (BAD_PACK, REFUSED, 0)
    assert "helth" in broken[1]
    assert "'cook'" in other[1]
    assert ticks_replayed(match["record"]) == 4


def test_a_remote_client_leaves_reloading_to_its_server(server):
    played = edit([{"reload": RIOT}], {"remote": {"address": server.address}})
    [(result, error)] = played["reloads"]
    assert result == REFUSED
    assert "a server reloads its own pack" in error


def test_explanations_are_the_commands_and_change_no_decision(wits, where, ticks):
    ticks = ticks[:40]
    asking = [tick | {"explain": [[n % 12 + 1, ""]]} for n, tick in enumerate(ticks)]
    asking[-1]["explain"] = [[2, "heal"], [2, None], [2, "heel"], [777, ""]]
    answers = edit(asking, where)["decisions"]
    why_not, why, misspelt, absent = answers[-1]["explanations"]
    assert [each | {"explanations": []} for each in answers] == edit(ticks, where)["decisions"]

    def command(*flags):
        return run(wits, "explain", "--id", 2, *flags, stdin=as_lines(ticks)).stdout

    assert why["text"] == command()
    assert why_not["text"] == command("--why-not", "heal")
    assert why_not["json"] + "\n" == command("--why-not", "heal", "--json")
    assert "no option or rule 'heel'" in misspelt["error"]
    assert absent == {
        "id": 777,
        "why_not": "",
        "text": "",
        "json": "",
        "error": "there is no entity 777",
    }


def test_a_game_learns_the_name_of_its_match(server):
    remote = {"remote": {"address": server.address}}
    assert edit([{}], remote, match={"name": "Château 7"})["status"]["match"] == "Château 7"
    made_up = edit([{}], remote)["status"]["match"]
    assert made_up != edit([{}], remote)["status"]["match"]
    server.wait_for_output(f"session opened.*{made_up}")


@pytest.mark.parametrize(
    ("game", "pack", "flag"),
    [
        ("heist", "heist", "--server"),
        ("town", "town", "--server"),
        ("skirmish", "riot", "--target"),
    ],
)
def test_each_example_game_records_on_both_back_ends(serve, tmp_path, game, pack, flag):
    pack = ROOT / "examples" / pack
    counts = []
    for way in (["--pack", pack], [flag, serve(pack).address]):
        result = run(program(game), *way, "--record", tmp_path / "m.witsrec")
        assert result.returncode == 0, result.stderr
        counts.append(ticks_replayed(tmp_path / "m.witsrec"))
    assert counts[0] == counts[1] > 100
