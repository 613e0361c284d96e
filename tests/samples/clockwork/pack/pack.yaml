# Holds every kind of state that a checkpoint has, and lets no draw decide.
format: 1
scripts: [talk.txt]
speech: {line_time: 2s}
world:
  alarm: bool
  bells: {type: number, memory: true}
facts:
  health: {range: [0, 100], default: 100}
  armed: bool
  mood: symbol
  friend: entity
  seen: entities
  note: {type: number, memory: true}
  told: {type: bool, memory: true}
  hunger: {range: [0, 100], per_second: 2}
behaviors:
  report:
    max_time: 3s
    params:
      alarm: {is: world.alarm}
      bells: {is: world.bells}
      bleeding: {is: "rate(health, 4s)"}
      calm: {is: "since(event('bang') and event.force > 1)"}
      friend: {is: friend}
      hunger: {is: hunger}
      lost: {is: group.lost}
      mood: {is: mood}
      seen: {is: count(seen)}
      told: {is: told}
  notice: {when: changed(mood), weight: 9}
  shout: {cooldown: 7s, weight: 2}
  sit: {targets: {archetype: chair}, claim: 1}
  stand: {weight: 0.1, min_time: 8s}
  march: {when: armed}
tactics:
  dash:
    triggers: armed
    modifiers: {salute: {after: true}}
  strafe:
    triggers: armed
    max_time: 9s
    modifiers: {fire: {when: health > 50}}
brains:
  ringer:
    states:
      wait:
        job: wait
        exits:
          - {when: armed, set: {note: 42, world.bells: world.bells + 1}, signal: bell, go: rung}
          - {when: event('bell'), go: heard}
      rung: {job: rung, exits: [{when: state_time > 3s, go: tell}]}
      heard: {job: heard, params: {from: {is: event.from}}}
      tell: {job: tell, params: {note: {is: note}}}
  idler:
    states:
      try: {job: try, exits: [{when: armed, go: stuck}]}
      stuck: {behaviors: sit, failed: gave_up}
      gave_up: {job: give_up}
  raider:
    states:
      enter: {entry: true, done: fight}
      fight: {job: fight}
arenas:
  yard:
    max_active: 3
    timeout: 8s
    zones: {woods: {spawn_points: oak, entry_points: wall}}
    entry_points: {wall: {at: [0, 0, 0], animation: vault}}
archetypes:
  chair: {}
  talker: {}
  reporter: {behaviors: [report, notice]}
  crier: {behaviors: [shout, march]}
  sitter: {behaviors: [sit, stand, march]}
  runner: {tactics: [dash]}
  gunner: {tactics: [strafe]}
  ringer: {brain: ringer}
  idler: {brain: idler}
  raider: {brain: raider}
rules:
  once: {concept: greet, matchonce: true, bonus: 1, lines: First and last.}
  again: {concept: greet, lines: Again.}
  count: {concept: count, sequential: true, lines: [One., Two., Three.]}
  sigh: {concept: sigh, lines: Sigh., respeakdelay: 6s}
  tell: {concept: tell, lines: Listen., remember: {told: true}, remember_for: 7s}
  ask: {concept: ask, lines: Ready?, then: {who: group, after: 1s, lines: Ready.}}
