"""However a match is sent, split or hosted, it gets the same decisions."""

import base64
import random

import pytest
from programs import ROOT
from sample_play import brawl, parsed, play
from wire import Stream, as_replies, packed


@pytest.fixture(scope="module", params=[1, 2, 3])
def game(request):
    """A seed, its ticks, and the line that a local run printed for each."""
    return request.param, *brawl(request.param)


def test_the_sample_match_has_every_kind_of_decision(game):
    decisions = parsed("".join(game[2]))
    for kind in ("orders", "lines", "spawns", "notices"):
        assert sum(kind in each for each in decisions) >= 3, kind
    orders = [order for each in decisions for order in each.get("orders", [])]
    assert len({order.get("option") for order in orders}) > 5
    assert any(len(order.get("params", {})) > 1 for order in orders)


def test_another_seed_decides_otherwise(game):
    seed, ticks, answers = game
    assert play(ticks, "--seed", seed + 10) != "".join(answers)


def test_the_built_in_pack_is_the_example_folder(game):
    seed, ticks, answers = game
    assert play(ticks, ROOT / "examples/riot", "--seed", seed) == "".join(answers)


def test_a_remote_run_prints_the_same_bytes(game, server):
    seed, ticks, answers = game
    assert play(ticks, "--seed", seed, "--remote", server.address) == "".join(answers)


@pytest.mark.parametrize("form", [list, packed], ids=["by name", "packed"])
def test_a_plain_grpc_client_gets_the_same(game, server, form):
    seed, ticks, answers = game
    with Stream(server.address, {"hello": {"seed": seed}}) as stream:
        assert [stream.decide(tick) for tick in form(ticks)] == as_replies(parsed("".join(answers)))


def test_names_may_come_in_the_hello(game, server):
    seed, ticks, answers = game
    ticks = packed(ticks)
    names = [name for tick in ticks for name in tick.pop("names")]
    with Stream(server.address, {"hello": {"seed": seed, "names": names}}) as stream:
        assert [stream.decide(tick) for tick in ticks] == as_replies(parsed("".join(answers)))


def test_the_order_of_entities_and_facts_does_not_matter(game):
    seed, ticks, answers = game
    draw = random.Random(seed)

    def shuffled(items):
        return draw.sample(list(items), len(items))

    def mix(tick):
        entities = [
            entity | {"facts": dict(shuffled(entity.get("facts", {}).items()))}
            for entity in shuffled(tick["entities"])
        ]
        return tick | {"entities": entities}

    assert play([mix(tick) for tick in ticks], "--seed", seed) == "".join(answers)


@pytest.mark.parametrize(
    ("game", "hosts"), [(1, "local"), (2, "remote"), (3, "alternating")], indirect=["game"]
)
def test_saving_and_loading_at_every_tick_changes_nothing(game, server, tmp_path, hosts):
    seed, ticks, answers = game
    save = tmp_path / "match.save"
    play([], "--seed", seed, "--save", save)
    for n, (tick, answer) in enumerate(zip(ticks, answers, strict=True)):
        is_remote = hosts == "remote" or (hosts == "alternating" and n % 2)
        where = ["--remote", server.address] if is_remote else []
        assert play([tick], *where, "--load", save, "--save", save) == answer, f"tick {n}"


def test_a_streams_checkpoint_is_a_save_file(game, server, tmp_path):
    seed, ticks, answers = game
    with Stream(server.address, {"hello": {"seed": seed}}) as stream:
        for tick in ticks[:30]:
            stream.decide(tick)
        stream.send({"save": {}})
        data = stream.receive()["checkpoint"]["data"]
    rest = answers[30:]

    (tmp_path / "save").write_bytes(base64.b64decode(data))
    assert play(ticks[30:], "--load", tmp_path / "save") == "".join(rest)
    with Stream(server.address, {"hello": {"checkpoint": data}}) as stream:
        assert [stream.decide(tick) for tick in packed(ticks[30:])] == as_replies(
            parsed("".join(rest))
        )


def test_sessions_on_one_server_do_not_affect_each_other(game, server):
    seed, ticks, answers = game
    hello = {"hello": {"seed": seed}}
    with Stream(server.address, hello) as one, Stream(server.address, hello) as other:
        for tick in ticks:
            one.send({"tick": tick})
            other.send({"tick": tick})
        for expected in as_replies(parsed("".join(answers))):
            assert one.receive() == other.receive() == {"decisions": expected}
