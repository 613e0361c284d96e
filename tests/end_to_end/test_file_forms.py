"""Packs, scripts, scenarios and ticks, in the forms in which people and editors leave them."""

import json
import re
import subprocess
import unicodedata

import pytest
from programs import program, run

FILES = {
    "pack.yaml": """\
format: 1
scripts: [scènes/talk.txt]
facts:
  health: {type: number, default: 100}
  weapon: {values: [épée, club]}
behaviors:
  flee:
    when: health < 50.5 and weapon == 'épée'
    weight: 2.5  # Above all.
    params: {speed: 3.5, gait: "à pied", gear: rope}
  patrol: {weight: 0.1}
archetypes:
  guard:
    behaviors:
      - flee
      - patrol
""",
    "scènes/talk.txt": """\
// Greetings
criterion IsRené who "René" required weight 1.5
criterion IsHurt health "<50.5" required
response Groan
{
  print "Aïe, René"
}
rule Hurt
{
  concept "hello" required
  criteria IsRené IsHurt
  response Groan
}
""",
    "tests/hurt.yaml": """\
scenarios:
  blessé:
    steps:
      - entities:
          rené: {archetype: guard, facts: {health: 10.5, weapon: épée, who: René}}
        events: {who: rené, name: hello}
        expect: {who: rené, job: flee, text: "Aïe, René"}
""",
    "ticks": """\
{"time": 1.5, "entities": [{"id": 1, "archetype": "guard", "facts": {"who": "René"}}]}
{"time": 2, "entities": [{"id": 1, "facts": {"health": 10.5, "weapon": "épée", "alive": true}}]}
{"time": 3, "events": [{"id": 1, "name": "hello"}]}
""",
    "queries": """\
{"facts": {"concept": "hello", "who": "René", "health": 10.5}}
{"facts": {"concept": "hello", "who": "René", "health": 50.5}}
""",
}
PACK, SCRIPT, SCENARIO, TICKS, QUERIES = FILES


def write(folder, files):
    for name, text in (FILES | files).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)


def use(folder, command, name=None):
    """The exit status and output, with the file `name` as standard input."""
    result = subprocess.run(
        [program("wits"), command, "."],
        input=(folder / name).read_bytes() if name else b"",
        cwd=folder,
        capture_output=True,
    )
    return result.returncode, result.stdout.decode(), result.stderr.decode()


def assert_read_rightly(folder, names=FILES):
    if QUERIES in names:
        answers = '{"score":7.5,"rules":["Hurt"]}\n{"score":0,"rules":[]}\n'
        assert use(folder, "match", QUERIES) == (0, answers, "")
    if SCENARIO in names:
        status, output, errors = use(folder, "test")
        assert (status, output.splitlines()[0], errors) == (0, "ok    blessé", "")
    if {PACK, SCRIPT, TICKS} & set(names):
        status, output, errors = use(folder, "run", TICKS)
        assert (status, errors) == (0, "")
        assert re.sub(r'"revision":"\w+",', "", output).splitlines() == [
            '{"time":1.5,"orders":[{"id":"1","order":1,"option":"patrol","job":"patrol",'
            '"score":0.1}]}',
            '{"time":2,"orders":[{"id":"1","order":2,"option":"flee","job":"flee","score":2.5,'
            '"params":{"gait":"à pied","gear":"rope","speed":3.5}}]}',
            '{"time":3,"lines":[{"id":"1","line":1,"concept":"hello","rule":"Hurt",'
            '"type":"print","text":"Aïe, René","key":"Groan_2e455fb8"}]}',
        ]


def swap(old, new):
    return lambda text: text.replace(old, new)


def outside_quotes(old, new):
    return lambda text: re.sub(f'("[^"]*")|{old}', lambda match: match[1] or new, text)


def curly(text):
    return re.sub(r"'([^']*)'", r"‘\1’", re.sub(r'"([^"]*)"', r"“\1”", text))


SAVED = {
    "clean": str,
    "CRLF": swap("\n", "\r\n"),
    "CR": swap("\n", "\r"),
    "CRLF converted twice": swap("\n", "\r\r\n"),
    "byte order mark": lambda text: "\ufeff" + text,
    "joined, each with its mark": lambda text: re.sub(r"(?m)^(?=\S)", "\ufeff", text),
    "UTF-16": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n  \n\n"),
    "trailing spaces": swap("\n", " \t\n"),
    "trailing odd spaces": swap("\n", "\u00a0\u200b\n"),
    "no last line end": str.rstrip,
    "Ctrl-Z": lambda text: text + "\x1a",
    "tabs after colons": swap(": ", ":\t"),
    "no-break spaces": outside_quotes(" ", "\u00a0"),
    "zero-width spaces": outside_quotes(" (?=[^ ])", " \u200b"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_read_the_same_however_they_were_saved(tmp_path, save):
    # In two halves, so that a fault cannot cancel itself out.
    for names in ([PACK, SCRIPT], [SCENARIO, TICKS, QUERIES]):
        write(tmp_path, {name: save(FILES[name]) for name in names})
        assert_read_rightly(tmp_path, names)


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


JSON_FORMS = {
    "pretty": lambda text: "\n".join(json.dumps(each, indent=2) for each in objects(text)),
    "wrapped by hand": swap(", ", ",\n"),
    "a list": lambda text: json.dumps(objects(text)),
    "a pretty list": lambda text: json.dumps(objects(text), indent="\t"),
    "joined without line ends": swap("\n", "\ufeff"),
    "printed by Python": lambda text: "\n".join(map(str, objects(text))),
    "escaped accents": lambda text: text.replace("é", "e\\u0301"),
    "capital keys": lambda text: re.sub(r'"\w+":', lambda key: key[0].title(), text),
    "capital values": lambda text: text.replace("guard", "GUARD").replace("true", "TRUE"),
    "curly quotes": curly,
}


@pytest.mark.parametrize("form", JSON_FORMS.values(), ids=JSON_FORMS)
def test_json_reads_the_same_however_it_was_written(tmp_path, form):
    write(tmp_path, {name: form(FILES[name]) for name in (TICKS, QUERIES)})
    assert_read_rightly(tmp_path, [TICKS, QUERIES])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize("tick", ['{"time": 7}\r', '{\n  "time": 7\n}\n'], ids=["CR", "pretty"])
def test_a_tick_is_answered_before_more_input_comes(wits, encoding, tick):
    pipe = subprocess.PIPE
    with subprocess.Popen([wits, "run"], stdin=pipe, stdout=pipe, bufsize=0) as process:
        process.stdin.write(("\ufeff" + tick).encode(encoding))
        assert json.loads(process.stdout.readline())["time"] == 7


WITH_ENCODING = FILES[PACK] + "speech: {encoding: windows-1252}\n"

TYPED = {
    "curly quotes in a script": {SCRIPT: curly(FILES[SCRIPT])},
    "curly quotes in a condition": {PACK: FILES[PACK].replace("'épée'", "‘épée’")},
    "capital keys": {PACK: re.sub(r"(when|weight|facts):", lambda m: m[0].upper(), FILES[PACK])},
    "a Windows path": {PACK: FILES[PACK].replace("scènes/talk.txt", ".\\Scènes\\TALK.TXT")},
    "a mark against the encoding": {PACK: WITH_ENCODING, SCRIPT: "\ufeff" + FILES[SCRIPT]},
    "UTF-16 against the encoding": {PACK: WITH_ENCODING, SCRIPT: FILES[SCRIPT].encode("utf-16")},
    "what editors leave": dict.fromkeys(
        ["pack.yaml~", "pack.yaml.bak", "#pack.yaml#", ".pack.yaml.swp", "~$pack.yaml"], "\0["
    ),
}


@pytest.mark.parametrize("files", TYPED.values(), ids=TYPED)
def test_a_pack_reads_the_same_however_it_was_typed(tmp_path, files):
    write(tmp_path, files)
    assert_read_rightly(tmp_path, [PACK])


def test_file_names_may_differ_in_case_and_accents(tmp_path):
    write(tmp_path, {})
    (tmp_path / PACK).rename(tmp_path / "PACK.YAML")
    (tmp_path / "scènes").rename(tmp_path / unicodedata.normalize("NFD", "Scènes"))
    (tmp_path / "tests").rename(tmp_path / "Tests")
    assert_read_rightly(tmp_path)


@pytest.mark.parametrize("name", ["pack.yml.txt", "pack.yaml.txt"])
def test_a_manifest_with_another_ending_is_pointed_out(tmp_path, name):
    write(tmp_path, {})
    (tmp_path / PACK).rename(tmp_path / name)
    status, output, _ = use(tmp_path, "check")
    assert status == 1
    assert f"{name}:1:1: warning: this file is not read; its name must end in .yaml" in output


def test_spaces_within_text_stay_as_written(wits, tmp_path):
    lines = ["Halte\u00a0! Note:\u00a0non,\u00a0merci", "ก\u200bข", "a,\u3000b"]
    written = [lines[0], lines[1], f'["{lines[2]}"]']
    rules = "".join(f"  r{i}:\n    concept: c{i}\n    lines: {w}\n" for i, w in enumerate(written))
    (tmp_path / PACK).write_text("format: 1\nrules:\n" + rules, encoding="utf-8")
    events = [{"id": 1, "name": f"c{i}", "interrupt": True} for i in range(3)]
    tick = {"entities": [{"id": 1}], "events": events}
    decisions = json.loads(run(wits, "run", tmp_path, stdin=json.dumps(tick)).stdout)
    assert [line["text"] for line in decisions["lines"]] == lines


POINT = "decimal with a point"

# The file, a slip in it, its line, and the cause that must be named there.
SLIPS = [
    (PACK, swap("2.5", "2,5"), 9, POINT),
    (PACK, swap("0.1", "0,1"), 11, POINT),
    (PACK, swap("3.5", "3,5"), 10, POINT),
    (PACK, swap("50.5", "50,5"), 8, POINT),
    (PACK, swap("50.5", "min(99, 50,5)"), 8, POINT),
    (PACK, lambda text: text + "constants:\n  reach: 1,5\n", 18, POINT),
    (PACK, swap("rope", "“rope”"), 10, "curly quotes"),
    (PACK, swap("rope", '"gear\\new\\rope.mdl"'), 10, "backslash"),
    (PACK, swap("rope", '"gear\\old.mdl"'), 10, "backslash"),
    (PACK, swap("rope", '"C:\\Users\\Public"'), 10, "backslash"),
    (PACK, swap("  ", "\t"), 4, "not tabs"),
    (PACK, swap("    weight", "  \tweight"), 9, "not tabs"),
    (PACK, lambda text: text.replace("rope", "l’arc").encode("cp1252"), 10, "as UTF-8"),
    (PACK, lambda text: text.encode("utf-16-le"), 1, "as UTF-8"),
    (SCRIPT, swap("1.5", "1,5"), 2, POINT),
    (SCRIPT, swap("<50.5", ">=1,<50,5"), 3, POINT),
    (SCRIPT, swap('"hello"', "‘hello’"), 10, "curly quote"),
    (SCRIPT, lambda text: curly(text).encode("cp1252"), 2, "as UTF-8"),
    (SCRIPT, lambda text: text.encode("utf-16-le"), 1, "as UTF-8"),
    (SCENARIO, swap("10.5", "10,5"), 5, POINT),
    (SCENARIO, swap("job: flee", "job: “flee”"), 7, "curly quotes"),
    (TICKS, swap("10.5", "10,5"), 2, POINT),
    (TICKS, swap("hello", "scenes\\hello"), 3, "backslash"),
    (TICKS, lambda text: text.replace("hello", "l’arc").encode("cp1252"), 3, "as UTF-8"),
    (TICKS, lambda text: text.encode("utf-16-le"), 1, "UTF-16 without"),
    (TICKS, lambda text: "[\n" + text, 4, "cut short"),
    (TICKS, lambda text: text + '{\n  "time": 4,\n', 4, "not the JSON"),
]


@pytest.mark.parametrize(("name", "slip", "line", "cause"), SLIPS)
def test_what_cannot_be_read_one_way_is_named_at_its_line(tmp_path, name, slip, line, cause):
    write(tmp_path, {name: slip(FILES[name])})
    command = {TICKS: "run", SCENARIO: "test"}.get(name, "check")
    _, output, errors = use(tmp_path, command, TICKS)
    place = f"line {line}" if name == TICKS else f"{name}:{line}"
    assert re.search(f"{place}:.*{cause}", output + errors)
