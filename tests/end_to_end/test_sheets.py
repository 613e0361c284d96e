"""Sheets and languages, through the commands and a server."""

import csv
import json

import pytest
from programs import run, wait_for
from sheets import (
    BARKS,
    assert_awkward_came_back,
    export_awkward,
    lines_of,
    rows_of,
    tick,
    write_sheets,
)


@pytest.fixture
def pack(tmp_path):
    return write_sheets(tmp_path)


def test_a_line_reaches_the_game_in_its_language_here_and_from_a_server(
    wits, pack, serve, tmp_path
):
    ticks = [tick("reload"), tick("frag", time=1)]
    first, second = lines_of(ticks, pack, "--language", "fr-CA")
    assert first == {
        **{"id": "1", "line": 1, "concept": "reload", "rule": first["rule"], "type": "print"},
        **{"text": "Mon Bow !", "key": "reload", "audio": "fr/r.ogg", "seconds": 1.5},
        "args": {"weapon": "Bow"},
    }
    assert (second["text"], second["cuts"]) == ("Grenade!", 1)

    server = serve(pack, "--record", tmp_path / "recorded")
    assert lines_of(ticks, "--remote", server.address, "--language", "fr-CA") == [first, second]
    [recording] = (tmp_path / "recorded").iterdir()
    assert "2 ticks replayed; no decision differs" in run(wits, "replay", recording).stdout


def test_a_server_follows_its_sheets(pack, serve):
    server = serve(pack)
    (pack / "barks.csv").write_text(BARKS.replace("Grenade!", "Frag out!"))

    def heard():
        return lines_of([tick("frag")], "--remote", server.address)[0]["text"] == "Frag out!"

    wait_for(heard, "the new line")


def test_check_lists_the_lines_that_a_language_lacks(wits, pack):
    found = run(wits, "check", pack, "--all").stdout.splitlines()
    assert len(found) == 2
    assert "barks.csv:4:4: warning: the line 'frag' has no translation into fr" in found[0]


def test_an_export_filled_in_is_a_sheet_that_only_translates(wits, pack):
    out = pack / "fr.csv"
    assert run(wits, "lines", "export", pack, "--out", out, "--language", "fr").returncode == 0
    assert out.read_bytes().startswith(b"\xef\xbb\xbfkey,text,text:fr,")
    rows = rows_of(out)
    assert [row["text"] for row in rows] == [
        *("Reloading my {weapon}!", "Grenade!", "Quiet night.", "ouch.vcd")
    ]
    assert rows[0].items() >= {"text:fr": "Mon {weapon} !", "said_when": "ammo == 0"}.items()
    assert rows[3]["line_note"] == "That’s gonna leave a mark"

    for row in rows:
        row["text:fr"] = "fr " + row["text"]
    with out.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0].keys())
        writer.writeheader()
        writer.writerows(rows)
    assert run(wits, "check", pack, "--strict").returncode == 0
    heard = lines_of([tick("idle"), tick("hurt", time=9)], pack, "--language", "fr")
    assert [line["text"] for line in heard] == ["fr Quiet night.", "fr ouch.vcd"]


@pytest.mark.parametrize("name", ["barks.csv", "pack.yaml", "fr.csv"])
def test_an_export_does_not_replace_a_file_that_holds_more(wits, pack, name):
    before = (pack / name).read_bytes()
    done = run(wits, "lines", "export", pack, "--out", pack / name, "--language", "de")
    assert done.returncode == 1
    assert (pack / name).read_bytes() == before


def test_no_exported_cell_is_a_formula_and_each_comes_back(tmp_path):
    rows = rows_of(export_awkward(tmp_path))
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]
    assert_awkward_came_back(tmp_path)


def test_a_scenario_picks_a_language_and_expects_keys_and_cuts(wits, pack):
    (pack / "tests").mkdir()
    scenario = """
scenarios:
  shouts:
    language: fr
    steps:
      - entities: {al: {archetype: guard, facts: {weapon: Bow}}}
        events: [{who: al, name: reload}]
        expect: [{who: al, key: reload, text: Mon Bow !, cuts: false}]
      - events: [{who: al, name: frag}]
        expect: [{who: al, key: frag, cuts: true}]
"""
    (pack / "tests/a.yaml").write_text(scenario)
    done = run(wits, "test", pack)
    assert done.returncode == 0, done.stdout + done.stderr
    (pack / "tests/a.yaml").write_text(scenario.replace("key: frag", "key: reload"))
    assert "with key frag" in run(wits, "test", pack).stdout


def test_a_hundred_thousand_lines_load_in_ten_languages(tmp_path):
    languages = ["fr", "de", "es", "it", "pt", "pl", "ru", "ja", "ko", "zh"]
    rows = ["key,concept,text," + ",".join(f"text:{each}" for each in languages)]
    rows += [
        f"k{i},c{i // 5},Line {i}," + ",".join(f"{each} {i}" for each in languages)
        for i in range(100_000)
    ]
    (tmp_path / "all.csv").write_text("\n".join(rows))
    (tmp_path / "pack.yaml").write_text("format: 1\nsheets: [all.csv]\n")
    [line] = lines_of([tick("c19999")], tmp_path, "--language", "zh")
    assert line["text"] == f"zh {line['key'][1:]}"


@pytest.mark.parametrize("game", ["alyx", "artifact"])
def test_the_scripts_of_source_2_load(wits, reference, game):
    root = reference / "response-rules/source2" / game / "scripts/talker/response_rules.txt"
    if not root.exists():
        pytest.skip("the reference data has no Source 2 scripts")
    report = json.loads(run(wits, "check", root, "--json").stdout)
    assert report["counts"]["rules"] > 1000
    assert not [each for each in report["diagnostics"] if "response type" in each["message"]]
