"""Through the C ABI of the shared libraries, embedded and remote matches are the same."""

import json
import sys
import unicodedata
from pathlib import Path

import pytest
import test_access
from programs import program, run
from sample_play import GUARD, brawl, guard_pack, parsed, play
from sdk_build import RIOT, with_sanitizer_runtime
from wire import Stream, as_replies

secrets = test_access.secrets


def run_player(ticks, where, library=None, **job):
    library = library or ("client" if "remote" in where else "embedded")
    return run(
        *with_sanitizer_runtime(),
        sys.executable,
        Path(__file__).with_name("c_player.py"),
        program(f"libwits_{library}.so"),
        stdin=json.dumps({"ticks": ticks} | where | job, default=str),
    )


def decide(*arguments, **job):
    result = run_player(*arguments, **job)
    assert result.returncode == 0, result.stderr
    return as_replies(json.loads(result.stdout)["decisions"])


def in_version_1(printed):
    """What a program that was built with the first header sees of these decisions."""
    answers = as_replies(parsed(printed))
    for answer in answers:
        for order in answer.get("orders", []):
            order.pop("at", None)
        for spawn in answer.get("spawns", []):
            for key in ("arena", "archetype", "group"):
                spawn.pop(key, None)
        for line in answer.get("lines", []):
            for key in ("key", "audio", "seconds", "cuts", "args"):
                line.pop(key, None)
    return answers


@pytest.fixture
def both(serve):
    """`both(pack)` gives the embedded and the remote way to play it."""
    return lambda pack: ({"pack": pack}, {"remote": {"address": serve(pack).address}})


@pytest.fixture(scope="module", params=[1, 2])
def game(request):
    """A seed, its ticks, and what `wits run` decides."""
    # C has no way to send an object as a fact.
    ticks = json.loads(json.dumps(brawl(request.param)[0]).replace('{"a": 1}', "[1]"))
    return request.param, ticks, in_version_1(play(ticks, "--seed", request.param))


def test_each_library_and_back_end_decides_as_the_command_does(game, both):
    seed, ticks, answers = game
    embedded, remote = both(RIOT)
    ways = [(embedded, "embedded"), (embedded, "client"), (remote, "client")]
    for where, library in [*ways, (embedded | {"threads": 0}, "embedded")]:
        assert decide(ticks, where, library, match={"seed": seed}) == answers, (where, library)


def test_a_save_file_moves_between_the_back_ends(game, both, tmp_path):
    seed, ticks, answers = game
    places, save = both(RIOT), tmp_path / "match.save"
    play([], "--seed", seed, "--save", save)
    for n, start in enumerate(range(0, 50, 10)):
        part = slice(start, start + 10)
        assert decide(ticks[part], places[n % 2], load=save, save=save) == answers[part]
    assert in_version_1(play(ticks[50:], "--load", save)) == answers[50:]


SCRIPT = """\
criterion IsHello concept hello required
criterion Cafe place café required
criterion Loud volume 2 required
criterion Night worldhour 23 required
criterion Tired mood épuisé required
criterion Met met déjà required
response Greet
{
  print "Olá" predelay 1 delay 2 weapondelay 3 noscene soundlevel SNDLVL_TALKING fire door Open 4
}
response Wave
{
  scene wave.vcd stop_on_nonidle
}
rule Everything
{
  criteria IsHello Cafe Loud Night Tired Met
  response Greet
}
rule Hello
{
  criteria IsHello
  response Wave
}
"""


def test_repeated_facts_and_latin_1_text_are_read_alike(both, tmp_path):
    def latin_1(text):
        return text.encode("latin-1").decode(errors="surrogateescape")

    hello = [["volume", 1], ["place", latin_1("café")], ["volume", 2]]
    tick = {
        "world": [["zeal", 1], ["hour", 1], ["awe", 1], ["hour", 23]],
        "entities": [
            GUARD | {"facts": {"mood": latin_1("épuisé"), "health": 1, latin_1("âge"): 1}},
            GUARD | {"id": 2, "group": latin_1("équipe")},
            {"id": 3, "archetype": latin_1("élève")},
        ],
        "contexts": [{"id": 1, "name": "met", "value": latin_1("déjà")}],
        "events": [{"id": 1, "name": "hello", "facts": hello}, {"id": 2, "name": "hello"}],
        "spawns": [{"id": 4, "arena": latin_1("île"), "archetype": "guard"}],
    }
    embedded, remote = both(guard_pack(tmp_path, script=SCRIPT.encode()))
    [answer] = decide([tick], embedded)
    assert [answer] == decide([tick], remote)

    assert answer["orders"][0]["params"] == {"speed": 3, "loud": True, "gait": "run"}
    assert answer["lines"][0] | {"line": 1} == {
        **{"id": "1", "line": 1, "concept": "hello", "rule": "Everything", "type": "print"},
        **{"text": "Olá", "predelay": 1, "delay": 2, "weapondelay": 3, "noscene": True},
        **{"soundlevel": "SNDLVL_TALKING", "fire": {"target": "door", "input": "Open", "delay": 4}},
    }
    assert answer["lines"][1]["stop_on_nonidle"]
    assert "élève" in str(answer["notices"])


def test_accents_written_as_two_characters_match_however_they_come(both, tmp_path):
    tick = {
        "world": {"hour": 23},
        "entities": [GUARD | {"facts": {"mood": "épuisé", "âge": 1}}],
        "contexts": [{"id": 1, "name": "met", "value": "déjà"}],
        "events": [{"id": 1, "name": "hello", "facts": {"volume": 2, "place": "café"}}],
    }
    split = json.loads(unicodedata.normalize("NFD", json.dumps(tick, ensure_ascii=False)))
    embedded, remote = both(guard_pack(tmp_path, script=SCRIPT.encode()))
    [answer] = decide([tick], embedded)
    assert answer["lines"][0]["rule"] == "Everything"
    assert decide([split], embedded) == decide([split], remote) == [answer]

    address = remote["remote"]["address"]
    with Stream(address, {"hello": {}}) as stream:
        assert in_version_1(json.dumps(stream.decide(split))) == [answer]
    [(age, _)] = [fact for fact in split["entities"][0]["facts"].items() if fact[1] == 1]
    names = ["mood", split["entities"][0]["facts"]["mood"], age]
    columns = [{"key": 0, "symbols": [1]}, {"key": 2, "numbers": [1]}]
    with Stream(address, {"hello": {"names": names}}) as stream:
        packed = split | {"entities": [GUARD | {"facts": {}}], "ids": [1], "columns": columns}
        assert in_version_1(json.dumps(stream.decide(packed))) == [answer]


def test_ever_new_symbols_do_not_end_a_match(serve, tmp_path):
    pack = guard_pack(tmp_path, script=SCRIPT.encode())
    ticks = [
        {
            "entities": [
                GUARD | {"id": id, "facts": {"mood": f"{n}-{id:200}"}} for id in range(1, 101)
            ]
        }
        for n in range(200)
    ]
    ticks.append(
        {
            "world": {"hour": 23},
            "entities": [{"id": 1, "facts": {"mood": "épuisé"}}],
            "contexts": [{"id": 1, "name": "met", "value": "déjà"}],
            "events": [{"id": 1, "name": "hello", "facts": {"volume": 2, "place": "café"}}],
        }
    )
    answers = decide(ticks, {"pack": pack, "max_bytes": 2 << 20})
    assert answers[-1]["lines"][0]["rule"] == "Everything"
    address = serve(pack, "--max-session-mb", 2).address
    assert decide(ticks, {"remote": {"address": address}}) == answers


@pytest.mark.parametrize("match", [{"pack_name": "siege"}, {"least_pack_version": "99"}])
def test_both_back_ends_refuse_the_wrong_pack(both, match):
    for where in both(RIOT):
        result = run_player([{}], where, match=match)
        assert result.returncode == 1
        assert f"'{[*match.values()][0]}'" in result.stderr
        assert "'riot'" in result.stderr


def test_status_tells_of_the_connection(server):
    result = run_player([{}], {"remote": {"address": server.address}})
    status = json.loads(result.stdout)["status"]
    assert 0 < status.pop("decision_age") < 600
    assert status == {
        **{"state": 1, "pending_ticks": 0, "address": server.address},
        **{"last_failure": "", "resumes": 0, "inexact_resumes": 0},
    }


def test_token_and_certificates_reach_the_server(serve, secrets):
    files = {"tls_ca": "ca.crt", "tls_certificate": "game.crt", "tls_key": "game.key"}
    remote = {field: (secrets / name).read_text() for field, name in files.items()} | {
        "address": serve(*test_access.strict_flags(secrets)).address,
        "tls_server_name": "wits.test",
        "connect_timeout_ms": 60_000,
    }
    assert decide([{"time": 5}], {"remote": remote | {"token": test_access.TOKEN}})[0]["time"] == 5
    assert "token" in run_player([{}], {"remote": remote}).stderr

    # The certificate holds the name, and not the number that it is looked up as.
    del remote["tls_server_name"]
    remote["address"] = remote["address"].replace("127.0.0.1", "localhost")
    assert decide([{"time": 6}], {"remote": remote | {"token": test_access.TOKEN}})[0]["time"] == 6
