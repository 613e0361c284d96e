"""What `wits serve --edit` does to a pack's files."""

import re

import pytest
from programs import contents
from studio import DUEL, GUARDS, HELLO, ask, attempt, write_pack
from wire import Stream


def edited(server, old, new, path="pack.yaml"):
    draft = ask(server, "file", path=path)
    assert old in draft["text"]
    return draft | {"text": draft["text"].replace(old, new)}


def test_a_save_is_in_the_very_next_tick(serve, tmp_path):
    manifest = write_pack(tmp_path)
    manifest.chmod(0o640)
    server = serve(tmp_path, "--edit")
    with Stream(server.address, HELLO) as game:
        assert game.decide(DUEL)["orders"][0]["job"] == "attack"
        ask(server, "save", drafts=[edited(server, "weight: 0.1", "weight: 5")])
        assert game.decide({})["orders"][0]["job"] == "patrol"
    assert contents(tmp_path) == {manifest: GUARDS.replace("weight: 0.1", "weight: 5").encode()}
    assert manifest.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("encoding", "mark", "ends"),
    [
        ("utf-8", "", ["\r\n"]),
        ("utf-8", "\ufeff", ["\n"]),
        ("utf-8", "", ["\r\n", "\r\n", "\n"]),
        ("utf-16-le", "\ufeff", ["\r\n"]),
        ("utf-16-be", "\ufeff", ["\n"]),
        ("latin-1", "", ["\r\n"]),
    ],
    ids=repr,
)
def test_a_save_keeps_the_encoding_and_the_line_ends(serve, tmp_path, encoding, mark, ends):
    lines = GUARDS.replace("north gate", "café gate").splitlines()
    text = mark + "".join(line + ends[index % len(ends)] for index, line in enumerate(lines))
    manifest = write_pack(tmp_path, text.encode(encoding))
    server = serve(tmp_path, "--edit")
    ask(server, "save", drafts=[edited(server, "# The guards of the café", "# Déjà\n# vu")])
    expected = text.replace("# The guards of the café", f"# Déjà{ends[0]}# vu")
    assert manifest.read_bytes() == expected.encode(encoding)


def test_a_character_that_the_encoding_lacks_is_refused(serve, tmp_path):
    write_pack(tmp_path, GUARDS.replace("north", "café").encode("latin-1"))
    server = serve(tmp_path, "--edit")
    status, message = attempt(server, "save", drafts=[edited(server, "café", "ворота")])
    assert (status, "ISO-8859-1" in message) == (400, True)


def test_a_script_is_edited_in_the_encoding_that_the_pack_names(serve, tmp_path):
    write_pack(tmp_path, "format: 1\nscripts: [talk.txt]\nspeech: {encoding: windows-1251}\n")
    script = tmp_path / "talk.txt"
    script.write_bytes("// Стой\r\n".encode("cp1251"))
    server = serve(tmp_path, "--edit")
    ask(server, "save", drafts=[edited(server, "Стой", "Привет", "talk.txt")])
    assert script.read_bytes() == "// Привет\r\n".encode("cp1251")
    script.write_bytes(b"// Hi \x98\n")  # No character of that encoding.
    assert attempt(server, "save", drafts=[edited(server, "Hi", "Ho", "talk.txt")])[0] == 409
    assert script.read_bytes() == b"// Hi \x98\n"


def test_a_check_warns_of_what_cannot_happen_and_of_scenarios_left_behind(serve, tmp_path):
    write_pack(tmp_path)
    server = serve(tmp_path, "--edit")
    step = "{entities: {a: {archetype: guard}}, expect: [{who: a, option: patrol}]}"
    scenario = {"path": "tests/a.yaml", "text": f"scenarios: {{walks: {{steps: [{step}]}}}}"}
    misspelt = scenario | {"text": scenario["text"].replace("patrol", "petrol")}
    assert "did you mean 'patrol'" in attempt(server, "save", drafts=[misspelt])[1]
    ask(server, "save", drafts=[scenario])

    def places(*change):
        found = ask(server, "check", drafts=[edited(server, *change)])["diagnostics"]
        return {(each["file"], each["line"], each["level"]) for each in found}

    before = places("north", "south")
    assert places("health < 20", "health > 200") - before == {("pack.yaml", 17, "warning")}
    assert places("patrol", "stroll") - before == {("tests/a.yaml", 1, "warning")}


def test_files_that_depend_on_each_other_are_saved_together_or_not_at_all(serve, tmp_path):
    write_pack(tmp_path)
    other = tmp_path / "more.yaml"
    other.write_text("facts: {weak: {is: health < 9}}\n")
    server = serve(tmp_path, "--edit")
    drafts = [edited(server, "health", "life", path) for path in ("pack.yaml", "more.yaml")]
    before = contents(tmp_path)
    status, message = attempt(server, "save", drafts=drafts[:1])
    assert (status, "more.yaml:1" in message, contents(tmp_path)) == (400, True, before)

    other.write_text("facts: {weak: {is: health < 8}}\n")
    before = contents(tmp_path)
    status, message = attempt(server, "save", drafts=drafts)
    assert (status, "changed on disk" in message, contents(tmp_path)) == (409, True, before)

    ask(server, "save", drafts=[drafts[0], edited(server, "health", "life", "more.yaml")])
    assert other.read_text() == "facts: {weak: {is: life < 8}}\n"


def test_a_file_that_exists_is_gone_or_is_read_only_is_not_replaced(serve, tmp_path):
    manifest = write_pack(tmp_path)
    (tmp_path / "more.yaml").write_text("# More.\n")
    server = serve(tmp_path, "--edit")
    gone = edited(server, "More", "Less", "more.yaml")
    assert "already exists" in attempt(server, "save", drafts=[gone | {"version": ""}])[1]
    (tmp_path / "more.yaml").unlink()
    assert attempt(server, "save", drafts=[gone])[0] == 409
    manifest.chmod(0o444)
    assert "read-only" in attempt(server, "save", drafts=[edited(server, "north", "south")])[1]
    assert contents(tmp_path) == {manifest: GUARDS.encode()}


def test_nothing_outside_the_pack_is_read_or_written(serve, tmp_path):
    pack = write_pack(tmp_path / "pack").parent
    secret = tmp_path / "outside/secret.yaml"
    write_pack(secret.parent).rename(secret)
    (pack / "notes.txt").write_text("Private.")
    (pack / "tests").mkdir()
    (pack / "tests/file.yaml").symlink_to(secret)
    (pack / "tests/folder").symlink_to(secret.parent)
    (pack / "tests/dangling.yaml").symlink_to(tmp_path / "made.yaml")
    (pack / "tests/nowhere").symlink_to(tmp_path / "made")
    server = serve(pack, "--edit")
    before = contents(tmp_path), sorted(tmp_path.rglob("*"))
    assert ask(server, "files")["paths"] == ["pack.yaml"]
    paths = "../outside/secret.yaml ../new.yaml tests/../../new.yaml notes.txt .git/x.yaml run.sh"
    links = "file.yaml folder/secret.yaml folder/new.yaml dangling.yaml nowhere/new.yaml"
    for path in [
        *paths.split(),
        *(f"tests/{x}" for x in links.split()),
        str(secret),
        "a\0.yaml",
        "",
    ]:
        assert attempt(server, "file", path=path)[0] == 403, path
        assert attempt(server, "save", drafts=[{"path": path, "text": ""}])[0] == 403, path
    assert (contents(tmp_path), sorted(tmp_path.rglob("*"))) == before


def test_a_file_is_not_moved_out_of_the_pack_or_from_under_what_needs_it(serve, tmp_path):
    manifest = write_pack(tmp_path / "pack", GUARDS + "scripts: [talk.txt]\n")
    (manifest.parent / "talk.txt").write_text('#include "more.txt"\n')
    (manifest.parent / "more.txt").write_text("// More.\n")
    server, before = serve(manifest.parent, "--edit"), contents(tmp_path)

    def refusal(route, path, **request):
        status, text = attempt(server, route, **ask(server, "file", path=path) | request)
        assert 400 <= status < 500
        return text

    assert "stays inside" in refusal("rename", "talk.txt", to="../talk.txt")
    assert "another kind" in refusal("rename", "talk.txt", to="talk.csv")
    assert "needs a new name" in refusal("rename", "talk.txt")
    assert "changed on disk" in refusal("delete", "talk.txt", version="old")
    assert "talk.txt:1" in refusal("delete", "more.txt")
    assert "nothing was changed" in refusal("delete", "pack.yaml")
    server = serve(manifest.parent)
    assert "--edit" in refusal("delete", "talk.txt")
    assert contents(tmp_path) == before


def test_a_link_inside_the_pack_stays_a_link(serve, tmp_path):
    real = write_pack(tmp_path / ".shared")
    (tmp_path / "pack.yaml").symlink_to(real)
    server = serve(tmp_path, "--edit")
    ask(server, "save", drafts=[edited(server, "north", "south")])
    assert ((tmp_path / "pack.yaml").is_symlink(), "south" in real.read_text()) == (True, True)


def test_a_lone_script_can_be_edited_but_not_its_neighbours(serve, tmp_path):
    script = tmp_path / "talk.txt"
    script.write_text(
        'criterion Hi concept TLK_HI required\nresponse Hi\n{\n print "Hello"\n}\n'
        "rule Greet\n{\n criteria Hi\n response Hi\n}\n"
    )
    (tmp_path / "other.yaml").write_text("private: true\n")
    server = serve(script, "--edit")
    assert ask(server, "files")["paths"] == ["talk.txt"]
    assert attempt(server, "file", path="other.yaml")[0] == 403
    ask(server, "save", drafts=[edited(server, "Hello", "Howdy", "talk.txt")])
    said = ask(server, "sandbox", situation={"entities": [{}], "concept": "TLK_HI"})
    assert said["explanation"]["lines"][0]["text"] == "Howdy"


HEAD = "format: 1\nconstants: {far: 9}\nfacts: {a: number, b: number}\nbehaviors:\n"
NEW = "{input: b, range: [0, 5], curve: bell}"
BELL = {"low": 0, "high": 5, "curve": {"type": "normal"}}

# In each, «…» is what must be added, ‹…› what must go, and nothing else may change.
ADDITIONS = [
    "  go:\n    considerations:\n      - a  # Why.«\n      - NEW»\n\n  # Next.\n  stop: {}\n",
    "  go:\n    considerations:\n    - input: a\n      # How.\n      curve: sine"
    "«\n    - NEW»\n    weight: 2",
    "  go:\n    considerations: [a«, NEW»]  # [sic]\n",
    "  go:\n    considerations: [\n      a, # it's ]«\n      NEW,»\n    ]\n",
    "  go:\n    considerations: [\n      a«,»  # Why.\n      # More.«\n      NEW»\n    ]\n",
    "  go:\n    considerations:\n      - input: a\n        # Why.«\n      - NEW»\n    # End.\n",
    "  go:\n    considerations:«\n      -» {input: a}  # Why.«\n      - NEW»\n    weight: 2\n",
    "  go:\n    considerations:«\n      -» min(a, b)«\n      - NEW»\n",
    "  go:\n    considerations:\n      # Why.\n      «- »input: a\n"
    "      «  »curve: sine«\n      - NEW»\n",
    "  go: {considerations: «[»{input: a}«, NEW]», weight: 2}\n",
    "  go: {considerations: «[»a«, NEW]»}\n",
    "  go: {considerations:« [NEW]» }\n",
    "  go:‹ ~›  # Soon.«\n    considerations:\n      - NEW»\n  stop: ~\n",
    "  go:\n    considerations:‹ null›«\n      - NEW»\n",
    "  {go: ‹~›«{considerations: [NEW]}», stop: ~}\n",
    "  go:\n    considerations: [«NEW»]\n",
    "  go:\n    considerations:  # None.«\n      - NEW»\n    weight: 2\n",
    "  go:\n      when: >\n        a >\n        1«\n      considerations:\n        - NEW»\n",
    '  go: {params: {é: \'}\', f: "\\"}"}«, considerations: [NEW]» }\n',
    "  go: {«considerations: [NEW]»}\n",
    "  go:«\n    considerations:\n      - NEW»\n  stop:\n",
    "  'GO':\n    'weight': 2«\n    considerations:\n      - NEW»\n",
    "  stop: &base {weight: 2}\n  go:\n    <<: *base«\n    considerations:\n      - NEW»\n",
    "  {stop: {}, go: {weight: 2«, considerations: [NEW]»}}\n",
]

# The first consideration of `go` before and after it is given BELL.
CHANGES = [
    ("{input: b}  # Why.", f"{NEW}  # Why."),
    ("b", NEW),
    ("input: b\n      curve: sine", "input: b\n      curve: bell\n      range: [0, 5]"),
    ("- >\n        b", f"- {NEW}"),
    ("- b  # Why.", f"- {NEW}  # Why."),
    ("- 'b'", f"- {NEW}"),
    ("- {input: b}", f"- {NEW}"),
    (
        "- {curve: {slope: 2}, input: b, range: [0, far]}",
        "- {curve: {slope: 1, type: normal}, input: b, range: [0, 5]}",
    ),
    ("- {input: b, range: [0.0, 5], curve: 'sine'}", "- {input: b, range: [0.0, 5], curve: bell}"),
    ("- input: b  # Why.", "- input: b  # Why.\n        range: [0, 5]\n        curve: bell"),
    (
        "- input: b\n        range:\n          - 1\n          - 5\n"
        "        curve:\n          # How.\n          slope: 2",
        "- input: b\n        range:\n          - 0\n          - 5\n"
        "        curve:\n          # How.\n          slope: 1\n          type: normal",
    ),
]


@pytest.fixture
def rewrite(serve, tmp_path):
    """Serves a pack with `behaviors`, and makes an edit. Gives its status and the new text."""
    manifest = write_pack(tmp_path, HEAD)
    server = serve(tmp_path, "--edit")

    def edit(behaviors, index=None, bend=None, **request):
        draft = ask(server, "file", path="pack.yaml") | {"text": HEAD + behaviors}
        ask(server, "save", drafts=[draft])
        request = {"behavior": "go", "input": "b", "shape": BELL, "save": True} | request
        if index is not None:
            [go] = [each for each in ask(server, "pack")["behaviors"] if each["name"] == "go"]
            old = go["considerations"][index]
            request |= {"input": old["input"], "seen": {"index": index, "shape": old}}
            if bend:
                request["shape"] = old | {"curve": old["curve"] | bend}
        status, message = attempt(server, "consideration", **request)
        return message if status != 200 else "saved", manifest.read_text().removeprefix(HEAD)

    return edit


def before_and_after(layout):
    before, after = re.sub("(?s)«.*?»|[‹›]", "", layout), re.sub("(?s)‹.*?›|[«»]", "", layout)
    return before, after.replace("NEW", NEW)


def test_a_new_consideration_fits_into_any_layout(rewrite):
    for before, after in map(before_and_after, ADDITIONS):
        assert rewrite(before) == ("saved", after)


# What is left of the first consideration's behavior once that is removed.
REMOVALS = [
    "  go:\n    considerations:\n      # Why.‹\n      - a  # Its own.›\n      # Next.\n      - b\n",
    "  go:\n    considerations:‹\n    - input: a\n      curve: sine›\n    weight: 2\n",
    "  go:\n    considerations:‹ {input: a}›\n    weight: 2\n",
    "  go: {considerations: [‹a, ›b]}  # Why.\n",
    "  go: {considerations: «[]»‹a›, weight: 2}\n",
    "  go:\n    considerations: [\n‹      a,  # Its own.\n›      b  # Why.\n    ]\n",
]


def test_a_consideration_is_removed_from_any_layout(rewrite):
    for before, after in map(before_and_after, REMOVALS):
        assert rewrite(before, index=0, remove=True) == ("saved", after)
    shared = "  go: {considerations: &both [a, b]}\n  stop: {considerations: *both}\n"
    message, text = rewrite(shared, index=0, remove=True)
    assert ("shares an anchor" in message, text) == (True, shared)


def test_a_new_curve_replaces_only_what_differs(rewrite):
    for before, after in CHANGES:
        layout = "  go:\n    considerations:\n      {}\n" + "      - a\n" * before.startswith("-")
        assert rewrite(layout.format(before), index=0) == ("saved", layout.format(after))


# A curve, with «old»«new» where it must differ once it is bent so.
BENDS = [
    ("{type: polynomial, exponent: far, slope: «1»«2»}", {"slope": 2}),
    ("{type: polynomial, exponent: «far»«3», slope: 1.0}", {"exponent": 3}),
    ("{type: runtime, slope: -1«»«, xshift: 0.5»}", {"xshift": 0.5}),
    ("{type: «polynomial»«linear», exponent: far}", {"type": "linear"}),
    ("{type: «cooldown»«logistic, exponent: 6»}", {"type": "logistic"}),
    (
        "{  # How.\n          type: polynomial,  # A bowl.\n          # Deep.\n"
        "          exponent: far,\n          yshift: «0.1»«0.2»  # Never nothing.\n        }",
        {"yshift": 0.2},
    ),
    ("\n          type: cooldown\n          exponent: far\n          slope: «1»«2»", {"slope": 2}),
]


def test_bending_a_curve_keeps_its_other_values_and_comments(rewrite):
    for curve, bend in BENDS:
        layout = f"  go:\n    considerations:\n      - input: b\n        curve: {curve}\n"
        before, after = (re.sub("«(.*?)»«(.*?)»", side, layout) for side in (r"\1", r"\2"))
        assert rewrite(before, index=0, bend=bend) == ("saved", after)


def test_an_adjustment_finds_a_consideration_that_moved_but_not_one_that_changed(rewrite):
    layout = "  go: {{considerations: [a, {}]}}\n"
    seen = {"index": 0, "shape": {}}
    assert rewrite(layout.format("b"), seen=seen) == ("saved", layout.format(NEW))
    changed = layout.format("{input: b, range: [0, 2]}")
    message, text = rewrite(changed, seen=seen)
    assert ("has just changed" in message, text) == (True, changed)


def test_an_adjustment_never_reaches_another_value_through_an_alias(rewrite):
    shared = "  go: {considerations: [{input: b, range: [0, &top 9]}], weight: *top}\n"
    message, text = rewrite(shared, index=0)
    assert ("shares an anchor" in message, text) == (True, shared)


def test_an_edit_of_a_curve_reports_only_the_warnings_that_it_adds(serve, tmp_path):
    twin = "  hello_too: {concept: TLK_HELLO, when: health > 500, lines: Never.}\n"
    server = serve(write_pack(tmp_path, GUARDS + twin).parent, "--edit")
    assert ask(server, "check")["diagnostics"] != []

    def warnings(low, high):
        edit = {"behavior": "attack", "input": "health", "shape": {"low": low, "high": high}}
        return ask(server, "consideration", **edit)["warnings"]

    assert warnings(0, 100) == []
    [added] = warnings(200, 300)
    assert (added["line"], "can never win" in added["message"]) == (15, True)


def test_a_range_that_cuts_off_where_a_fact_starts_is_warned_of(serve, tmp_path):
    text = GUARDS.replace("[0, 100]", "[0, 9999]").replace(
        "player: {}", "ogre: {set: {health: 250}}"
    )
    server = serve(write_pack(tmp_path, text).parent, "--edit")

    def warnings(of, **curve):
        edit = {"input": of, "shape": {"low": 200, "high": 300, "curve": curve}}
        return ask(server, "consideration", behavior="attack", **edit)["warnings"]

    [added] = warnings("health")
    assert (added["line"], "it starts at 100," in added["message"]) == (15, True)
    assert warnings("health", slope=-1, yshift=1) == []
    assert warnings("target.health") == []


TALK = """\
criterion Hi concept TLK_HI required
criterion Low stock 0
criterion Loud worldsiren 1
criterion Met met 1
criterion FromTheGame shotloc leg
response Hi print "Hi"
rule Greet
{
  criteria Hi Low Loud Met FromTheGame
  response Hi
  applycontext "mood:1,met:1"
}
"""
TALKERS = """\
format: 1
scripts: [talk.txt]
world: {siren: bool}
facts: {stock: number, mood: {type: number, memory: true}}
archetypes: {clerk: {}}
"""
SHOP = """\
scenarios:
  shop:
    steps:
      - world: {siren: true}
        entities: {a: {archetype: clerk, facts: {stock: 0}}}
        expect: [{who: a, silent: true}]
"""


@pytest.mark.parametrize(
    ("path", "name", "places"),
    [
        ("pack.yaml", "stock", {("talk.txt", 2), ("tests/shop.yaml", 5)}),
        ("pack.yaml", "siren", {("talk.txt", 3), ("tests/shop.yaml", 4)}),
        ("pack.yaml", "mood", {("talk.txt", 11)}),
        ("talk.txt", "met:", {("talk.txt", 4)}),
    ],
)
def test_what_still_uses_a_removed_name_is_warned_of_until_it_is_mended(
    serve, tmp_path, path, name, places
):
    write_pack(tmp_path, TALKERS)
    (tmp_path / "talk.txt").write_text(TALK)
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/shop.yaml").write_text(SHOP)
    server = serve(tmp_path, "--edit")

    def left_behind(*drafts):
        found = ask(server, "check", drafts=drafts)["diagnostics"]
        return {(each["file"], each["line"]) for each in found if " still " in each["message"]}

    assert left_behind() == set()
    renamed = edited(server, name, f"other_{name}", path)
    assert left_behind(renamed) == places
    ask(server, "save", drafts=[renamed])
    assert left_behind() == places
    assert left_behind(edited(server, f"other_{name}", name, path)) == set()


def test_an_expression_with_commas_and_quotes_is_written_whole(rewrite):
    message, text = rewrite("  go: {}\n", input="if(zone == 'a: #b', min(a, b), 0)")
    assert (message, "\"if(zone == 'a: #b', min(a, b), 0)\"" in text) == ("saved", True)


def test_an_edit_that_would_reach_another_behavior_or_not_load_is_refused(rewrite):
    for shared in (
        "  stop: {considerations: &both [a]}\n  go: {considerations: *both}\n",
        "  go: &both\n    considerations:\n      - a\n  stop: *both\n",
    ):
        for request in ({}, {"index": 0}):
            message, text = rewrite(shared, **request)
            assert ("shares an anchor" in message, text) == (True, shared)
    message, text = rewrite("  go: {}\n", input="c")
    assert ("unknown" in message, text) == (True, "  go: {}\n")
