"""`wits test` on scenarios that are wrongly written."""

from functools import partial

import pytest
from sample_scenarios import CAST, expect, facts, play_in


@pytest.fixture
def play(tmp_path):
    return partial(play_in, tmp_path)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("expects: []", "did you mean 'expect'?"),
        ("expect: {who: gaurd, job: run}", "unknown entity 'gaurd'; did you mean 'guard'?"),
        ("expect: {job: run}", "an expectation needs 'who'"),
        ("expect: {who: later, job: run}", "only enters in a later step"),
        (expect("share: 0"), "this expects nothing"),
        (expect("job: []"), "'job' needs a value"),
        (expect("job: atack, share: 0"), "unknown job 'atack'; did you mean 'attack'?"),
        (expect("option: flea"), "did you mean 'flee'?"),
        (expect("state: awak"), "did you mean 'awake'?"),
        (expect("modifier: peak"), "did you mean 'peek'?"),
        (expect("target: theif"), "did you mean 'thief'?"),
        (expect("params: {sped: 1}"), "did you mean 'speed'?"),
        (expect("rule: spoted"), "did you mean 'spotted'?"),
        (expect("concept: spott"), "did you mean 'spot'?"),
        (expect("text: halt!"), "did you mean 'Halt!'?"),
        (expect("text: Halt"), "did you mean 'Halt!'?"),
        (expect("rule: again, silent: true"), "both silence and a line"),
        (expect("exists: false, job: run"), "leaves nothing else to expect"),
        (expect("job: run, share: 25"), "as in 25% or 0.25"),
        (expect("job: run, share: [30%, 20%]"), "the lower share comes first"),
        (expect("at: [1, 2]"), "must be a position"),
        (expect("at: [1, 2, far]"), "must be a number"),
        (expect("at: thief"), "must be a position"),
        (expect("job: run, within: 1"), "'within' needs"),
        (expect("at: none, within: -1"), "'within' must be"),
        (expect("facts: {}"), "'facts' needs a fact"),
        (expect("facts: {hurts: true}"), "unknown fact 'hurts'; did you mean 'hurt'?"),
        (expect("facts: {alarm: true}"), "it belongs in 'world'"),
        (expect("facts: {enemy: theif}"), "did you mean 'thief'?"),
        ("expect: {facts: {hurt: true}}", "an expectation needs 'who'"),
        ("expect: {world: {alarn: true}}", "did you mean 'alarm'?"),
        ("expect: {spawns: {archetype: gard}}", "did you mean 'guard'?"),
        (facts("helth: 1"), "did you mean 'health'?"),
        (facts("health: 101"), "a number from 0 to 100"),
        (facts("health: lots"), "must be a number"),
        (facts("weapon: clob"), "did you mean 'club'?"),
        (facts("enemy: theif"), "did you mean 'thief'?"),
        (facts("hurt: true"), "is worked out by the pack"),
        (facts("warned: true"), "write it with 'contexts'"),
        (facts("alarm: true"), "it belongs in 'world'"),
        ("world: {alarm: yes}", "must be true or false"),
        ("entities: {gaurd: {}}", "needs an 'archetype'; did you mean 'guard'?"),
        ("entities: {bob: {archetype: gard}}", "did you mean 'guard'?"),
        ("entities: {0: {archetype: guard}}", "means nobody"),
        ("events: {who: guard, name: spto}", "did you mean 'spot'?"),
        ("contexts: {who: guard, name: health, value: 1}", "is not a memory fact"),
        ("reports: {who: guard, order: ok}", "must be done or failed"),
        ("spawns: {who: bob, arena: yard, archetype: guard}", "unknown arena 'yard'"),
        ("wait: 10ms", "at least the scenario's tick"),
    ],
)
def test_a_mistake_is_one_error_at_its_line_and_nothing_runs(play, step, message):
    result = play(CAST, step, "entities: {later: {archetype: guard}}, " + expect("job: patrol"))
    assert (result.returncode, result.stdout) == (1, "")
    [error, summary] = result.stderr.splitlines()
    assert error.startswith("tests/case.yaml:5:") and message in error
    assert summary == "wits: the scenarios have 1 error; none was run"


@pytest.mark.parametrize(
    ("step", "settings", "message"),
    [
        ("wait: 1e30", "", "may run 10000000 ticks"),
        ("wait: 100s", "seeds: 100000", "may run 10000000 ticks"),
        ("", "seeds: 0", "at least 1"),
        ("", "seed: -1", "a whole number"),
        ("wait: 1s", "tick: 0", "a time above 0"),
    ],
)
def test_a_scenario_past_a_limit_is_refused(play, step, settings, message):
    result = play(step, settings=settings)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr


def test_an_event_fact_that_nothing_reads_is_a_warning(play):
    event = "events: {who: guard, name: hit, facts: {bye: 1}}"
    result = play(f"{CAST}, {event}, {expect('silent: true')}")
    assert result.returncode == 0
    assert "warning: nothing reads the event fact 'bye'; did you mean 'by'?" in result.stderr


def test_a_check_that_is_too_weak_to_fail_is_a_warning(play):
    assert "has no step with 'expect'" in play(CAST).stderr
    result = play(f"{CAST}, {expect('job: run, share: 1%')}")
    assert "cannot be told from never; it needs 1585 seeds" in result.stderr
