"""`wits tune`."""

import json
import re

import pytest
from programs import ROOT, contents, program, run
from sample_play import play

MANIFEST = """\
format: 1
constants: {keen: 2}
facts: {near: bool, cornered: bool, never: bool}
behaviors:
  stand: {}
tactics:
  strafe: {when: not cornered, max_time: 1s}
  roll: {when: not cornered, max_time: 1s}
  flank: {when: near and not cornered, max_time: 1s}
  beg: {max_time: 1s}
  fly: {when: never}
  disarm: {rank: 3}
"""
SHEETS = """\
# The cast.
archetypes:
  thug:
    behaviors: [stand]
    tactics:
      strafe: 4   # Their favourite.
      roll: 2
      flank: 1.0  # Rare, as it is slow.
      beg: 1
      fly: 1
      disarm: 1
  soldier:
    extends: thug
  sergeant: {extends: soldier}
  ghost: {extends: thug}
"""


def write_pack(folder, sheets=SHEETS):
    folder.mkdir()
    (folder / "pack.yaml").write_text(MANIFEST)
    (folder / "cast.yaml").write_bytes(sheets if isinstance(sheets, bytes) else sheets.encode())
    return folder


def ticks_of(seconds, npcs):
    """Every NPC draws each second. Half may flank, and a tenth can only beg."""
    cast = [
        {
            "id": first + n,
            "archetype": archetype,
            "facts": {"near": n % 2 == 0, "cornered": n % 10 == 9},
        }
        for first, archetype in ((100, "thug"), (200, "soldier"))
        for n in range(npcs)
    ]
    return [{"entities": cast}] + [{"time": n} for n in range(1, seconds)]


TICKS = ticks_of(50, 20)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tune")
    play(TICKS, write_pack(folder / "pack"), "--record", folder / "match.witsrec")
    return folder / "match.witsrec"


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "pack")


def tune(recording, pack, *wants, flags=()):
    words = [word for want in wants for word in ("--want", want)]
    return run(program("wits"), "tune", recording, "--pack", pack, *words, *flags)


def tuned(recording, pack, *wants):
    result = tune(recording, pack, *wants, flags=["--write", "--json"])
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def shares_in_a_new_match(pack):
    file = pack.parent / "again.witsrec"
    play(TICKS, pack, "--record", file)
    rows = json.loads(run(program("wits"), "stats", file, "--json").stdout)["options"]
    return {f"{row['archetype']}.{row['option']}": row["share"] for row in rows}


@pytest.mark.parametrize(
    "wants",
    [
        {"thug.flank": 0.2},
        {"thug.flank": 0.45},
        {"soldier.strafe": 0.02},
        {"soldier.roll": 0},
        {"thug.flank": 0.3, "thug.strafe": 0.1, "soldier.flank": 0.1},
        {"thug.flank": 0.25, "thug.strafe": 0.25, "thug.roll": 0.25, "thug.beg": 0.25},
    ],
    ids=str,
)
def test_the_written_pack_gives_the_shares_that_were_wanted(recording, pack, wants):
    report = tuned(recording, pack, *(f"{name}={share:.0%}" for name, share in wants.items()))
    assert (set(report), set(report["weights"])) == ({"weights", "shares"}, set(wants))
    assert report["shares"] == pytest.approx(wants, abs=0.0101)
    shares = shares_in_a_new_match(pack)
    assert {name: shares.get(name, 0) for name in wants} == report["shares"]


def test_without_write_it_only_tells(recording, pack):
    before = contents(pack)
    result = tune(recording, pack, "Soldier.FLANK=0.2")
    assert (result.returncode, contents(pack)) == (0, before)
    assert re.search(r"soldier\.flank +1 -> [\d.]+ +[\d.]+% -> [\d.]+% +1000\n", result.stdout)
    assert "soldier.flank is inherited by sergeant." in result.stdout


def test_tuning_again_changes_nothing(recording, pack):
    first = tuned(recording, pack, "thug.flank=20%")
    before = contents(pack)
    assert (tuned(recording, pack, "thug.flank=20%"), contents(pack)) == (first, before)


def test_recordings_add_up(wits, recording, pack):
    result = run(wits, "tune", recording, recording, "--want", "thug.flank=20%", "--pack", pack)
    assert " 2000\n" in result.stdout


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n", 7).encode("utf-16"),
        lambda text: text.replace("The cast", "Mêlée").rstrip().encode("latin-1"),
    ],
)
def test_write_changes_only_the_number(recording, tmp_path, encode):
    pack = write_pack(tmp_path / "pack", encode(SHEETS))
    weight = tuned(recording, pack, "thug.flank=20%")["weights"]["thug.flank"]
    assert contents(pack) == {
        pack / "pack.yaml": MANIFEST.encode(),
        pack / "cast.yaml": encode(SHEETS.replace("flank: 1.0", f"flank: {weight:g}")),
    }


THUG = "archetypes:\n  thug: &thug\n    tactics: &sheet {strafe: &w 2, flank: 1, beg: 1}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{extends: thug}", "{extends: thug, tactics: {flank: W}}"),
        ("\n    extends: thug  # Base.", "\n    extends: thug  # Base.\n    tactics: {flank: W}"),
        ("{extends: thug, tactics: {beg: 2}}", "{extends: thug, tactics: {beg: 2, flank: W}}"),
        ("{tactics: {beg: keen + 1, flank: 0}}", "{tactics: {beg: keen + 1, flank: W}}"),
        ("{tactics: [roll, flank]}", "{tactics: {roll: 1, flank: W}}"),
        (
            "{extends: thug, tactics: [beg, flank]}",
            "{extends: thug, tactics: {beg: 1, flank: W, strafe: 0}}",
        ),
        (
            "\n    tactics:\n    - roll  # Low.\n    - flank",
            "\n    tactics:\n      roll: 1  # Low.\n      flank: W",
        ),
        ("{tactics: *sheet}", "{tactics: {<<: *sheet, flank: W}}"),
        ("{tactics: {roll: 1, flank: *w}}", "{tactics: {roll: 1, flank: W}}"),
        ("*thug", "{<<: *thug, tactics: {strafe: 2, flank: W, beg: 1}}"),
    ],
)
def test_a_weight_is_written_as_the_archetypes_own(recording, tmp_path, before, after):
    pack = write_pack(tmp_path / "pack", f"{THUG}  soldier: {before}\n")
    report = tuned(recording, pack, "soldier.flank=30%")
    after = after.replace("W", f"{report['weights']['soldier.flank']:g}")
    assert (pack / "cast.yaml").read_text() == f"{THUG}  soldier: {after}\n"


def test_a_sheet_that_others_share_by_an_anchor_is_left_alone(recording, tmp_path):
    pack = write_pack(tmp_path / "pack", THUG + "  soldier: {tactics: *sheet}\n")
    before = contents(pack)
    result = tune(recording, pack, "thug.flank=30%", flags=["--write"])
    assert (result.returncode, contents(pack)) == (1, before)
    assert "cannot change thug.flank alone in cast.yaml" in result.stderr


def test_a_linked_file_stays_a_link_and_a_read_only_one_is_refused(recording, pack):
    (pack / "cast.yaml").rename(pack / "cast.txt")
    (pack / "cast.yaml").symlink_to("cast.txt")
    tuned(recording, pack, "thug.flank=20%")
    assert (pack / "cast.yaml").is_symlink()
    assert (pack / "cast.txt").read_text() != SHEETS
    (pack / "cast.txt").chmod(0o444)
    result = tune(recording, pack, "thug.flank=30%", flags=["--write"])
    assert (result.returncode, result.stderr) == (
        1,
        "wits: cannot write cast.yaml: it is read-only\n",
    )


@pytest.mark.parametrize(
    ("want", "nearest", "reason"),
    [
        ("thug.flank=70%", 0.5, "it can start too seldom"),
        ("thug.beg=5%", 0.1, "too often the only tactic"),
        ("thug.fly=20%", 0, "at no weight does it start"),
        ("ghost.flank=20%", 0, "its archetype starts no tactic"),
    ],
)
def test_a_share_out_of_reach_gets_the_nearest_and_the_reason(
    recording, pack, want, nearest, reason
):
    before = contents(pack)
    result = tune(recording, pack, want, flags=["--write", "--json"])
    assert (result.returncode, contents(pack)) == (1, before)
    assert list(json.loads(result.stdout)["shares"].values()) == [nearest]
    assert f"the nearest is {nearest:.0%}" in result.stderr
    assert reason in result.stderr


def test_too_few_draws_are_the_reason_if_they_are(pack, tmp_path):
    play(ticks_of(3, 1), pack, "--record", tmp_path / "short")
    result = tune(tmp_path / "short", pack, "thug.flank=20%")
    assert (result.returncode, "only 3 draws" in result.stderr) == (1, True)


@pytest.mark.parametrize("weight", ["if(near, 2, 1)", "keen"])
def test_an_expression_is_refused_also_where_it_is_inherited(recording, tmp_path, weight):
    pack = write_pack(tmp_path / "pack", SHEETS.replace("1.0", weight))
    result = tune(recording, pack, "soldier.flank=30%")
    share = shares_in_a_new_match(pack)["soldier.flank"]
    assert result.returncode == 1
    assert (
        f"nearest is {100 * share:.3g}%: its weight is the expression '{weight}'" in result.stderr
    )


@pytest.mark.parametrize(
    ("wants", "status", "message"),
    [
        (["solder.flank=20%"], 1, "no archetype 'solder'; did you mean 'soldier'?"),
        (["thug.flnak=20%"], 1, "no tactic 'flnak'; did you mean 'flank'?"),
        (["thug.stand=20%"], 1, "'stand' is a behavior"),
        (["thug.disarm=20%"], 1, "'disarm' needs rank 3, and 'thug' has rank 1"),
        (["thug.roll=60%", "thug.beg=50%"], 1, "add up to 110%"),
        (["thug.roll=10%", "THUG.roll=20%"], 2, "twice"),
        (["thug.roll=20"], 2, "such as soldier.flank=20%"),
        (["thug.roll=101%"], 2, "such as soldier.flank=20%"),
        (["roll=20%"], 2, "such as soldier.flank=20%"),
        ([], 2, "--want is required"),
    ],
)
def test_a_wrong_want_is_refused_with_the_cause(recording, pack, wants, status, message):
    result = tune(recording, pack, *wants)
    assert (result.returncode, result.stdout, message in result.stderr) == (status, "", True)


def test_a_file_that_is_no_recording_is_named(pack):
    result = tune(pack / "cast.yaml", pack, "thug.roll=20%")
    assert result.returncode == 1
    assert "cast.yaml: this is not a Wits recording" in result.stderr


def test_a_recording_of_format_1_is_tuned():
    sample = ROOT / "tests/samples/format1"
    result = tune(sample / "match.witsrec", sample / "pack", "thug.strafe=0%", flags=["--json"])
    assert (result.returncode, json.loads(result.stdout)["weights"]) == (0, {"thug.strafe": 0})
