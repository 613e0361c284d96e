"""`wits test`: what passes, what fails and why, and its reports."""

import re
import textwrap
import xml.etree.ElementTree as ET
from functools import partial

import pytest
from programs import ROOT, run
from sample_scenarios import CAST, SPOT, expect, play_in


@pytest.fixture
def play(tmp_path):
    return partial(play_in, tmp_path)


def test_the_example_passes_its_scenarios(wits):
    result = run(wits, "test", ROOT / "examples/riot")
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    assert int(re.search(r"(\d+) scenarios passed", result.stdout)[1]) >= 10


ENEMY = "entities: {guard: {facts: {enemy: thief}}}"
CAT = "entities: {guard: {archetype: cat}}"


@pytest.mark.parametrize(
    ("steps", "right", "wrong", "seen"),
    [
        ([CAST], "job: PATROL", "job: attack", "job patrol"),
        ([CAST, "wait: 1s"], "job: [run, patrol]", "job: none", "job patrol"),
        ([CAST], "target: none, state: none", "target: thief", "target none"),
        ([CAST, ENEMY], "option: attack, target: thief", "target: guard", "target thief"),
        ([CAST, ENEMY], "params: {speed: 0.1, at: thief}", "params: {speed: 1}", "speed 0.1"),
        ([CAST, ENEMY, ENEMY.replace("thief", "null")], "job: patrol", "job: attack", "job patrol"),
        ([CAST, ENEMY, "removed: thief"], "job: patrol", "job: attack", "job patrol"),
        ([CAST, "removed: guard"], "exists: false", "job: none", "no such entity"),
        ([CAST], "exists: true", "exists: false", "such an entity"),
        (
            [CAST, "entities: {guard: {facts: {alive: false}}}"],
            "job: none",
            "job: patrol",
            "job none",
        ),
        (
            [CAST, "entities: {guard: {facts: {friends: [thief, 99], weapon: 9}}}"],
            "job: greet, target: thief",
            "job: patrol",
            "job greet",
        ),
        (
            [CAST, ENEMY, "reports: {who: guard, order: done}"],
            "job: patrol",
            "job: attack",
            "job patrol",
        ),
        ([CAT, "wait: 0.1"], "state: asleep, job: none", "state: awake", "state asleep"),
        ([f"{CAT}, wait: 0.3"], "state: awake", "state: asleep", "state awake"),
        ([CAT, "world: {alarm: true}"], "state: awake", "state: asleep", "state awake"),
        (
            [f"{CAT}, wait: 1s", "reports: {who: guard, order: failed}"],
            "state: fallen",
            "job: stand",
            "job lie",
        ),
        ([CAST, SPOT], "concept: spot, rule: spotted", "silent: true", "by rule spotted"),
        ([CAST, SPOT, SPOT], "silent: true", "silent: false", "silence"),
        (
            [CAST, SPOT, f"{SPOT}, reports: {{who: guard, line: done}}"],
            "text: [Halt!, 'Who goes there?']",
            "rule: again",
            "by rule spotted",
        ),
        (
            [CAST, f"{SPOT}, contexts: {{who: guard, name: warned, value: true}}, wait: 2s"],
            "text: You again!",
            "rule: spotted, text: You again!",
            "'You again!' by rule again",
        ),
        (
            [
                CAST,
                "entities: {thief: {facts: {health: 1}}},"
                " events: {who: guard, name: hit, facts: {by: thief}}",
            ],
            "rule: blamed",
            "concept: spot",
            "by rule blamed",
        ),
    ],
)
def test_an_expectation_passes_only_if_it_is_so(play, steps, right, wrong, seen):
    def expecting(keys):
        return play(*steps[:-1], f"{steps[-1]}, expect: {{who: guard, {keys}}}")

    passed = expecting(right)
    assert (passed.returncode, passed.stderr) == (0, ""), passed.stdout
    failed = expecting(wrong)
    assert (failed.returncode, failed.stderr) == (1, "wits: 1 of 1 scenario failed\n")
    place = rf"tests/case\.yaml:{3 + len(steps)}:\d+"
    assert re.search(rf"\n{place}: error: guard: expected .*; got .*{seen}\n", failed.stdout)


@pytest.mark.parametrize(
    ("keys", "passes"),
    [
        ("job: duck, modifier: peek, share: 75%", True),
        ("job: duck, share: 0.75", True),
        ("job: duck, share: 65%", False),
        ("job: duck, share: [70%, 80 %]", True),
        ("job: duck, share: [0, 50%]", False),
        ("job: duck, share: 100%", False),
        ("job: jump, share: 0", False),
        ("job: jump, modifier: peek, share: 0", True),
    ],
)
def test_a_share_is_measured_over_many_seeds(play, keys, passes):
    result = play(f"entities: {{7: {{archetype: acrobat}}}}, expect: {{who: 7, {keys}}}")
    assert result.returncode == (0 if passes else 1), result.stdout + result.stderr
    assert passes or re.search(r"that held in \d+ of 1000 runs; with seed \d+, got", result.stdout)


def test_the_seed_that_a_failure_names_repeats_it(play):
    step = "entities: {7: {archetype: acrobat}}, expect: {who: 7, job: duck}"
    seed = int(re.search(r"with seed (\d+),", play(step, settings="seeds: 50").stdout)[1])
    assert play(step, settings=f"seed: {seed}").returncode == 1


def test_names_get_the_ids_that_no_number_takes(play):
    result = play(
        "entities: {a: {archetype: guard}, b: {archetype: guard}}, expect: {who: b, job: run}",
        "entities: {1: {archetype: player}}",
    )
    assert "Here a is 2, b is 3." in result.stdout


def test_a_missing_order_is_explained_with_the_change_that_would_give_it(play):
    result = play(f"{CAST}, wait: 1s, expect: {{who: guard, job: run}}")
    assert re.search(r"no +when hurt", result.stdout)
    assert "It wins if guard's health is 49 instead of 100." in result.stdout


def test_a_missing_line_is_explained_by_the_tick_that_asked_for_it(play):
    result = play(f"{CAST}, {SPOT}, wait: 1s, expect: {{who: guard, rule: again}}")
    assert "Why not again?" in result.stdout
    assert re.search(r"no +.*warned", result.stdout)
    assert "asked it to speak" in play(f"{CAST}, expect: {{who: guard, rule: again}}").stdout


def test_only_the_first_step_that_fails_is_reported(play):
    wrong = "{who: guard, job: run}"
    result = play(f"{CAST}, expect: [{wrong}, {wrong}]", f"expect: {wrong}")
    assert re.findall(r"case\.yaml:(\d+)", result.stdout) == ["4", "4"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("reports: {who: thief, order: done}", "thief has had no order to report on"),
        (f"removed: guard, {SPOT}", "a notice about guard at 0.1s: event 'spot' is for an unknown"),
    ],
)
def test_a_step_that_goes_wrong_fails_its_scenario(play, step, message):
    result = play(CAST, step, "expect: {who: thief, exists: true}")
    assert result.returncode == 1
    assert f"tests/case.yaml:5:7: error: {message}" in result.stdout


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.upper().replace("É", "é").encode(),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(play, save):
    result = play("entities: {René: {archetype: guard}}, expect: {who: René, job: run}", save=save)
    assert ":4:" in result.stdout
    assert "rené: expected job run; got job patrol" in result.stdout.lower()


def test_what_no_scenario_reached_is_listed(play):
    result = play(
        f"{CAST}, {SPOT}", "entities: {tom: {archetype: cat}}, wait: 1s, " + expect("job: patrol")
    )
    assert result.stdout == textwrap.dedent("""\
        ok    a case
        Not reached:
          states (1 of 3): fallen
          options (5 of 6): attack, flee, greet, duck, jump
          rules (2 of 3): again, blamed
        1 scenario passed
        """)


def test_a_state_is_not_reached_through_its_namesake_in_another_brain(wits, tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "pack.yml").write_text(
        "format: 1\n"
        "brains: {man: {states: {rest: {job: sit}}}, dog: {states: {rest: {job: lie}}}}\n"
        "archetypes: {cook: {brain: man}, smith: {brain: man}, hound: {brain: dog}}\n"
    )
    (tmp_path / "tests/cook.yml").write_text(
        "scenarios: {sits: {steps: {entities: {1: {archetype: cook}}, expect: {who: 1, job: sit}}}}"
    )
    assert "  states (1 of 2): dog.rest\n" in run(wits, "test", tmp_path).stdout


def test_a_lone_script_is_tested_from_the_folder_beside_it(wits, tmp_path):
    rules = (f"rule R{n}\n{{\ncriteria C{n} Rain\nresponse Hi\n}}" for n in range(30))
    criteria = (f"criterion C{n} concept c{n} required" for n in range(30))
    head = ['response Hi\n{\nprint "Hi"\n}', "criterion Rain worldrain 1 required"]
    (tmp_path / "talk.txt").write_text("\n".join([*head, *criteria, *rules]))
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/a.yaml").write_text(
        "scenarios: {wet: {steps: {world: {rain: 1}, entities: {a: {}},"
        " events: {who: a, name: c0}, expect: {who: a, rule: R0}}}}"
    )
    result = run(wits, "test", tmp_path / "talk.txt")
    assert result.returncode == 0, result.stderr
    assert "R20 and more; --unreached lists them all" in result.stdout
    assert "R29\n" in run(wits, "test", tmp_path / "talk.txt", "--unreached").stdout


def test_running_no_scenario_is_not_a_pass(wits, play, tmp_path):
    step = f"{CAST}, {expect('job: patrol')}"
    assert play(step, flags=["--only", "CASE"]).stdout == "ok    a case\n1 scenario passed\n"
    assert play(step, flags=["--only", "other"]).returncode == 1
    (tmp_path / "tests/case.yaml").rename(tmp_path / "tests/case.yaml.txt")
    result = run(wits, "test", tmp_path)
    assert result.returncode == 1
    assert "must end in .yaml" in result.stderr and "has no scenarios" in result.stderr


def test_junit_xml_holds_each_result_and_keeps_text_as_text(play, tmp_path):
    (tmp_path / "tests/more").mkdir(parents=True)
    (tmp_path / "tests/more/odd.yaml").write_text(
        f'scenarios: {{"<b>&\\"\\e]]>": {{steps: {{{CAST}, {expect("job: run")}}}}}}}'
    )
    result = play(f"{CAST}, {expect('job: patrol')}", flags=["--junit", "out.xml"])
    assert result.returncode == 1 and "\x1b" not in result.stdout
    root = ET.parse(tmp_path / "out.xml").getroot()
    assert root.attrib == {"tests": "2", "failures": "1", "errors": "0"}
    assert [suite.get("name") for suite in root] == ["tests/case.yaml", "tests/more/odd.yaml"]
    passed, failed = root.iter("testcase")
    assert (passed.get("name"), passed.get("line"), len(passed)) == ("a case", "2", 0)
    assert failed.get("name") == '<b>&" ]]>'
    assert failed[0].get("message") == "guard: expected job run; got job patrol"
    assert "Why not flee?" in failed[0].text


def test_junit_xml_holds_mistakes_too(play, tmp_path):
    assert play(f"{CAST}, {expect('job: rn')}", flags=["--junit", "out.xml"]).returncode == 1
    error = ET.parse(tmp_path / "out.xml").find(".//error")
    assert error.get("message") == "unknown job 'rn'; did you mean 'run'?"


def test_a_report_that_cannot_be_written_fails_the_run(play):
    result = play(f"{CAST}, {expect('job: patrol')}", flags=["--junit", "nowhere/out.xml"])
    assert result.returncode == 1 and "nowhere/out.xml" in result.stderr


WOUNDED = (
    "world: {alarm: true}, entities: {guard: "
    "{facts: {health: 20.5, enemy: thief, friends: [thief, guard], weapon: club}}}"
)


@pytest.mark.parametrize(
    "keys",
    [
        "who: guard, facts: {health: 20.5004, hurt: true, warned: false, weapon: CLUB}",
        "who: guard, facts: {enemy: thief, friends: [guard, thief]}, world: {alarm: true}",
        "who: guard, facts: {health: 22}, within: 1.5",
        "who: thief, facts: {enemy: none, friends: [], weapon: null}",
        "world: {alarm: true}",
        "spawns: {count: 0}",
    ],
)
def test_a_fact_can_be_expected_whoever_writes_it(play, keys):
    result = play(CAST, f"{WOUNDED}, expect: {{{keys}}}")
    assert (result.returncode, result.stderr) == (0, ""), result.stdout


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("who: guard, facts: {health: 20.51}", "guard: expected health 20.51; got health 20.5"),
        ("who: guard, facts: {hurt: unknown}", "expected hurt unknown; got hurt true"),
        ("who: guard, facts: {enemy: none}", "expected enemy none; got enemy thief"),
        ("who: thief, facts: {friends: guard}", "expected friends [guard]; got friends none"),
        ("world: {alarm: false}", "error: expected world.alarm false; got world.alarm true"),
    ],
)
def test_a_fact_that_differs_is_shown_in_the_scenarios_names(play, keys, message):
    result = play(CAST, f"{WOUNDED}, expect: {{{keys}}}")
    assert result.returncode == 1
    assert message in result.stdout
