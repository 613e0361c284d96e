"""Edits to the pack of a running server."""

import json
import re
import time

import pytest
import wire
from programs import wait_for
from remote_game import metric

PACK = """\
format: 1
facts: {health: {default: 100}}
brains:
  watch:
    states:
      wait: {job: wait, exits: [{when: health < 50, go: act}]}
      act: {behaviors: [shout, rest]}
behaviors:
  shout: {weight: 2, cooldown: 100s}
  rest: {job: sit}
rules:
  first: {concept: hello, lines: [one, two, three], sequential: true}
archetypes:
  guard: {brain: watch}
"""
EDITED = PACK.replace("job: sit", "job: lie")
GUARD = {"id": 1, "archetype": "guard"}
HELLO = {"id": 1, "name": "hello"}


def make_pack(folder, text=PACK):
    folder.mkdir()
    (folder / "pack.yaml").write_text(text)
    return folder


def reloads(server, result):
    return metric(server, f'wits_reloads_total{{result="{result}"}}')


def revision(server):
    return re.findall(r'wits_pack_info{revision="(\w+)"} 1', server.get("/metrics"))


def job_of_a_hurt_guard(server):
    with wire.Stream(server.address, {"hello": {}}) as stream:
        stream.decide({"entities": [GUARD | {"facts": {"health": 1}}]})
        order = stream.decide({"time": 1})["orders"][0]["order"]
        done = {"time": 2, "reports": [{"id": 1, "order": order, "status": "done"}]}
        return stream.decide(done)["orders"][0]["job"]


def test_npcs_keep_their_state_cooldowns_and_what_they_said(serve, tmp_path):
    pack = make_pack(tmp_path / "pack")
    server = serve(pack)
    hurt = {"entities": [GUARD | {"facts": {"health": 1}}], "events": [HELLO]}
    healed = {"time": 2, "entities": [{"id": 1, "facts": {"health": 100}}]}
    later = {"time": 3, "entities": [{"id": 1, "facts": {"health": 99}}], "events": [HELLO]}
    hurt, healed, later = wire.packed([hurt, healed, later])
    with wire.Stream(server.address, {"hello": {}}) as stream:
        before = stream.decide(hurt)
        shout = stream.decide({"time": 1})["orders"][0]
        report = {"id": 1, "order": shout["order"], "status": "done"}
        sit = stream.decide(healed | {"reports": [report]})["orders"][0]

        (pack / "pack.yaml").write_text(EDITED.replace("facts: {", "facts: {a: bool, "))
        wait_for(lambda: reloads(server, "ok"), "the reload")
        after = stream.decide(later | {"reports": [report | {"order": sit["order"]}]})

    assert (shout["job"], sit["job"]) == ("shout", "sit")
    assert [(o["state"], o["job"]) for o in after["orders"]] == [("act", "lie")]
    assert [before["lines"][0]["text"], after["lines"][0]["text"]] == ["one", "two"]
    assert "notices" not in after
    assert revision(server) == [after["revision"]] != [before["revision"]]
    assert 'wits_rule_hits_total{rule="first"} 2' in server.get("/metrics")


def test_a_bad_edit_keeps_the_old_pack_and_says_why(serve, tmp_path):
    pack = make_pack(tmp_path / "pack")
    server = serve(pack)
    good = revision(server)
    (pack / "pack.yaml").write_text(EDITED.replace("health < 50", "helth < 50"))
    entry = json.loads(server.wait_for_output(r".*reload failed.*\n")[0])
    assert re.match(r"pack.yaml:6:\d+: error: .*'helth'", entry["error"])
    assert (reloads(server, "failed"), revision(server)) == (1, good)
    assert job_of_a_hurt_guard(server) == "sit"

    (pack / "pack.yaml").write_text(EDITED)
    wait_for(lambda: revision(server) != good, "the mended pack")
    assert job_of_a_hurt_guard(server) == "lie"


def save_by_rename(folder):
    pack = make_pack(folder / "pack")
    yield pack
    (pack / ".pack.yaml.tmp").write_text(EDITED)
    (pack / ".pack.yaml.tmp").rename(pack / "pack.yaml")


def add_a_file_in_a_new_folder(folder):
    pack = make_pack(folder / "pack")
    yield pack
    (pack / "pack.yaml").write_text(PACK.replace("  rest: {job: sit}\n", ""))
    (pack / "more").mkdir()
    (pack / "more/rest.yaml").write_text("behaviors: {rest: {job: lie}}")


def swap_as_kubernetes_does(folder):
    pack = folder / "pack"
    pack.mkdir()
    (pack / "..data").symlink_to(make_pack(pack / "..2026_a").name)
    (pack / "pack.yaml").symlink_to("..data/pack.yaml")
    yield pack
    (pack / "..data_tmp").symlink_to(make_pack(pack / "..2026_b", EDITED).name)
    (pack / "..data_tmp").rename(pack / "..data")


def swap_a_link_to_the_folder(folder):
    (folder / "current").symlink_to(make_pack(folder / "v1"))
    yield folder / "current"
    (folder / "next").symlink_to(make_pack(folder / "v2", EDITED))
    (folder / "next").rename(folder / "current")


def replace_the_folder(folder):
    yield make_pack(folder / "pack")
    (folder / "pack").rename(folder / "old")
    make_pack(folder / "pack", EDITED)


@pytest.mark.parametrize(
    "way",
    [
        save_by_rename,
        add_a_file_in_a_new_folder,
        swap_as_kubernetes_does,
        swap_a_link_to_the_folder,
        replace_the_folder,
    ],
)
def test_every_way_of_saving_is_seen(serve, tmp_path, way):
    steps = way(tmp_path)
    server = serve(next(steps))
    assert job_of_a_hurt_guard(server) == "sit"
    next(steps, None)
    wait_for(lambda: reloads(server, "ok"), "the reload")
    assert job_of_a_hurt_guard(server) == "lie"


PARTS = {
    "pack.yaml": "format: 1\nscripts: talk.txt\n",
    "more/rules.yml": "rules: {wave: {concept: wave, lines: Hey}}\n",
    "talk.txt": "#include said.txt\n",
    "said.txt": "response Hi print Hi\n",
}


def write_parts(pack):
    (pack / "more").mkdir(parents=True, exist_ok=True)
    for name, text in PARTS.items():
        (pack / name).write_text(text)
    return pack


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pack.yaml", ""),
        ("more/rules.yml", "# Soon.\n"),
        ("more", None),
        ("talk.txt", " \n"),
        ("talk.txt", None),
        ("said.txt", "// Soon.\n"),
        ("said.txt", None),
    ],
)
def test_a_file_that_is_blank_or_gone_for_a_moment_changes_nothing(serve, tmp_path, name, text):
    pack = write_parts(tmp_path / "pack")
    server = serve(pack)
    before = revision(server)
    if text is None:
        (pack / name).rename(tmp_path / "away")
    else:
        (pack / name).write_text(text)
    time.sleep(0.7)
    write_parts(pack)
    time.sleep(0.5)
    assert (revision(server), reloads(server, "ok"), reloads(server, "failed")) == (before, 0, 0)


def test_a_file_that_stays_gone_is_taken_after_three_seconds(serve, tmp_path):
    pack = write_parts(tmp_path / "pack")
    server = serve(pack)
    start = time.monotonic()
    (pack / "more/rules.yml").unlink()
    wait_for(lambda: reloads(server, "ok"), "the reload")
    assert time.monotonic() - start >= 3


def test_a_mistake_in_a_yml_file_that_is_served_keeps_the_old_pack(serve, tmp_path):
    pack = write_parts(tmp_path / "pack")
    server = serve(pack)
    (pack / "more/rules.yml").write_text(PARTS["more/rules.yml"].replace("lines", "liens"))
    server.wait_for_output(r"reload failed.*more/rules.yml")
    assert reloads(server, "ok") == 0
