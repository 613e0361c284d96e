# A night at the museum. Guards hunt a thief with only what they see, hear and are told.
format: 1
name: heist
version: 1

# Distances are in metres.
constants:
  radio_range: 18
  bell_range: 70
  search_range: 15
  on_staff: true   # Knows where the alarm panels are.

world:
  hard: bool                                  # The difficulty, which the game sends.
  patience: {is: "if(world.hard, 30s, 20s)"}  # How long a trail is followed.

archetypes:
  thief: {}
  post: {}    # A stop on a guard's route.
  panel: {}   # Rings the alarm bell.
  director: {brain: director}
  guard:
    brain: guard
    every: if(player.distance > 20, 1s, 200ms)
  officer:    # Comes with a wave, and has no route.
    extends: guard
    constants: {on_staff: false}
    states:
      start: {entry: street, done: calm}
      calm:
        behaviors: [comb, check_noise]
        job: leave
        target: way_out
        exits: [{when: on_trail, go: hunt}]
