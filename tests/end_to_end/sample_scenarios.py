"""A pack for the tests of `wits test`, and a short way to write scenarios for it."""

from programs import program, run

PACK = """\
format: 1
speech: {line_time: 1s}
world: {alarm: bool}
facts:
  health: {range: [0, 100], default: 100}
  enemy: entity
  friends: entities
  weapon: {values: [club, '9']}
  hurt: {is: health < 50}
  warned: {type: bool, memory: true}
behaviors:
  attack: {targets: enemy, params: {speed: 0.1, at: {is: enemy}}, cooldown: 1s}
  flee: {job: run, when: hurt, weight: 2}
  greet: {targets: friends, weight: 0.5}
  patrol: {weight: 0.1}
tactics:
  duck: {modifiers: {peek: {}}}
  jump: {}
brains:
  sleeper:
    states:
      asleep: {exits: [{when: state_time >= 0.3 or world.alarm, go: awake}]}
      awake: {job: stand, failed: fallen}
      fallen: {job: lie}
archetypes:
  player: {}
  guard: {behaviors: [attack, flee, greet, patrol]}
  acrobat: {tactics: {duck: 3, jump: 1}}
  cat: {brain: sleeper}
rules:
  spotted: {concept: spot, lines: [Halt!, Who goes there?]}
  again: {concept: spot, when: warned, lines: [You again!]}
  blamed: {concept: hit, when: event.by.hurt, lines: [Serves you right.]}
"""
CAST = "entities: {guard: {archetype: guard}, thief: {archetype: player}}"
SPOT = "events: {who: guard, name: spot}"


def expect(keys):
    return f"expect: {{who: guard, {keys}}}"


def facts(keys):
    return f"entities: {{guard: {{facts: {{{keys}}}}}}}"


def play_in(folder, *steps, settings="", flags=(), save=str.encode):
    """Runs `wits test` on one scenario. Each step is the inside of a `{}`, from line 4 on."""
    text = "scenarios:\n  a case:\n    steps:\n"
    text += "".join(f"    - {{{step}}}\n" for step in steps) + f"    {settings}\n"
    (folder / "tests").mkdir(exist_ok=True)
    (folder / "pack.yaml").write_text(PACK)
    (folder / "tests/case.yaml").write_bytes(save(text))
    return run(program("wits"), "test", ".", *flags, cwd=folder)
