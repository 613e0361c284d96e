"""What the studio's page asks of the server, and who may ask it."""

import json
import math
import re

import pytest
from programs import ROOT, run
from studio import DUEL, GUARDS, HELLO, ask, attempt, send, write_pack
from wire import Stream

SITUATION = {
    "entities": [
        {"archetype": "guard", "facts": {"enemy": 2}},
        {"archetype": "player", "facts": {"x": 200}},
    ]
}
# Those that the page knows.
ROUTES = [
    route
    for types in (ROOT / "server/studio/web/src").glob("routes*.ts")
    for table in re.findall(r"(?ms)^export interface Routes .*?^}", types.read_text())
    for route in re.findall(r"(?m)^  (\w+): \[", table)
]


@pytest.fixture
def gate(serve, tmp_path):
    return serve(write_pack(tmp_path).parent, "--edit")


def test_the_page_is_built_in_and_cannot_be_framed(server):
    status, page, headers = send(server, "/", b"", "GET")
    assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert 'src="studio.js"' in page, "the build lacks the page; run npm ci, or scripts/test"
    assert "://" not in page
    for rule in ("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'"):
        assert rule in headers["Content-Security-Policy"]


def test_the_page_carries_the_licence_of_each_of_its_libraries(server):
    status, text, headers = send(server, "/licenses.txt", b"", "GET")
    assert (status, headers["Content-Type"]) == (200, "text/plain; charset=utf-8")
    notices = dict(re.findall(r"(?ms)^== (\S+) \S+$(.*?)(?=^== |\Z)", text))
    package = json.loads((ROOT / "server/studio/web/package.json").read_text())
    assert notices.keys() > package["dependencies"].keys()
    assert not notices.keys() & package["devDependencies"].keys()
    assert all("copyright" in notice.lower() for notice in notices.values())


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Content_Type": "text/plain"},
        {"Content_Type": "application/x-www-form-urlencoded"},
        {"Host": "other.example:8080", "Origin": "http://other.example:8080"},
        {"Host": "127.0.0.1.other.example"},
        {"Host": "cafe:8080"},
    ],
    ids=str,
)
def test_another_site_can_neither_read_nor_write(gate, tmp_path, headers):
    body = json.dumps({"drafts": [{"path": "new.yaml", "text": ""}]}).encode()
    for route in ROUTES:
        status, _, answered = send(gate, f"/studio/{route}", body, **headers)
        assert status == 403
        assert "Access-Control-Allow-Origin" not in answered
    assert not (tmp_path / "new.yaml").exists()
    assert send(gate, "/studio/save", body)[0] == 200
    assert (tmp_path / "new.yaml").exists()


def test_the_page_may_come_from_localhost_or_any_ip_address(server):
    for host in ("localhost:9", "LOCALHOST", "[::1]:9", "[::1]", "192.0.2.7:9"):
        assert send(server, "/studio/status", Host=host, Origin=f"http://{host}")[0] == 200
    for method in ("GET", "OPTIONS"):
        assert send(server, "/studio/status", b"", method)[0] == 405


def test_a_token_guards_the_data_and_leaves_the_probes_open(serve, tmp_path):
    token = "a-long-secret-for-the-studio"
    (tmp_path / "token").write_text(token)
    server = serve("--token-file", tmp_path / "token")
    for route in ROUTES:
        assert send(server, f"/studio/{route}")[0] == 401
    assert send(server, "/studio/status", Authorization="Bearer wrong")[0] == 401
    assert send(server, "/studio/status", Authorization=f"Bearer {token}", Host="devbox")[0] == 200
    for path in ("/", "/metrics", "/healthz", "/readyz"):
        assert send(server, path, b"", "GET", Host="wits-1:8080")[0] == 200


def test_editing_needs_a_pack_on_disk_and_a_guarded_port(wits, tmp_path):
    ports = ("--listen", "127.0.0.1:0", "--admin")
    built_in = run(wits, "serve", "--edit", *ports, "127.0.0.1:0")
    assert (built_in.returncode, "wits init" in built_in.stderr) == (2, True)
    exposed = run(wits, "serve", write_pack(tmp_path), "--edit", *ports, "0.0.0.0:0")
    assert (exposed.returncode, "--token-file" in exposed.stderr) == (2, True)


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        ("status", "[", 400, "JSON object"),
        ("status", "[" * 200_000, 413, "100000 values"),
        ("rules", '{"search":' + "[" * 40_000 + "]" * 40_000 + "}", 400, "'search' must be text"),
        ("rules", '{"from":-1}', 400, "'from' must be a whole number"),
        ("rule", '{"index":99999}', 404, "no longer has"),
        ("brain", '{"archetype":"player"}', 404, "has no brain"),
        ("moment", '{"match":{"name":"gone"}}', 404, "has ended"),
        ("plot", '{"shape":{"low":1}}', 400, "must end above"),
        ("plot", '{"shape":{"high":1e300}}', 400, "'high' must be a number"),
        ("sandbox", '{"situation":{"ticks":601}}', 400, "from 0 to 600"),
        ("sandbox", '{"situation":{"entities":[7]}}', 400, "each of 'entities' must be an object"),
        ("sandbox", '{"situation":{"world":{"alarm":{}}}}', 400, "'alarm' must be"),
        ("nothing", "{}", 404, "no such route"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_bad_request_is_told_why(server, route, body, status, message):
    answered, text, _ = send(server, f"/studio/{route}", body.encode())
    assert (answered, message in text) == (status, True), text


def test_every_route_survives_a_request_that_says_nothing(gate):
    assert {"status", "save"} < set(ROUTES)
    for route in ROUTES:
        status, text = attempt(gate, route)
        assert status < 500 and "no such route" not in text, route
    assert send(gate, "/studio/save", b"", Content_Length=str(1 << 30))[0] == 413


def test_the_sandbox_decides_as_a_game_does(gate):
    with Stream(gate.address, HELLO) as game:
        [order] = game.decide(DUEL)["orders"]
    ours = ask(gate, "sandbox", situation=SITUATION)["explanation"]["order"]
    assert (ours["job"], ours["target"], ours["score"]) == ("attack", "2", order["score"])
    why = ask(gate, "sandboxWhyNot", situation=SITUATION, about="FLEE")["whyNot"]
    assert why["change"] == {"id": "1", "name": "health", "value": 19}


def test_the_sandbox_gives_the_odds_of_a_draw(serve, tmp_path):
    pack = "format: 1\ntactics: {a: {}, b: {}}\narchetypes: {thug: {tactics: {a: 3, b: 1}}}\n"
    server = serve(write_pack(tmp_path, pack))
    odds = ask(server, "sandbox", situation={"entities": [{"archetype": "thug"}]}, odds=True)[
        "odds"
    ]
    assert [each["name"] for each in odds["orders"]] == ["a", "b"]
    assert odds["orders"][0]["share"] == pytest.approx(0.75, abs=0.12)
    [thug] = ask(server, "pack")["archetypes"]
    assert [entry["share"] for entry in thug["sheet"]] == [0.75, 0.25]


@pytest.mark.parametrize("ticks", [0, 40])
def test_the_sandbox_does_what_why_not_promised(server, ticks):
    pack, tried = ask(server, "pack"), 0
    for archetype in ("tank", "medic", "boss", "soldier"):
        subject = {"archetype": archetype, "group": "a", "facts": {"enemy": 2, "sees_enemy": True}}
        others = [{"archetype": "player", "facts": {"x": 700}}, {"archetype": "thug", "group": "a"}]
        situation = {"entities": [subject, *others], "ticks": ticks}
        for name in [each["name"] for each in pack["behaviors"] + pack["tactics"]]:
            promise = ask(server, "sandboxWhyNot", situation=situation, about=name)["whyNot"]
            if not promise["change"]:
                continue
            changed = situation | {"changes": [promise["change"]]}
            got = ask(server, "sandboxWhyNot", situation=changed, about=name)["whyNot"]
            assert got["won"] or (got["change"], got["share"]) == (None, promise["share"]), name
            assert got["won"] or promise["share"] < 1, name
            tried += 1
    assert tried > 5


def test_a_saved_scenario_expects_what_was_said_on_the_way(serve, wits, tmp_path):
    manifest = write_pack(tmp_path, GUARDS.replace("{weight: 0.1}", "{weight: 9, say: TLK_HELLO}"))
    situation = SITUATION | {"ticks": 30, "changes": [{"id": "1", "name": "health", "value": 90}]}
    (tmp_path / "tests").mkdir()
    saved = ask(serve(tmp_path), "scenario", situation=situation, name="greets")["text"]
    (tmp_path / "tests/greets.yaml").write_text(saved)
    assert "health: 90" in saved
    assert run(wits, "test", tmp_path).returncode == 0
    manifest.write_text(manifest.read_text().replace(", say: TLK_HELLO", ""))
    assert run(wits, "test", tmp_path).returncode == 1


ALARMED = GUARDS + "  run: {concept: TLK_HELLO, when: [world.alarm, event.near], lines: Run.}\n"


def test_the_sandboxs_event_may_set_a_fact_of_the_world(serve, tmp_path):
    event = {"world.alarm": True, "event.near": True}
    situation = SITUATION | {"concept": "TLK_HELLO", "event": event, "ticks": 3}
    answer = ask(serve(write_pack(tmp_path, ALARMED)), "sandbox", situation=situation)
    assert [line["text"] for line in answer["explanation"]["lines"]] == ["Run."]
    assert answer["notices"] == []


def test_a_name_that_nothing_reads_is_noticed_with_the_nearest(serve, tmp_path):
    server = serve(write_pack(tmp_path, ALARMED))

    def notices(concept, facts):
        situation = SITUATION | {"concept": concept, "event": facts}
        tested = ask(server, "query", facts=facts | {"concept": concept})
        return [ask(server, "sandbox", situation=situation)["notices"], tested["notices"]]

    for concept, facts, meant in [
        ("TLK_HELO", {}, "TLK_HELLO"),
        ("TLK_HELLO", {"naer": 1}, "near"),
        ("TLK_HELLO", {"world.alarn": True}, "alarm"),
    ]:
        for [notice] in notices(concept, facts):
            assert notice.endswith(f"did you mean '{meant}'?")
    [[notice], []] = notices("TLK_HELLO", {"alarm": True})
    assert "write world.alarm" in notice
    assert notices("tlk_hello", {"near": True, "world.alarm": True}) == [[], []]


def test_a_plot_marks_an_input_where_the_engine_puts_it(server):
    square = {"low": 10, "high": 20, "curve": {"type": "polynomial", "exponent": 2}}
    plot = ask(server, "plot", shape=square, marks=[15, 99])
    assert [(mark["at"], mark["output"]) for mark in plot["marks"]] == [(15, 0.25), (20, 1)]
    for x, y in zip(plot["inputs"], plot["outputs"], strict=True):
        assert math.isclose(y, ((x - 10) / 10) ** 2, abs_tol=1e-6)
    [wrapped] = ask(server, "plot", shape=square | {"wrap": True}, marks=[25])["marks"]
    assert (wrapped["at"], wrapped["output"]) == (15, 0.25)


def test_rules_are_found_by_any_word_and_count_only_the_hits_of_games(gate):
    def found(**request):
        return {rule["name"]: rule["hits"] for rule in ask(gate, "rules", **request)["rules"]}

    ask(gate, "sandbox", situation=SITUATION | {"concept": "TLK_HELLO"})
    with Stream(gate.address, HELLO) as game:
        game.decide(DUEL | {"events": [{"id": 1, "name": "TLK_HELLO"}]})
    assert found() == found(search="tlk_hello") == {"hello": 1, "hello_hurt": 0}
    assert found(filter="hit") == found(search="GOOD hello") == {"hello": 1}
    assert found(filter="never") == found(search="health") == {"hello_hurt": 0}
    assert found(search="good help") == {}


def test_every_rule_of_a_large_game_can_be_reached(serve, reference):
    server = serve(reference / "response-rules/l4d2/scripts/talker/terror_player.txt")
    total = ask(server, "rules")["counts"]["all"]
    assert total > 9000
    [last] = ask(server, "rules", **{"from": total - 1})["rules"]
    rule = ask(server, "rule", index=last["index"])
    lines = ask(server, "file", path=rule["place"]["file"])["text"].split("\n")
    assert last["name"] in lines[rule["place"]["line"] - 1]


def test_a_spoken_line_is_found_by_the_comment_after_it(serve, reference):
    server = serve(reference / "response-rules/l4d2/scripts/talker/terror_player.txt")
    first = ask(server, "rules", search="pills here")["rules"][0]
    assert "pills here" in first["note"].lower()
    lines = ask(server, "rule", id=first["id"], search="pills here")["lines"]
    assert first["line"] in [line["text"] for line in lines if line["found"]]


def test_a_search_ignores_case_accents_width_and_the_style_of_quotes(serve, tmp_path):
    said = "Élodie, it’s the Straße—ＧＡＴＥ ガード"
    server = serve(write_pack(tmp_path, GUARDS.replace("Help me.", f'[Oh., "{said}"]')))
    for search in ("élodie", "ELODIE it's", "e\u0301lodie it‘s", "strasse-gate", "ｶﾞｰﾄﾞ"):
        assert [each["line"] for each in ask(server, "rules", search=search)["rules"]] == [said]
        assert [each["text"] for each in ask(server, "lines", search=search)["lines"]] == [said]
        assert ask(server, "search", search=search)["total"] == 1
    assert ask(server, "rules", search="カート")["rules"] == []


def test_a_weight_names_the_archetype_in_which_it_is_written(serve, tmp_path):
    write_pack(
        tmp_path,
        "format: 1\ntactics: {hide: {}, run: {}}\narchetypes:\n"
        "  grandchild: {extends: child}\n"
        "  child: {extends: base, tactics: {run: 3}}\n"
        "  base: {tactics: &sheet {hide: 1, run: 3}}\n"
        "  twin: {tactics: *sheet}\n",
    )
    archetypes = ask(serve(tmp_path), "pack")["archetypes"]
    assert {each["name"]: [entry["writer"] for entry in each["sheet"]] for each in archetypes} == {
        "grandchild": ["base", "child"],
        "child": ["base", "child"],
        "base": ["base", "base"],
        "twin": ["base", "base"],
    }


def test_a_brain_has_the_states_that_its_archetype_overrides(server):
    def seek(archetype):
        states = ask(server, "brain", archetype=archetype)["states"]
        [state] = [each for each in states if each["name"] == "seek"]
        return state["does"], state["place"]["file"]

    assert seek("soldier") == (["seek"], "brains.yaml")
    assert seek("commander") == (["suppress"], "archetypes.yaml")


def test_without_edit_nothing_is_written(serve, tmp_path):
    manifest = write_pack(tmp_path)
    server = serve(tmp_path)
    draft = ask(server, "file", path="pack.yaml") | {"text": GUARDS + "# More.\n"}
    assert attempt(server, "save", drafts=[draft])[0] == 403
    edit = {"behavior": "flee", "input": "health"}
    assert "input: health" in ask(server, "consideration", **edit)["text"]
    assert attempt(server, "consideration", **edit, save=True)[0] == 403
    assert manifest.read_text() == GUARDS


def test_a_query_honours_facts_that_no_game_can_send(serve, tmp_path):
    (tmp_path / "pack.yaml").write_text(
        "format: 1\n"
        "facts: {ammo: number, dry: {is: ammo == 0}, brave: {type: bool, constant: true}}\n"
        "rules: {charge: {concept: hi, when: [dry, brave], lines: Charge}}\n"
    )
    server = serve(tmp_path)
    facts = {"concept": "hi", "ammo": 3, "brave": True}
    answer = ask(server, "query", facts=facts | {"dry": True})
    assert [line["text"] for line in answer["explanation"]["lines"]] == ["Charge"]
    why_not = ask(server, "queryWhyNot", facts=facts, about="charge")["whyNot"]
    assert (why_not["change"]["name"], why_not["change"]["value"]) == ("ammo", 0)
