format: 1
name: gate
version: "1.2"
sheets: [fr.csv]
world: {alarm: bool}
facts:
  name: symbol
  ammo: number
  brave: bool
  bound: {type: bool, memory: true}
  enemy: entity
  route: entities
  home: position
arenas:
  yard:
    zones:
      woods: {spawn_points: [oak], entry_points: [wall]}
    entry_points:
      wall: {at: [0, 900, 0]}
behaviors:
  go_home: {when: world.alarm, priority: 2, job: move_to, targets: {around: home, radius: 1, points: 1}}
  attack:
    when: brave and ammo > 2
    priority: 1
    targets: enemy
    params: {weapon: épée, reach: 1.5, loud: true, from: [1, 2, 3]}
  patrol: {targets: "next(route, none)"}
brains:
  raider:
    states:
      enter: {entry: yard, done: fight}
      fight: {job: fight}
  porter:
    states:
      lift: {job: lift, done: carry, failed: rest}
      carry: {job: carry}
      rest: {job: rest}
rules:
  greet:
    concept: hello
    lines:
      - key: greet_1
        text: "Halt, {event.who.name}! It is {event.hour}, says {name}."
        audio: halt.ogg
        seconds: 30
        predelay: 0.25
        weapondelay: 2
        soundlevel: loud
        noscene: true
        fire: {target: bell, input: Ring, delay: 0.5}
  sworn:
    concept: oath
    when: bound
    lines: I swear.
archetypes:
  player: {}
  guard: {behaviors: [go_home, attack, patrol]}
  porter: {brain: porter}
  raider: {brain: raider}
