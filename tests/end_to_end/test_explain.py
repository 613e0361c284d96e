"""`wits explain` and the Explain call."""

import json
import threading

import grpc
import pytest
import wire
from programs import run
from sample_play import GUARD, as_lines, brawl, guard_pack, parsed

HELLO = {"time": 1, "entities": [GUARD], "events": [{"id": 1, "name": "hello"}]}


def explain(wits, ticks, *arguments):
    return run(wits, "explain", *arguments, stdin=as_lines(ticks))


def ask(address, request):
    method = "/wits.v1.DecisionService/Explain"
    reply = wire.call(address, method, wire.encode("ExplainRequest", request))
    return wire.decode("ExplainResponse", reply)


def test_json_gives_each_option_and_the_rivals_of_the_rule(wits, tmp_path):
    result = explain(wits, [HELLO], guard_pack(tmp_path), "--id", 1, "--json", "--why-not", "flee")
    account = json.loads(result.stdout)
    assert [(o["name"], o["chosen"]) for o in account["options"]] == [
        ("patrol", True),
        ("flee", False),
    ]
    winner, rival = account["queries"][0]["rules"]
    assert (winner["name"], rival["name"]) == ("Hello", "HelloHurt")
    assert [(c["name"], c["matches"]) for c in rival["criteria"]] == [
        ("IsHello", True),
        ("IsHurt", False),
    ]
    assert account["why_not"]["change"] == {"id": "1", "name": "health", "value": 49}


def test_a_tie_is_explained_by_what_broke_it(wits, tmp_path):
    (tmp_path / "pack.yaml").write_text(
        "format: 1\nbehaviors: {greet: {targets: group}, wait: {}}\n"
        "archetypes: {guard: {behaviors: [greet, wait]}}"
    )
    squad = {"entities": [GUARD | {"id": id, "group": "a"} for id in (1, 3, 2)]}
    text = explain(wits, [squad], tmp_path, "--id", 1).stdout
    assert "target 3: it scores 1, but a tie goes to the lowest target id" in text
    assert "wait (behavior): it scores 1, but a tie goes to greet, which is listed first" in text


def test_a_removed_entity_is_explained_at_its_last_tick(wits, tmp_path):
    ticks = [HELLO, {"time": 2}, {"time": 3, "removed": [1]}, {"time": 4}]
    result = explain(wits, ticks, guard_pack(tmp_path), "--id", 1, "--json")
    assert json.loads(result.stdout)["time"] == 2


def test_the_order_explained_is_the_one_that_run_gives(wits):
    ticks, answers = brawl(seed=3, length=30)
    for count in (5, 17, 30):
        order = parsed(answers[count - 1])[0]["orders"][0]
        result = explain(wits, ticks[:count], "--seed", 3, "--id", order["id"], "--json")
        explained = json.loads(result.stdout)["order"]
        assert (explained["order"], explained["job"]) == (order["order"], order.get("job", ""))


@pytest.mark.parametrize(
    ("ticks", "arguments", "status", "message"),
    [
        ([HELLO], ["--id", 2], 1, "no tick has an entity 2"),
        ([], ["--id", 1], 1, "no tick on standard input"),
        ([HELLO, {"entitys": []}], ["--id", 1], 1, "line 2"),
        ([HELLO], ["--id", 1, "--why-not", "flea"], 1, "did you mean 'flee'"),
        ([HELLO], [], 2, "--id"),
    ],
)
def test_faults_are_named(wits, tmp_path, ticks, arguments, status, message):
    result = explain(wits, ticks, guard_pack(tmp_path), *arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


def test_the_call_explains_ticks_as_the_command_does(wits, serve, tmp_path):
    pack = guard_pack(tmp_path)
    ticks = [HELLO, {"time": 2, "entities": [{"id": 1, "facts": {"health": 60}}]}]
    reply = ask(serve(pack).address, {"id": 1, "whyNot": "flee", "ticks": wire.packed(ticks)})
    arguments = [pack, "--id", 1, "--why-not", "flee"]
    assert reply["text"] == explain(wits, ticks, *arguments).stdout
    assert reply["explanation"] == json.loads(explain(wits, ticks, *arguments, "--json").stdout)


def test_the_call_explains_a_running_session_and_changes_no_decision(server):
    ticks, answers = brawl(seed=5, length=20)
    replies = []
    with wire.Stream(server.address, {"hello": {"seed": 5}}) as stream:
        stream.decide(ticks[0])
        request = {"id": 1, "whyNot": "retreat"}
        asker = threading.Thread(target=lambda: replies.append(ask(server.address, request)))
        asker.start()
        for tick, answer in zip(ticks[1:], answers[1:], strict=True):
            asker.join(0.05)
            orders = stream.decide(tick).get("orders", [])
            assert [o["order"] for o in orders] == [
                o["order"] for o in json.loads(answer).get("orders", [])
            ]
        while asker.is_alive():
            stream.decide({"time": 10})
    assert replies[0]["explanation"]["why_not"]["name"] == "retreat"


@pytest.mark.parametrize(
    ("asked", "code", "message"),
    [
        ({}, "INVALID_ARGUMENT", "`id`"),
        ({"id": 1}, "NOT_FOUND", "0 sessions"),
        ({"id": 1, "session": 9}, "NOT_FOUND", "no session 9"),
        ({"id": 1, "ticks": [{}]}, "NOT_FOUND", "no entity 1"),
    ],
)
def test_the_call_names_what_is_missing(server, asked, code, message):
    with pytest.raises(grpc.RpcError) as failure:
        ask(server.address, asked)
    assert failure.value.code().name == code
    assert message in failure.value.details()
