"""`wits stats`."""

import collections
import json
import shlex
import subprocess
import sys

import pytest
import wire
from programs import ROOT, program, run, wait_for
from sample_play import as_lines, brawl, parsed, play
from sdk_build import setting

PACK = """\
format: 1
facts:
  scared: bool
  hungry: bool
  awake: {type: bool, default: true}
  pal: entity
behaviors:
  flee: {when: scared, weight: 2}
  patrol: {when: awake, weight: 0.1}
  eat: {when: hungry, steps: [{job: chew, max_time: 1s}, {job: chew, max_time: 1s}]}
  follow: {targets: pal}
concepts:
  cheer: {cooldown: 100s}
rules:
  greet: {concept: hello, lines: [{text: Halt!, seconds: 1}]}
  groan: {concept: hurt, when: scared, lines: Ow.}
  hooray: {concept: cheer, lines: Hooray!}
brains:
  moody:
    states:
      calm: {job: sit, exits: [{when: scared, go: upset}]}
      upset: {job: pace, exits: [{when: not scared, go: calm}]}
      ill: {behaviors: [eat]}
  boss: {states: {waiting: {}}}
archetypes:
  guard: {behaviors: [flee, patrol, eat, follow]}
  recruit: {extends: guard}
  clerk: {brain: moody}
  director: {brain: boss}
  crate: {}
"""

# A process's peak starts at its parent's, so the parent must be small.
PEAK_KB = """\
import os, sys
print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], {}), 0)[2].ru_maxrss, file=sys.stderr)
"""


def entity(id, archetype=None, **facts):
    return {"id": id, "facts": facts} | ({"archetype": archetype} if archetype else {})


def at(time, *entities, **rest):
    return {"time": time, "entities": list(entities)} | rest


def stats(*arguments):
    result = run(program("wits"), "stats", *arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def by_option(report):
    return {(row.pop("archetype"), row.pop("option")): row for row in report["options"]}


def starts_of(report):
    starts = collections.Counter()
    for row in report["options"]:
        starts[row["option"]] += row["starts"]
    return starts


def found(report, kind):
    """The text, time and entity of each finding of a kind."""
    return [
        (each["text"], each["moment"]["time"], int(each["moment"]["id"]))
        for each in report["findings"]
        if each["kind"] == kind
    ]


@pytest.fixture
def record(tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/pack.yaml").write_text(PACK)

    def to_file(ticks, *arguments, name="match.witsrec"):
        play(ticks, tmp_path / "pack", "--record", tmp_path / name, *arguments)
        return tmp_path / name

    return to_file


def wavering(period, count, archetype="guard"):
    return [at(n * period, entity(7, archetype, scared=n % 2 == 1)) for n in range(count)]


def test_options_have_their_starts_shares_medians_and_flips(record):
    scares = [(1, True), (1.5, False), (10, True), (13, False), (20, True), (22, False)]
    ticks = [at(0, entity(7, "guard"), entity(8, "crate"))]
    ticks += [at(time, entity(7, scared=scared)) for time, scared in scares] + [at(30)]
    assert by_option(stats(record(ticks))) == {
        ("guard", "patrol"): {"starts": 4, "share": 4 / 7, "median_seconds": 7.5, "flips": 2},
        ("guard", "flee"): {"starts": 3, "share": 3 / 7, "median_seconds": 2, "flips": 0},
    }


def test_a_step_is_no_start_and_beginning_again_is_no_flip(record):
    ticks = [at(0, entity(7, "guard", hungry=True))] + [at(n) for n in range(1, 8)]
    assert by_option(stats(record(ticks))) == {
        ("guard", "eat"): {"starts": 4, "share": 1, "median_seconds": 2, "flips": 0}
    }


@pytest.mark.parametrize(
    "ending",
    [
        at(3, entity(7, alive=False)),
        at(3, entity(7, paused=True)),
        at(3, entity(7, "crate")),
        at(3, removed=[7]),
    ],
)
def test_an_option_ends_when_its_npc_leaves_play_and_that_is_not_idling(record, ending):
    report = stats(record([at(0, entity(7, "guard")), ending, at(60)]))
    assert by_option(report)["guard", "patrol"]["median_seconds"] == 3
    assert found(report, "idle") == []


@pytest.mark.parametrize(
    ("ticks", "text"),
    [
        (wavering(0.5, 10), "guard dithers between flee and patrol: 8 flips in 10 starts, up to 8"),
        (wavering(1, 6, "clerk"), "clerk dithers between the states calm and upset: 4 flips in 6"),
        (
            [at(0, entity(1, "crate"), entity(2, "crate"))]
            + [at(n / 2, entity(7, "guard", pal=1 + n % 2)) for n in range(1, 7)],
            "guard starts follow over and over: 5 restarts in 6 starts",
        ),
    ],
)
def test_dithering_is_found(record, ticks, text):
    [(words, time, id)] = found(stats(record(ticks)), "dithering")
    assert (words[: len(text)], time, id) == (text, ticks[-1]["time"], 7)


def test_dithering_is_found_also_when_it_is_spread_over_several_options(record):
    ticks = [at(0, entity(1, "crate"), entity(7, "guard", scared=True))]
    for n, pal in enumerate([None, 1, None, 1]):
        ticks += [at(5 * n + 4, entity(7, scared=False, pal=pal))]
        ticks += [at(5 * n + 4.5, entity(7, scared=True))]
    assert found(stats(record(ticks)), "dithering") == [
        ("guard dithers between flee and others: 4 flips in 5 starts.", 4.5, 7)
    ]


def test_slow_changes_of_mind_are_not_dithering(record):
    assert found(stats(record(wavering(2.1, 10))), "dithering") == []


@pytest.mark.parametrize("archetype", ["guard", "clerk"])
@pytest.mark.parametrize(("period", "findings"), [(1, 0), (0.1, 1)])
def test_a_return_after_a_finished_job_is_no_dithering_unless_the_job_took_no_time(
    record, archetype, period, findings
):
    ticks = wavering(period, 10, archetype)
    for order in range(2, 10, 2):
        ticks[order]["reports"] = [{"id": 7, "order": order, "status": "done"}]
    report = stats(record(ticks))
    assert len(found(report, "dithering")) == findings
    assert sum(row["flips"] for row in report["options"]) == (8 if archetype == "guard" else 0)


def test_one_npc_that_dithers_is_found_in_a_crowd_that_does_not(record):
    ticks = wavering(0.5, 12)
    ticks[0]["entities"] += [entity(id, "guard") for id in range(100, 300)]
    assert [id for *_, id in found(stats(record(ticks)), "dithering")] == [7]


def test_what_never_ran_is_named_for_the_archetypes_that_took_part(record):
    report = stats(record([at(0, entity(7, "guard", scared=True), entity(8, "clerk"))]))
    assert [text for text, *_ in found(report, "never_ran")] == [
        "clerk never came to the state ill, so it never ran eat.",
        "eat never ran for guard.",
        "follow never ran for guard.",
        "patrol never ran for guard.",
    ]


def test_what_only_others_ran_comes_last_in_one_finding(record):
    cast = [entity(7, "guard", hungry=True), entity(8, "guard", scared=True), entity(9, "recruit")]
    assert found(stats(record([at(0, *cast)])), "never_ran") == [
        ("follow never ran for guard or recruit.", 0, 8),
        ("guard never ran patrol, though others did.", 0, 8),
        ("recruit never ran eat or flee, though others did.", 0, 9),
    ]


def test_an_npc_is_idle_if_its_state_has_something_to_do_and_it_has_no_job(record):
    ticks = [at(0, entity(7, "guard"), entity(8, "guard", awake=False), entity(9, "director"))]
    ticks += [at(4, entity(8, awake=True)), at(10, entity(7, awake=False)), at(22)]
    assert found(stats(record(ticks)), "idle") == [("guard stood idle for 12 s.", 10, 7)]


def test_orders_that_keep_failing_are_found_and_late_reports_do_not_count(record):
    def failed(order):
        return {"id": 7, "order": order, "status": "failed"}

    ticks = [at(0, entity(7, "guard"))]
    ticks += [at(n, reports=[failed(n), failed(n), failed(1)]) for n in range(1, 5)]
    report = stats(record(ticks))
    assert found(report, "failing") == [
        ("guard failed 4 of 5 orders to patrol, up to 4 in a row.", 3, 7)
    ]
    assert found(report, "dithering") == []


def test_concepts_are_counted_and_only_unintended_drops_are_findings(record):
    def asked(*names):
        return [{"id": 7, "name": name} for name in names]

    ticks = [at(0, entity(7, "guard"))]
    for n in range(1, 5):
        ticks += [at(10 * n, events=asked("hurt", "hello", "hello", "noise"))]
        ticks += [at(10 * n + 2, events=asked("cheer"))]
    report = stats(record(ticks))
    assert report["concepts"] == [
        {"concept": "hello", "asked": 8, "spoken": 4, "dropped": 4},
        {"concept": "cheer", "asked": 4, "spoken": 1, "dropped": 3},
        {"concept": "hurt", "asked": 4, "spoken": 0, "dropped": 4},
    ]
    assert found(report, "dropped") == [
        ("hurt was dropped 4 of 4 times, as no rule could answer.", 10, 7),
        ("hello was dropped 4 of 8 times, as its speaker was busy.", 10, 7),
    ]
    assert found(report, "repeated") == [
        ('hello repeated a recent line 3 of 4 times, such as "Halt!"', 20, 7)
    ]


def test_one_drop_is_a_finding_only_of_a_concept_that_is_never_heard(record):
    events = [{"id": 7, "name": name} for name in ("hurt", "hello", "hello")]
    assert found(stats(record([at(0, entity(7, "guard"), events=events)])), "dropped") == [
        ("hurt was dropped 1 of 1 time, as no rule could answer.", 0, 7)
    ]


@pytest.mark.parametrize(("group", "findings"), [("squad", 1), ("", 0)])
def test_a_chorus_repeats_a_line_only_within_a_group(record, group, findings):
    cast = [entity(id, "guard") | {"group": group} for id in range(1, 6)]
    tick = at(0, *cast, events=[{"id": each["id"], "name": "hello"} for each in cast])
    assert len(found(stats(record([tick])), "repeated")) == findings


@pytest.mark.parametrize("period", [1 / 3, 0])
def test_the_text_leads_with_findings_whose_commands_explain_that_very_tick(wits, record, period):
    file = record(wavering(period, 12), name="it's late.witsrec")
    text = run(wits, "stats", file).stdout
    assert text.index("Dithering") < text.index("never ran") < text.index("archetype  option")
    commands = [shlex.split(line) for line in text.splitlines() if "wits explain" in line]
    findings = stats(file)["findings"]
    assert len(commands) == len(findings) == 3
    for command, finding in zip(commands, findings, strict=True):
        tick = ("--tick", finding["moment"]["tick"], "--id", 7)
        about = ("--why-not", finding["why_not"]) if finding["why_not"] else ()
        expected = run(wits, "explain", file, *tick, *about, "--json").stdout
        assert run(wits, *command[1:], "--json").stdout == expected != ""


def test_the_text_shows_five_findings_of_a_kind_unless_all_are_wanted(wits):
    def shown(*flags):
        return run(wits, "stats", ROOT / "tests/samples/format1/match.witsrec", *flags).stdout

    all = shown("--all").count("--why-not")
    assert shown().count("--why-not") == 5 < all
    assert f"--all shows {all - 5} more." in shown()


def test_recordings_add_up_and_a_finding_names_its_own(record):
    calm = record([at(0, entity(7, "guard"))], name="calm")
    report = stats(calm, record(wavering(0.5, 10)))
    assert by_option(report)["guard", "patrol"]["starts"] == 6
    assert report["findings"][0]["moment"]["recording"] == 1


def test_an_option_that_was_under_way_when_the_recording_began_ran_but_did_not_start(
    record, tmp_path
):
    play([at(0, entity(7, "guard"))], tmp_path / "pack", "--save", tmp_path / "save")
    report = stats(record([at(1), at(30)], "--load", tmp_path / "save"))
    assert (report["options"], found(report, "idle")) == ([], [])
    assert "patrol" not in [each["why_not"] for each in report["findings"]]


def test_counts_go_on_by_name_across_a_reload(serve, record, tmp_path):
    server = serve(tmp_path / "pack", "--record", tmp_path / "out")
    ticks = wavering(5, 4)
    with wire.Stream(server.address, {"hello": {}}) as stream:
        for tick in ticks[:2]:
            stream.decide(tick)
        edited = PACK.replace("behaviors:\n", "behaviors:\n  first: {}\n", 1)
        (tmp_path / "pack/pack.yaml").write_text(edited)
        wait_for(lambda: "pack reloaded" in server.output(), "the reload")
        for tick in ticks[2:]:
            stream.decide(tick)
    rows = by_option(stats(*(tmp_path / "out").iterdir()))
    assert {option: row["starts"] for (_, option), row in rows.items()} == {"patrol": 2, "flee": 2}


def test_a_brawls_counts_agree_with_its_decisions_and_the_servers_metrics(serve, tmp_path):
    ticks, answers = brawl(5, 150)
    server = serve("--record", tmp_path)
    play(ticks, "--remote", server.address, "--seed", 5)
    report = stats(*tmp_path.iterdir())
    metrics = server.get("/metrics").splitlines()
    counted = {
        line.split('"')[1]: int(line.split()[-1])
        for line in metrics
        if line.startswith("wits_option_starts_total{") and not line.endswith(" 0")
    }
    assert starts_of(report) == counted != {}
    lines = [line for answer in parsed("".join(answers)) for line in answer.get("lines", [])]
    spoken = {row["concept"]: row["spoken"] for row in report["concepts"] if row["spoken"]}
    assert spoken == collections.Counter(line["concept"] for line in lines)


def test_an_older_versions_recording_is_counted_as_it_was_played(wits):
    sample = ROOT / "tests/samples/format1"
    answers = parsed((sample / "decisions.jsonl").read_text(encoding="utf-8"))
    report = stats(sample / "match.witsrec")
    lines = [line["concept"] for answer in answers for line in answer.get("lines", [])]
    spoken = {row["concept"]: row["spoken"] for row in report["concepts"] if row["spoken"]}
    assert spoken == collections.Counter(lines)
    # Lower numbers were given before the recording began.
    orders = [order for answer in answers for order in answer.get("orders", [])]
    new = {
        each["order"]: each.get("option") for each in orders if each["order"] >= orders[0]["order"]
    }
    assert starts_of(report) == collections.Counter(filter(None, new.values()))
    rows = by_option(stats(ROOT / "examples/recorded/clinic.witsrec"))
    assert (rows["medic", "heal"]["starts"], rows["medic", "patrol"]["starts"]) == (3, 4)


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        (lambda data: data[:-1], 0, "bad is cut"),
        (lambda data: PACK.encode(), 1, "bad: this is not a Wits recording"),
        (lambda data: data[:100], 1, "bad: it is cut before its first tick"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), 1, "damaged at byte"),
    ],
)
def test_a_bad_file_among_good_ones_is_named_with_the_cause(wits, record, change, status, message):
    good = record(wavering(1, 4))
    (good.parent / "bad").write_bytes(change(good.read_bytes()))
    result = run(wits, "stats", good, good.parent / "bad")
    assert (result.returncode, message in result.stderr) == (status, True), result.stderr
    assert result.stdout.startswith("7 ticks") if status == 0 else result.stdout == ""


def test_a_recording_with_no_tick_has_nothing_to_show(record):
    assert stats(record([])) == {"findings": [], "options": [], "concepts": []}


@pytest.mark.skipif(bool(setting("WITS_SANITIZE")), reason="a sanitizer keeps what is freed")
def test_memory_does_not_grow_with_the_length_of_a_match_whose_npcs_come_and_go(
    wits, record, tmp_path
):
    def peak_kb(length):
        def tick(n):
            ids = range(100 * n + 100, 100 * n + 200)
            return {
                "time": n * 1.001,
                "entities": [{"id": id, "archetype": "guard"} for id in ids],
                "events": [{"id": id, "name": "hello"} for id in ids],
                "removed": [id - 100 for id in ids if n],
            }

        file = tmp_path / "long"
        subprocess.run(
            [wits, "run", tmp_path / "pack", "--record", file],
            input=as_lines([tick(n) for n in range(length)]).encode(),
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return int(run(sys.executable, "-c", PEAK_KB, wits, "stats", file).stderr)

    assert peak_kb(1200) - peak_kb(200) < 1024
