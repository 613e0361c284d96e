"""`wits import`: a Curvature project becomes a pack that picks the same winners."""

import json
import random
import re
import xml.etree.ElementTree as ET

import pytest
import yaml
from curvature import Agent, Archetype, Behavior, Consideration, Project, Record, ranking
from programs import run
from sample_play import parsed, play

HEALTH = Record("Health")
DISTANCE = Record("Distance", prefab="Distance")
SIDE = Record("Side", values=["Town Watch", "Bandits"])


def project_of(*behaviors, records=(HEALTH,)):
    return Project(list(records), [Archetype("Guard", [list(behaviors)])])


def village():
    bandit = Consideration(SIDE, "PropertyOfTarget", key="Bandits", name="Is a bandit")
    near = Consideration(DISTANCE, "ComputedValue", (0, 20), slope=-1, yshift=1, name="Is near")
    hurt = Consideration(HEALTH, bounds=(100,), type="Logistic", slope=-1, yshift=1)
    warn = Behavior("Warn Off", [bandit, near], action="Talk", payload="Arrêtez: l’épée, #1!")
    rest = Behavior("Rest", [hurt], weight=0.5, on_self=True, on_others=False)
    guard = Archetype("Gate Guard", [[warn], [rest, warn]])
    members = [
        Agent("Old Tom", guard, (0, 0), {HEALTH: 90, SIDE: "Town Watch"}),
        Agent("Camp", None, (3, 4), {SIDE: "Bandits"}),
    ]
    return Project([HEALTH, SIDE, DISTANCE], [guard], {"At the gate": members})


@pytest.fixture
def convert(wits, tmp_path):
    """Imports a project, or the bytes of one, into a new folder `result.pack`."""

    def convert(project):
        file = tmp_path / "project.xml"
        file.write_bytes(
            project if isinstance(project, bytes) else project.xml().encode("utf-8-sig")
        )
        pack = tmp_path / f"pack{len(list(tmp_path.iterdir()))}"
        result = run(wits, "import", file, "--out", pack)
        result.pack = pack
        return result

    return convert


def files_of(pack):
    return {path.relative_to(pack): path.read_bytes() for path in pack.rglob("*.yaml")}


def decide(pack, situations):
    """The decisions for each (time, entities), with nobody left from the one before."""
    ticks = [
        {"time": time, "removed": list(range(1, 200)), "entities": entities}
        for time, entities in situations
    ]
    answers = parsed(play(ticks, pack))
    assert [answer.get("notices") for answer in answers] == [None] * len(ticks)
    return answers


def order_of(answer, number):
    return next((each for each in answer.get("orders", []) if each["id"] == str(number)), None)


def test_the_pack_reads_as_a_designer_would_write_it(wits, convert):
    result = convert(village())
    assert (result.returncode, result.stderr) == (0, "")
    assert "2 behaviors, 2 archetypes and 1 scenario" in result.stdout
    text = (result.pack / "behaviors.yaml").read_text(encoding="utf-8")
    assert "- {input: target.side == 'bandits'}  # Is a bandit\n" in text
    assert "- {input: target.distance, range: [0, 20], curve: inverse_linear}  # Is near\n" in text
    pack = yaml.safe_load((result.pack / "pack.yaml").read_text())
    assert pack["facts"] == {
        "health": {"type": "number", "range": [0, 100]},
        "side": {"type": "symbol", "values": ["town_watch", "bandits"]},
    }
    assert pack["archetypes"] == {"gate_guard": {"behaviors": ["warn_off", "rest"]}, "location": {}}
    checked = run(wits, "check", result.pack)
    assert (checked.returncode, checked.stdout) == (0, "")


def test_a_behavior_that_talks_says_its_payload(convert):
    entities = [
        {"id": 1, "archetype": "gate_guard"},
        {"id": 2, "archetype": "location", "facts": {"side": "bandits"}},
    ]
    [answer] = decide(convert(village()).pack, [(0, entities)])
    assert order_of(answer, 1)["params"] == {"action": "talk", "payload": "Arrêtez: l’épée, #1!"}
    assert answer["lines"][0]["text"] == "Arrêtez: l’épée, #1!"


def test_its_scenarios_become_tests_that_pass(wits, convert):
    pack = convert(village()).pack
    assert "{who: old_tom, job: warn_off, target: camp}" in (
        pack / "tests/at_the_gate.yaml"
    ).read_text(encoding="utf-8")
    assert run(wits, "test", pack).returncode == 0


def test_the_reference_project_picks_curvatures_winners(wits, convert, reference):
    folder = reference / "utility/curvature-project"
    result = convert((folder / "project.xml").read_bytes())
    assert (result.returncode, result.stderr) == (0, "")
    rows = [json.loads(line) for line in (folder / "decisions.jsonl").read_text().splitlines()]

    def number(name):
        return int(name.removeprefix("agent"))

    def entity(agent):
        facts = agent["properties"] | dict(zip("xy", agent["position"], strict=True))
        return {"id": number(agent["name"]), "archetype": agent["archetype"], "facts": facts}

    answers = decide(result.pack, [(0, list(map(entity, row["agents"]))) for row in rows])
    assert len(answers) == 200
    for row, answer in zip(rows, answers, strict=True):
        order, winner = order_of(answer, number(row["self"])), row["winner"]
        assert (order is None) == (winner is None), row
        if winner:
            assert order["option"] == winner["behavior"].lower(), row
            assert int(order["target"]) == number(winner["target"]), row
            assert order["score"] == pytest.approx(winner["score"], abs=1e-5), row
    assert run(wits, "test", result.pack).returncode == 0


def random_consideration(draw, records):
    record = draw.choice(records)
    each = Consideration(
        record,
        draw.choice(["PropertyOfSelf", "PropertyOfTarget"]),
        type=draw.choice(["Linear", "Polynomial", "Logistic", "Logit", "Normal", "Sine"]),
        slope=draw.choice([1, -1, 0.5, -0.75, 0]),
        exponent=draw.choice([1, 2, 3, 0.5]),
        xshift=draw.choice([0, 0, 0.25, -0.25, 1]),
        yshift=draw.choice([0, 0.25, 0.5, 1]),
    )
    if record.prefab != "NoPrefab":
        each.origin = "ComputedValue"
    if record.values:
        each.key, each.on_match = draw.choice(record.values), draw.random() < 0.5
    else:
        each.bounds = draw.choice([(), (8,), (32,), (2, 18), (-8, 8)] * 5 + [(0,), (4, 4)])
        wraps_alike = each.bounds in [(), (8,)] and record.least == 0 and each.type != "Logit"
        each.wrap = wraps_alike and draw.random() < 0.5
    return each


@pytest.mark.parametrize("seed", range(8))
def test_a_random_project_picks_the_winners_that_its_formulas_give(convert, seed):
    draw = random.Random(seed)
    numbers = [Record("ammo", 0, 16), Record("mood", -16, 16), Record("luck", 0, 1)]
    side = Record("side", values=["red", "green", "blue"])
    records = [*numbers, side, DISTANCE, Record("Clock", prefab="SimulationTime")]
    behaviors = [
        Behavior(
            f"b{index}",
            [random_consideration(draw, records) for _ in range(draw.randint(1, 3))],
            draw.uniform(0.5, 2),
            on_self=draw.random() < 0.5,
            on_others=draw.random() < 0.7,
        )
        for index in range(16)
    ]
    kinds = [
        Archetype(f"a{index}", [draw.sample(behaviors, 2), draw.sample(behaviors, 1)])
        for index in range(8)
    ]
    result = convert(Project(records, kinds))
    assert result.returncode == 0, result.stderr
    assert "differently" not in result.stderr

    def agent(number):
        properties = {each: draw.randint(4 * each.least, 4 * each.most) / 4 for each in numbers}
        position = (draw.randint(0, 12), draw.randint(0, 12))
        properties[side] = draw.choice(side.values)
        return Agent(str(number), draw.choice(kinds), position, properties)

    def entity(agent):
        facts = {record.name: value for record, value in agent.properties.items()}
        facts |= dict(zip("xy", agent.position, strict=True))
        return {"id": agent.name, "archetype": agent.archetype.name, "facts": facts}

    scenes = [(step / 4, [agent(number) for number in range(1, 5)]) for step in range(60)]
    answers = decide(result.pack, [(time, list(map(entity, cast))) for time, cast in scenes])
    for (time, cast), answer in zip(scenes, answers, strict=True):
        for each in cast:
            ranked, order = ranking(each, cast, time), order_of(answer, each.name)
            best = ranked[0][0] if ranked else 0
            assert (order["score"] if order else 0) == pytest.approx(best, abs=1e-4)
            if best > 1e-4:
                tied = [(b.name, target.name) for score, b, target in ranked if score > best - 1e-4]
                assert (order["option"], order["target"]) in tied


def test_a_far_target_is_weighed_however_large_the_crowd(convert):
    far = Behavior("Flee", [Consideration(DISTANCE, "ComputedValue", (200,))])
    crowd = [{"id": n, "archetype": "location", "facts": {"x": n}} for n in range(2, 150)]
    situation = (0, [{"id": 1, "archetype": "guard"}, *crowd])
    [answer] = decide(convert(project_of(far)).pack, [situation])
    assert order_of(answer, 1)["target"] == "149"


def test_names_become_distinct_snake_case_that_expressions_can_use(convert):
    names = {
        "HitPoints": "hit_points",
        "Hit points": "hit_points_2",
        "hit_points_2": "hit_points_2_2",
        "NPCFear (0-1)": "npc_fear_0_1",
        "Target's Santé": "targets_sante",
        "Запас Сил": "запас_сил",
        "Time": "time_2",
        "X": "x_2",
        "Distance": "distance_2",
        "Not": "not_2",
        "null": "null",
        "2nd wind": "fact_2nd_wind",
        "?!": "fact",
        "a: b\n# c": "a_b_c",
    }
    records = [Record(name) for name in names]
    colors = Record("Color", values=["Red", "RED", "True", "it's 'blue'", "7"])
    considerations = [Consideration(each, "PropertyOfTarget", (100,)) for each in records]
    considerations += [Consideration(colors, key=value, on_match=False) for value in colors.values]
    behaviors = [Behavior(name, considerations) for name in ["Go", "GO", "None", "~", "yes"]]
    project = project_of(*behaviors, records=[*records, colors])
    project.archetypes.append(Archetype("Location", []))
    result = convert(project)
    assert result.returncode == 0, result.stderr
    assert "'Time' is called 'time_2'" in result.stderr
    assert "HitPoints" not in result.stderr

    pack = yaml.safe_load((result.pack / "pack.yaml").read_text(encoding="utf-8"))
    assert list(pack["facts"]) == [*names.values(), "color"]
    assert pack["facts"]["color"]["values"] == ["red", "red_2", "true", "its_blue", "value_7"]
    assert list(pack["archetypes"]) == ["guard", "location", "location_2"]
    assert pack["archetypes"]["guard"]["behaviors"] == ["go", "go_2", "none", "behavior", "yes"]
    target = {"id": 2, "archetype": "location", "facts": dict.fromkeys(names.values(), 100)}
    [answer] = decide(result.pack, [(0, [{"id": 1, "archetype": "guard"}, target])])
    assert order_of(answer, 1)["score"] == 1


@pytest.mark.parametrize(
    ("behavior", "warning"),
    [
        (Behavior("B", weight=-1), "has a weight below 0"),
        (Behavior("B", on_others=False), "may target nobody"),
        (Consideration(None), "has no input"),
        (Consideration(HEALTH, bounds=(5, 5)), "has equal bounds"),
        (Consideration(HEALTH, bounds=(0,)), "has an upper bound of 0"),
        (Consideration(HEALTH, bounds=(9, 5)), "has its upper bound below its lower one"),
        (Consideration(HEALTH, bounds=(5, 9), wrap=True), "wraps between two bounds"),
        (Consideration(Record("Mood", -5, 5), wrap=True), "wraps an input that may be negative"),
        (Consideration(HEALTH, wrap=True, type="Logit", slope=-1), "wraps into a logit"),
        (Consideration(HEALTH, "ComputedValue"), "the game must send the fact 'health'"),
        (Consideration(DISTANCE), "reads 'Distance' as a stored property"),
        (Consideration(HEALTH, key="Low"), "has parameters that do not fit its input"),
        (Consideration(SIDE), "has parameters that do not fit its input"),
        (Consideration(HEALTH, slope=1e9), "has a curve parameter that was cut to 100000"),
    ],
)
def test_what_cannot_be_carried_over_is_named_with_its_line(convert, behavior, warning):
    tag = type(behavior).__name__
    project = project_of(behavior if tag == "Behavior" else Behavior("B", [behavior]))
    result = convert(project)
    assert result.returncode == 0, result.stderr
    found = re.fullmatch(r".*project\.xml:(\d+):1: warning: (.*)\n", result.stderr)
    assert found and warning in found[2], result.stderr
    assert project.xml().splitlines()[int(found[1]) - 1].startswith(f"<{tag} ")


def resaved(text):
    """By a library that picks its own prefixes for the namespaces."""
    return ET.tostring(ET.fromstring(text))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("utf-8", "utf-16").encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: text.replace("utf-8", "windows-1252").encode("cp1252"),
        lambda text: text.replace("utf-8", "macintosh").encode("mac-roman"),
        lambda text: text.replace("Warn Off", "Warn<!-- a note --><![CDATA[ Off]]>").encode(),
        resaved,
    ],
)
def test_a_project_imports_alike_however_it_was_saved(convert, save):
    result = convert(save(village().xml()))
    assert (result.returncode, result.stderr) == (0, "")
    assert files_of(result.pack) == files_of(convert(village()).pack)


@pytest.mark.parametrize(
    ("damage", "error"),
    [
        (lambda text: "", "invalid XML"),
        (lambda text: "format: 1\n", "invalid XML"),
        (lambda text: text[: len(text) // 2], "may be cut short"),
        (lambda text: "<html/>", "not a Curvature project"),
        (lambda text: '<Project Sdk="x"/>', "<Project> needs <KB>"),
        (lambda text: "<Project>" + "<a>" * 200_000, "invalid XML"),
        (lambda text: text.replace("utf-8", "klingon"), "unknown encoding 'klingon'"),
        (lambda text: re.sub(r'z:Ref="\d+"', 'z:Ref="999"', text, count=1), "the file lacks"),
        (lambda text: text.replace('z:Id="3"', 'z:Id="2"'), "two objects have the id '2'"),
        (lambda text: text.replace(">Logistic<", ">Cubic<"), "<Type> must be one of Linear,"),
        (lambda text: text.replace(">0.5<", ">0,5<"), "<Weight> must be a finite number"),
        (lambda text: text.replace(">0.5<", ">NaN<"), "not 'NaN'"),
        (lambda text: text.replace(">true<", ">yes<"), "must be true or false"),
        (lambda text: text.replace("<Slope>-1</Slope>", ""), "<Curve> needs <Slope>"),
    ],
)
def test_a_broken_project_is_refused_with_the_place_and_nothing_is_written(convert, damage, error):
    result = convert(damage(village().xml()).encode())
    assert (result.returncode, result.stdout) == (1, "")
    assert re.search(rf"project\.xml:\d+:\d+: error: .*{re.escape(error)}", result.stderr)
    assert not result.pack.exists()


def test_references_cannot_make_a_small_file_endless(convert):
    text = '<Project><KB/><Text Id="t">' + "long " * 200_000 + "</Text><Behaviors>"
    text += '<Behavior><Payload Ref="t"/></Behavior>' * 10_000 + "</Behaviors></Project>"
    result = convert(text.encode())
    assert result.returncode == 1
    assert "with its references followed" in result.stderr


def test_no_file_is_overwritten(wits, convert, tmp_path):
    pack = convert(village()).pack
    (pack / "behaviors.yaml").unlink()
    before = files_of(pack)
    result = run(wits, "import", tmp_path / "project.xml", "--out", pack)
    assert result.returncode == 1
    assert "pack.yaml exists already" in result.stderr
    assert files_of(pack) == before


@pytest.mark.parametrize("name", ["missing.xml", "."])
def test_a_path_that_is_no_file_is_refused(wits, tmp_path, name):
    result = run(wits, "import", name, "--out", "pack", cwd=tmp_path)
    assert result.returncode == 1
    assert f"cannot read {name}: " in result.stderr


def test_text_that_belies_the_declared_encoding_is_a_warning(convert):
    result = convert(village().xml().encode("cp1252"))
    assert result.returncode == 0
    assert "save it as UTF-8" in result.stderr
