format: 1
name: checks
sheets: [lines.csv]
world: {alarm: bool, nights: {type: number, memory: true}}
facts:
  health: {default: 100}
  armed: bool
  mood: symbol
  foe: entity
  route: entities
  home: position
  wounds: {type: number, memory: true}
  chores: {type: number, memory: true}
behaviors:
  sweep:
    params: {before: {is: chores}}
    done: {set: {chores: chores + 1}}
    failed: {set: {chores: chores + 100}}
  flee: {priority: 1, when: health < 20, targets: home}
  fight: {priority: 2, when: armed and mood == 'angry', targets: foe, params: {range: {is: foe.distance}}}
  patrol: {priority: 3, targets: "next(route, self)"}
  hide: {priority: 4, when: world.alarm, params: {spot: {is: position(self)}}}
  follow: {targets: group}
archetypes:
  prop: {}
  guard: {behaviors: [sweep, flee, fight, patrol, hide]}
  friend: {behaviors: [follow]}
arenas:
  yard:
    zones: {street: {spawn_points: [van], entry_points: [gate]}}
    entry_points: {gate: {at: [0, 0, 0], animation: climb}}
rules:
  muse: {concept: muse, when: "wounds == 2 and world.nights == 3", lines: [Again.]}
