# A guard who patrols, and chases whomever it sees.
format: 1
name: guard_post

# What the game sends about each entity. All have alive, x, y and z too.
facts:
  health: {type: number, range: [0, 100], default: 100}
  enemy: entity                 # Whom it can see.

# Every tick each behavior gets a score, and the best becomes the NPC's order.
behaviors:
  patrol: {weight: 0.1}
  chase:
    targets: enemy
    when: health > 20
    say: spotted
    considerations:             # The nearer, the keener.
      - {input: target.distance, range: [0, 2000], curve: inverse_linear}

# Of the rules for a concept, the one that meets the most conditions speaks.
rules:
  challenge:
    concept: spotted
    lines: ["Halt!", "Who goes there?"]

archetypes:
  player: {}
  guard:
    behaviors: [patrol, chase]
