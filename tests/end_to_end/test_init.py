"""`wits init`, and the schemas that it gives to editors."""

import json
import re

import jsonschema
import pytest
import yaml
from manual import PAGES, blocks_of
from programs import ROOT, contents, run

TEMPLATES = ROOT / "server/starter/templates"
SCHEMAS = {
    name: json.loads((TEMPLATES / f"{name}.schema.json").read_text())
    for name in ("pack", "scenarios")
}


def faults(name, text):
    validator = jsonschema.Draft7Validator(SCHEMAS[name])
    return [error.message for error in validator.iter_errors(yaml.safe_load(text))]


def test_the_new_pack_has_no_warning_and_its_scenario_reaches_all_of_it(wits, tmp_path):
    pack = tmp_path / "my game/npcs"
    assert run(wits, "init", pack).returncode == 0
    checked = run(wits, "check", pack)
    assert (checked.returncode, checked.stdout) == (0, "")
    assert run(wits, "test", pack).stdout == "ok    chases an intruder\n1 scenario passed\n"


def test_each_file_names_a_schema_that_it_follows(wits, tmp_path):
    run(wits, "init", tmp_path)
    files = list(tmp_path.rglob("*.yaml"))
    assert len(files) == 2
    for file in files:
        schema = re.match(r"# yaml-language-server: \$schema=(.*)", file.read_text())[1]
        schema = json.loads((file.parent / schema).read_text())
        jsonschema.validate(yaml.safe_load(file.read_text()), schema)


@pytest.mark.parametrize("name", ["pack.yaml", "tests/guard.yaml", "tests"])
def test_a_file_in_the_way_leaves_the_folder_as_it_was(wits, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    result = run(wits, "init", tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert str(tmp_path / name) in result.stderr
    assert contents(tmp_path) == {tmp_path / name: b"mine"}


def test_a_link_to_nowhere_is_not_written_through(wits, tmp_path):
    (tmp_path / "pack.yaml").symlink_to(tmp_path / "elsewhere")
    assert run(wits, "init", tmp_path).returncode == 1
    assert not contents(tmp_path)


def test_the_examples_follow_the_schemas():
    packs = [manifest.parent for manifest in (ROOT / "examples").rglob("pack.yaml")]
    files = [file for pack in packs for file in pack.rglob("*.yaml")]
    assert len(files) > 10
    for file in files:
        name = "scenarios" if file.parent.name == "tests" else "pack"
        assert not faults(name, file.read_text()), file


def test_the_manuals_packs_follow_the_schemas_if_they_load(wits, tmp_path):
    checked = 0
    for page in PAGES:
        blocks = [block for block in blocks_of(page) if block.title]
        for block in blocks:
            path = tmp_path / page.stem / block.title
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block.text, encoding="utf-8")
        for block in blocks:
            pack = tmp_path / page.stem / block.title.split("/")[0]
            if block.language != "yaml" or not pack.is_dir():
                continue
            if "/tests/" in block.title or run(wits, "check", pack).returncode == 0:
                name = "scenarios" if "/tests/" in block.title else "pack"
                assert not faults(name, block.text), block.place
                checked += 1
    assert checked >= 8


@pytest.mark.parametrize(
    "text",
    [
        "behaviors: {a: {wieght: 1}}",
        "behaviors: {a: {considerations: [{range: [0, 1]}]}}",
        "behaviors: {a: {considerations: [{input: x, curve: logistik}]}}",
        "facts: {a: integer}",
        "format: 2",
        "up: x",
        "facts: {a: {default: [1, 2, 3, 4]}}",
        "facts: {a: {search: {when: b}}}",
        "relations: {a: entities}",
        "relations: {a: {shared: true}}",
        "relations: {a: {memory: true}}",
        "behaviors: {a: {targets: {around: b}}}",
        "behaviors: {a: {targets: {around: b, radius: 1, within: 2}}}",
        "behaviors: {a: {steps: []}}",
        "behaviors: {a: {steps: [{job: b, targets: c}]}}",
        "behaviors: {a: {done: b}}",
        "behaviors: {a: {set: {b: 1}}}",
        "tactics: {a: {with: {who: group}}}",
        "tactics: {a: {with: {who: group, do: b, count: [1, 2, 3]}}}",
        "tactics: {a: {start: {signal: {to: group}}}}",
        "tactics: {a: {failed: {spawn: {arena: b}}}}",
        "arenas: {a: {approach: {where: b}}}",
    ],
)
def test_the_schema_flags_a_slip(text):
    assert faults("pack", text)


@pytest.mark.parametrize(
    "text",
    [
        "constants: {c: [1, 2, 3]}",
        "facts: {f: {default: [1, 2, 3]}}",
        "relations: {r: position, s: {default: [1, 2]}, t: {each: {within: 5}}}",
        "behaviors: {b: {targets: [1, 2], params: {p: [1, 2, 3]}}}",
        "behaviors: {b: {targets: {around: [0, 0, 0], radius: [1, 2]}}}",
        "behaviors: {b: {steps: walk}, c: {steps: [walk, {target: {within: 5}}]}}",
        "behaviors: {b: {with: [{who: group, do: c, count: [0, 2]}]}, c: {}}",
        "behaviors: {b: {cooldown: [x, x + 1s], limit: x, weight: x}}",
        "behaviors: {b: {start: {signal: {name: s, facts: {f: {is: x}, g: [1, 2, 3]}}}}}",
        "brains: {b: {states: {s: {job: j, target: {within: 5}}}}}",
    ],
)
def test_the_schema_and_the_loader_take_a_less_usual_form(wits, tmp_path, text):
    (tmp_path / "pack.yaml").write_text(f"format: 1\n{text}")
    assert not faults("pack", text)
    checked = run(wits, "check", tmp_path)
    assert checked.returncode == 0, checked.stdout


def parts_of(schema, root, wrap=lambda value: value, within=()):
    """Each part of a schema, with a function that puts a value in its place in a document."""
    if "$ref" in schema:
        name = schema["$ref"].split("/")[-1]
        if name not in within:
            yield from parts_of(root["definitions"][name], root, wrap, (*within, name))
        return
    yield schema, wrap
    for choice in schema.get("anyOf", []):
        yield from parts_of(choice, root, wrap, within)
    members = dict(schema.get("properties", {}))
    if schema.get("additionalProperties"):
        members["named"] = schema["additionalProperties"]
    needed = dict.fromkeys(schema.get("required", []), "x")
    for key, member in members.items():
        yield from parts_of(member, root, lambda value, k=key: wrap(needed | {k: value}), within)


@pytest.fixture
def complaints(wits, tmp_path):
    """What `wits` says about a document of a pack or of scenarios."""
    (tmp_path / "pack.yaml").write_text("format: 1")
    (tmp_path / "tests").mkdir()

    def complaints(name, document):
        path = tmp_path / ("more.yaml" if name == "pack" else "tests/more.yaml")
        path.write_text(json.dumps(document))
        return run(wits, "test", tmp_path).stderr

    return complaints


@pytest.mark.parametrize("name", SCHEMAS)
def test_every_map_has_the_keys_that_the_loader_takes(complaints, name):
    jsonschema.Draft7Validator.check_schema(SCHEMAS[name])
    parts = {id(schema): (schema, wrap) for schema, wrap in parts_of(SCHEMAS[name], SCHEMAS[name])}
    maps = [(schema, wrap) for schema, wrap in parts.values() if "properties" in schema]
    assert len(maps) >= 9
    for schema, wrap in maps:
        needed = dict.fromkeys(schema.get("required", []), "x")
        document = wrap(needed | {"q" * 20: 1, "w" * 20: 1})
        listed = re.search(r"unknown key 'q+' in .*; the keys are (.*)", complaints(name, document))
        assert listed, document
        assert set(listed[1].split(", ")) == set(schema["properties"]), document


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_loader_takes_every_word_that_the_schema_offers(complaints, name):
    parts = parts_of(SCHEMAS[name], SCHEMAS[name])
    choices = {tuple(schema["enum"]): wrap for schema, wrap in parts if "enum" in schema}
    assert choices
    for words, wrap in choices.items():
        assert "'nonsense'" in complaints(name, wrap("nonsense"))
        for word in words:
            assert f"'{word}'" not in complaints(name, wrap(word)), wrap(word)


def test_the_schema_offers_every_preset(wits):
    presets = {line.split()[0] for line in run(wits, "curve").stdout.splitlines()}
    assert set(SCHEMAS["pack"]["definitions"]["curveName"]["enum"]) > presets
