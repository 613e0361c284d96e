"""`wits curve`."""

import json
import re

import pytest
from programs import run


def presets_in(text):
    return re.findall(r"(?m)^curve: (\w+)", text)


def scores_in(text):
    return [float(score) for score in re.search(r"(?m)^score (.*)", text)[1].split()]


def test_every_preset_is_listed_with_its_shape(wits):
    lines = run(wits, "curve").stdout.splitlines()
    assert len(lines) == 17
    assert all(re.fullmatch(r"\w+ +[▁-█]{13}  \w.*", line) for line in lines)


@pytest.mark.parametrize(
    ("call", "presets"),
    [
        ("--direction rising --pace slow-then-fast", ["quadric_lower_right", "cooldown"]),
        ("--direction Falling --pace STEEP_MIDDLE", ["inverse_logistic"]),
        ("--direction flat", ["constant"]),
        ("--pace dynamic", ["sine", "inverse_sine"]),
    ],
)
def test_presets_are_found_by_direction_and_pace(wits, call, presets):
    assert presets_in(run(wits, "curve", *call.split()).stdout) == presets


@pytest.mark.parametrize(("direction", "falls"), [("rising", False), ("falling", True)])
def test_a_direction_is_true_of_the_presets_that_it_finds(wits, direction, falls):
    plots = run(wits, "curve", "--direction", direction).stdout.split("\n\n")
    assert len(plots) == 6
    for scores in map(scores_in, plots):
        assert scores == sorted(scores, reverse=falls) and abs(scores[0] - scores[-1]) > 0.9


@pytest.mark.parametrize(
    "call", ["bell", "logistic --exponent 3 --xshift -0.2", "polynomial --slope -1 --yshift 0.9"]
)
def test_the_line_to_paste_scores_in_a_pack_as_plotted(wits, tmp_path, call):
    plot = run(wits, "curve", *call.split()).stdout
    (tmp_path / "pack.yaml").write_text(
        "format: 1\narchetypes: {a: {behaviors: b}}\nbehaviors:\n b:\n  considerations:\n"
        f"  - input: x\n    {plot.splitlines()[0]}\n"
    )
    entities = [{"id": n + 1, "archetype": "a", "facts": {"x": n / 4}} for n in range(5)]
    answer = json.loads(run(wits, "run", tmp_path, stdin=json.dumps({"entities": entities})).stdout)
    scores = {int(order["id"]): order["score"] for order in answer["orders"]}
    assert [scores.get(n + 1, 0) for n in range(5)] == pytest.approx(scores_in(plot), abs=0.006)


@pytest.mark.parametrize(
    ("call", "status", "message"),
    [
        ("logistik", 1, "did you mean 'logistic'?"),
        ("--direction flat --pace dynamic", 1, "its paces are even"),
        ("--direction up", 2, "one of rising, falling"),
        ("bell --pace even", 2, "excludes"),
        ("--slope 2", 2, "requires NAME"),
        ("bell --slope nan", 2, "is not a number"),
    ],
)
def test_a_call_that_finds_nothing_says_what_would(wits, call, status, message):
    result = run(wits, "curve", *call.split())
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
