"""A pack that is hard to lay out, and a walk through the studio's screens with it."""

from collections.abc import Iterator
from pathlib import Path

from selenium.webdriver import Keys

FACT = "seconds_since_the_last_time_that_anyone_was_seen"
BEHAVIOR = "withdraw_to_the_nearest_checkpoint_and_call_for_help"
CAPTAIN = "北門を守る衛兵隊の隊長で夜勤の責任者"
CONCEPT = "TLK_SOMEONE_HAS_BEEN_SEEN_NEAR_THE_NORTHERN_GATE"
SHEET = "dialogue/第一章/北門の衛兵たちが夜に話す台詞の一覧_final_revised.csv"
STATES = [f"持ち場{n}へ戻って周囲を警戒する" for n in range(5)]
STATES += [f"search_the_outbuildings_one_by_one_{n}" for n in range(5)]
TACTICS = [f"advance_along_the_wall_while_staying_low_{n}" for n in range(12)]
TACTICS += [f"物陰から様子をうかがう{n}" for n in range(12)]
GUARDS = [f"heavily_armoured_guard_of_the_gate_{n}" for n in range(21)]

PACK = f"""\
format: 1
name: 北門の夜警 The night watch at the northern gate, second edition
sheets: [{SHEET}]
world: {{the_bell_in_the_tower_has_been_rung_tonight: bool}}
facts:
  {FACT}: {{range: [0, 0.001], default: 0.0004}}
  gold: {{range: [1000000, 1000010], default: 1000004}}
  enemy: entity
  home: position
relations:
  how_much_it_trusts_the_other_after_all_that_happened: {{range: [-1, 1], forget: 20s}}
behaviors:
  {BEHAVIOR}:
    targets: enemy
    priority: 1
    when: {FACT} > 0.0001
    considerations:
      - {{input: {FACT}, range: [0, 0.001]}}
      - {{input: gold, range: [1000000, 1000010], curve: inverse_linear}}
  仲間を呼びに詰所まで走って戻る: {{weight: 0.1, when: {FACT} > 0.0009}}
tactics: {{{", ".join(f"{name}: {{}}" for name in TACTICS)}}}
brains:
  the_brain_of_those_who_watch_the_gate_at_night:
    exits: [{{when: world.the_bell_in_the_tower_has_been_rung_tonight, go: choose}}]
    states:
      fight:
        behaviors: [{BEHAVIOR}, 仲間を呼びに詰所まで走って戻る]
        tactics: sheet
        job: wait_for_something_to_happen_at_the_gate
        exits: [{{when: {FACT} > 0.0008, go: choose}}]
      choose:
        decide: [{"".join(f"{{when: chance(0.1), go: {name}}}, " for name in STATES)}{{go: fight}}]
{"".join(f"      {name}: {{job: stand, done: fight}}{chr(10)}" for name in STATES)}\
archetypes:
  {CAPTAIN}:
    brain: the_brain_of_those_who_watch_the_gate_at_night
    tactics: [{", ".join(TACTICS)}]
{"".join(f"  {name}: {{extends: {CAPTAIN}}}{chr(10)}" for name in GUARDS)}\
  a_traveller_who_comes_to_the_gate_after_dark: {{}}
rules:
  greet_a_traveller_who_comes_to_the_gate_after_dark:
    concept: {CONCEPT}
    when: {FACT} > 0.5
    lines: Halt! Who goes there at this hour, and what business have you in the town?
"""

LINES = f"""\
concept,key,text,note,text:ja
{CONCEPT},gate.night.first_challenge_to_a_stranger,Stop right there and show me both of your \
hands!,Shouted from the top of the wall; he has not slept,\
そこで止まれ！両手をこちらに見えるように上げてゆっくり進め！
{CONCEPT},北門.夜.見知らぬ者への二度目の呼びかけ,こんな夜更けに何の用だ。名を名乗れ。,眠そうに,
"""


def write_long_names(folder: Path) -> Path:
    (folder / SHEET).parent.mkdir(parents=True)
    (folder / SHEET).write_text(LINES)
    (folder / "pack.yaml").write_text(PACK)
    return folder


def tour(page) -> Iterator[str]:
    """Names each screen and dialog once it is shown."""
    page.click("Sandbox")
    page.fill("Seconds that pass", "1")
    page.fill("Then raise", CONCEPT)
    page.shows("Asked")
    page.click("Why not 仲間を呼びに詰所まで走って戻る?")
    page.shows("because")
    yield "sandbox"
    page.click("Save as a scenario")
    page.shows("steps:")
    yield "scenario"
    page.click("Cancel", "Curves")
    page.shows("gives")
    yield "curves"
    page.click(f"Adjust {FACT}")
    page.shows("steadily")
    yield "adjust"
    page.click("Cancel", "Add a consideration")
    page.fill("What should it pay attention to?", FACT)
    yield "wizard"
    page.click("Cancel", "Browse the presets")
    page.shows("steadily")
    yield "presets"
    page.click("Rules", "Test this rule")
    page.shows("Asked")
    yield "rules"
    page.click("Lines")
    page.choose("Language", "ja")
    page.shows("untranslated")
    yield "lines"
    page.click("Characters")
    page.shows(GUARDS[-1])
    yield "sheets"
    page.click("Relations")
    yield "relations"
    page.click(CAPTAIN)
    page.shows("has the brain")
    yield "brain"
    page.click("Files", SHEET)
    page.find(SHEET, ".cm-content").send_keys(Keys.CONTROL, Keys.END)
    page.press("x")
    page.shows(SHEET, ".problems")
    yield "files"
    page.click("Discard changes")
    page.fill("Search all files", "gate")
    page.shows("pack.yaml", ".matches")
    yield "search"
    page.fill("Search all files", Keys.BACKSPACE)
    page.click("Rename")
    yield "rename"
    page.click("Cancel", "Curves", BEHAVIOR, f"Remove {FACT}")
    page.shows("This goes out of")
    yield "remove"
    page.click("Cancel")
