# The director paces the night. Once the bell has rung, it sends a wave of officers into each lull.
facts:
  watch: {search: {archetype: [guard, officer], within: bell_range}}
brains:
  director:
    states:
      asleep:
        exits: [{when: event('bell'), go: hunt_is_on}]
      hunt_is_on:
        exits:
          - when: count(watch, other.on_trail) == 0
            go: lull
            set: {sent_to: "best(watch, -other.trail_age).last_seen"}
      lull:
        exits:
          - {when: "count(watch, other.on_trail) > 0", go: hunt_is_on}
          - when: state_time > if(world.hard, 3s, 10s) and active(street) == 0
            go: lull
            say: sending_wave
            spawn:
              arena: street
              archetype: officer
              count: if(world.hard, 4, 2)
              set: {sent_to: sent_to}

arenas:
  street:
    zones:
      kerb: {spawn_points: [van_1, van_2, van_3, van_4], entry_points: [left_door, right_door]}
    entry_points:
      left_door: {at: [30, -1, 0], within: 1, animation: push_door}
      right_door: {at: [34, -1, 0], within: 1, animation: push_door}

behaviors:
  # Officers fan out round the end of the old trail, and leave if they find nothing.
  comb:
    when: state_time < 25s
    targets: {around: sent_to, radius: [6, 12], points: 6}
    claim: 1
    revisit: 60s
    considerations:
      - {input: target.distance, range: [0, bell_range], curve: inverse_linear}
    steps:
      - {job: run, when: target.distance > 15, until: target.distance < 5}
      - job: walk
      - {job: look_around, max_time: 2s}
