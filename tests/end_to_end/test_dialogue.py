"""Response scripts through the real program: real games, and files as editors save them."""

import json
import re
import shutil

import pytest
import wire
from programs import run, tool
from sample_play import as_lines

GAMES = {
    "hl2": ("response_rules.txt", 217),
    "tf2": ("response_rules.txt", 1586),
    "l4d2": ("terror_player.txt", 9008),
    "swarm": ("response_rules.txt", 599),
    "ez2": ("response_base.txt", 625),
}


def root_of(reference, game):
    return reference / "response-rules" / game / "scripts/talker" / GAMES[game][0]


def json_lines(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.split("\n") if line]


def play(wits, pack, ticks, *flags):
    """Every line that is said, each with the `time` of its tick."""
    replies = json_lines(run(wits, "run", pack, *flags, stdin=as_lines(ticks)))
    assert not [reply for reply in replies if "notices" in reply]
    return [
        line | {"time": reply.get("time", 0)}
        for reply in replies
        for line in reply.get("lines", [])
    ]


@pytest.mark.parametrize("game", GAMES)
def test_match_gives_the_answers_of_the_games_own_engine(wits, reference, game):
    text = (reference / "response-rules" / game / "queries.jsonl").read_text(encoding="utf-8")
    queries = [json.loads(line) for line in text.splitlines()]
    answers = json_lines(run(wits, "match", root_of(reference, game), stdin=text))
    assert len(queries) >= 1000
    for query, answer in zip(queries, answers, strict=True):
        assert answer["score"] == pytest.approx(query["score"], rel=1e-6)
        assert sorted(rule.lower() for rule in answer["rules"]) == query["rules"]
    [report] = json_lines(run(wits, "check", root_of(reference, game), "--json"))
    assert report["counts"]["rules"] == GAMES[game][1]


def test_a_conversation_of_l4d2_passes_from_speaker_to_speaker(wits, reference, tmp_path):
    shutil.copytree(reference / "response-rules/l4d2/scripts", tmp_path / "scripts")
    (tmp_path / "pack.yaml").write_text(
        "format: 1\nscripts: scripts/talker/terror_player.txt\n"
        "speech: {line_time: 4s, conceptless_rules: false}\n"
    )
    cast = {"1": "Producer", "2": "Mechanic", "3": "Gambler", "4": "Coach"}
    idle = {"InCombat": 0, "InStartArea": 1, "NumberOfTeamAlive": 4}
    ticks = [{"time": step / 8} for step in range(8 * 40)]
    ticks[0] |= {
        "world": {"map": "c1m2_streets"},
        "entities": [{"id": id, "facts": {"who": who} | idle} for id, who in cast.items()],
        "contexts": [{"name": "_auto_SafeRoomStart", "value": 1}],
    }
    # The second time, the context that the first line wrote rules the same talk out.
    ticks[0]["events"] = ticks[-1]["events"] = [{"id": 1, "name": "TLK_IDLE"}]

    # The opening is one of two, and only one of them leads on.
    runs = (play(wits, tmp_path, ticks, "--seed", seed) for seed in range(20))
    lines = next(lines for lines in runs if lines[0]["text"].endswith("WorldC1M1B13.vcd"))
    assert [(line["time"], cast[line["id"]], line["rule"]) for line in lines[:4]] == [
        (0, "Producer", "C1M2SafeRoomProducer"),
        (2.25, "Mechanic", "C1M2SafeRoomc1Mechanic"),  # 2.17 s after that line starts.
        (6.125, "Gambler", "C1M2SafeRoomc2Gambler"),  # 3.765 s after that one starts.
        (10.25, "Coach", "C1M2SafeRoomb2Coach"),  # 0.1 s after that one ends.
    ]
    assert [line["rule"] for line in lines].count("C1M2SafeRoomProducer") == 1


WORDS = "It’s “déjà vu” — again… 5 €"
SCRIPT = f"""\
criterion Greeting concept "Grüß’n" required
response Greet
{{
    print "{WORDS}" delay 2
}}
rule "Zoë’s \\ <b>"
{{
    criteria Greeting
    response Greet
}}
"""
GREETING = {"entities": [{"id": 1}], "events": [{"id": 1, "name": "grüß’n"}]}


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("windows-1252", "\r\n"), ("utf-16", "\r\n")],
)
def test_scripts_work_however_an_editor_saved_them(serve, tmp_path, encoding, newline):
    folder = tmp_path / "scripts/talker"
    folder.mkdir(parents=True)
    files = {"root.txt": '#include "TALKER\\barks.TXT"\n', "Barks.txt": SCRIPT}
    for name, text in files.items():
        (folder / name).write_text(text, encoding=encoding, newline=newline)
    setting = f"speech: {{encoding: {encoding}}}" if encoding == "windows-1252" else ""
    (tmp_path / "pack.yaml").write_text(f"format: 1\nscripts: scripts/talker/root.txt\n{setting}")
    server = serve(tmp_path)

    with wire.Stream(server.address, {"hello": {}}) as stream:
        [line] = stream.decide(GREETING)["lines"]
        assert stream.finish()[0] == "OK"
    assert (line["text"], line["delay"]) == (WORDS, 2)
    assert (line["rule"], line["concept"]) == ("Zoë’s \\ <b>", "Grüß’n")
    assert wire.match(server.address, {"concept": "Grüß’n"})["rules"] == [line["rule"]]
    metrics = server.get("/metrics").splitlines()
    assert 'wits_rule_hits_total{rule="Zoë’s \\\\ <b>"} 1' in metrics
    assert 'wits_concept_queries_total{concept="Grüß’n",outcome="spoken"} 1' in metrics
    lint = run(tool("promtool"), "check", "metrics", stdin=server.get("/metrics"))
    assert lint.returncode == 0, lint.stderr


def test_windows_1252_without_the_setting_keeps_accents_and_warns_of_punctuation(wits, tmp_path):
    script = 'response R print "café"\nresponse S print "well…"\nrule R { concept hi\nresponse R\n}'
    (tmp_path / "a.txt").write_text(script, encoding="cp1252")
    pack = "format: 1\nscripts: a.txt\nname: Zoë’s"
    (tmp_path / "pack.yaml").write_text(pack, encoding="cp1252")
    [line] = play(wits, tmp_path, [{"entities": [{"id": 1}], "events": [{"id": 1, "name": "hi"}]}])
    assert line["text"] == "café"
    warnings = run(wits, "check", tmp_path).stdout
    assert re.search(r"a.txt:2:\d+: warning: .*speech.encoding", warnings)
    assert re.search(r"pack.yaml:3:\d+: warning: .*save the file as UTF-8", warnings)


def test_another_encoding_is_a_setting(wits, tmp_path):
    (tmp_path / "pack.yaml").write_text("format: 1\nscripts: a.txt\nspeech: {encoding: cp1251}")
    script = 'response R print "Привет"\nrule R { concept hi\nresponse R\n}'
    (tmp_path / "a.txt").write_text(script, encoding="cp1251")
    [line] = play(wits, tmp_path, [{"entities": [{"id": 1}], "events": [{"id": 1, "name": "hi"}]}])
    assert line["text"] == "Привет"


def test_no_bytes_in_a_script_break_a_reply_or_the_metrics(wits, serve, tmp_path):
    samples = [bytes([byte]) for byte in range(1, 256) if byte != ord('"')] + [
        b"\xed\xa0\x80",  # A surrogate.
        b"\xf4\x90\x80\x80",  # Above U+10FFFF.
        b"\xf8\x88\x80\x80\x80",
        b"\xc0\x80",
        b"\xef\xbf\xbf",
        "é".encode() * 100,  # Cut within a character, as a name.
    ]
    script = tmp_path / "a.txt"
    script.write_bytes(
        b"".join(
            b'response G%d print "a%sz" soundlevel "%s" fire "%s" "%s" 0\n' % (i, *[odd] * 4)
            + b'rule "R%04d%s" { concept c%d required\nresponse G%d\n}\n' % (i, odd, i, i)
            for i, odd in enumerate(samples)
        )
    )
    events = [{"id": 1, "name": f"c{i}", "interrupt": True} for i in range(len(samples))]
    tick = {"entities": [{"id": 1}], "events": events}
    server = serve(script)
    with wire.Stream(server.address, {"hello": {}}) as stream:
        texts = [line["text"] for line in stream.decide(tick)["lines"]]
        assert stream.finish()[0] == "OK"
    assert len(texts) == len(samples)
    assert all(re.fullmatch("(?s)a.+z", text) for text in texts)
    assert [line["text"] for line in play(wits, script, [tick])] == texts
    hits = re.findall(
        r'(?m)^wits_rule_hits_total\{rule="(?:[^"\\\n]|\\.)+"\} 1$', server.get("/metrics")
    )
    assert len(hits) == len(samples)
    assert json_lines(run(wits, "check", script, "--json"))


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        ("response A\n{\nresponse A\n}", 0, "a.txt:3:10: warning: response 'A' leads back"),
        ("\nresponse A\n{\nprint a", 1, "a.txt:3:1: error: the '{' of response 'A' is not closed"),
        ('\n#include "gone.txt"', 0, "a.txt:2:10: warning: cannot find 'gone.txt'"),
        ('\n#include "../out.txt"', 1, "a.txt:2:10: error: '../out.txt' leaves the pack"),
    ],
)
def test_a_broken_script_gives_a_located_diagnostic(wits, tmp_path, script, status, message):
    (tmp_path / "out.txt").write_text("")
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/a.txt").write_text(script)
    result = run(wits, "check", "a.txt", cwd=tmp_path / "pack")
    assert result.returncode == status
    assert result.stdout.startswith(message)


@pytest.mark.parametrize("game", GAMES)
def test_check_is_short_on_a_real_game_and_loses_no_warning(wits, reference, game):
    [grouped] = json_lines(run(wits, "check", root_of(reference, game), "--json"))
    [whole] = json_lines(run(wits, "check", root_of(reference, game), "--json", "--all"))
    findings = grouped["diagnostics"]
    assert len(findings) <= 60
    unfolded = findings + [each for finding in findings for each in finding.get("repeats", [])]

    def places(diagnostics):
        return sorted((each["file"], each["line"], each["column"]) for each in diagnostics)

    assert places(unfolded) == places(whole["diagnostics"])
    assert not [each for each in findings if "too intricate" in each["message"]]


def test_check_groups_repeats_but_keeps_likely_slips_apart(wits, tmp_path):
    topics = ["Gone", "GONE", "Lost", "Away", "Absent", "Thaks", "Tanks", "Thank", "Thansk"]
    (tmp_path / "a.txt").write_text(
        "".join(f"response G{i} print a then any {t} a:0 0\n" for i, t in enumerate(topics))
        + "rule R { concept Thanks required\n}"
    )
    result = run(wits, "check", "a.txt", cwd=tmp_path)
    first, *slips = result.stdout.splitlines()
    assert first == (
        "a.txt:1:30: warning: no rule answers the concept 'Gone' of this follow-up "
        "(and 4 more like it: 'Lost' at line 3, 'Away' at line 4, 'Absent' at line 5)"
    )
    assert [slip.endswith("did you mean 'Thanks'?") for slip in slips] == [True] * 4
    assert (result.returncode, "9 warnings" in result.stderr) == (0, True)
    assert len(run(wits, "check", "a.txt", "--all", cwd=tmp_path).stdout.splitlines()) == 9
    assert run(wits, "check", "a.txt", "--strict", cwd=tmp_path).returncode == 1


def test_a_rule_with_a_very_long_name_still_gets_its_reply(wits, tmp_path):
    rule = "{concept: hi, lines: One, then: {who: self, lines: Two}}"
    (tmp_path / "pack.yaml").write_text(f"format: 1\nrules:\n  {'long_' * 20}: {rule}")
    ticks = [{"entities": [{"id": 1}], "events": [{"id": 1, "name": "hi"}]}, {"time": 5}]
    assert [line["text"] for line in play(wits, tmp_path, ticks)] == ["One", "Two"]
