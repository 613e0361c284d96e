# `wits test` plays each scenario, and checks what the NPCs do and say.
scenarios:
  chases an intruder:
    steps:
      - entities:
          guard: {archetype: guard}
          thief: {archetype: player, facts: {x: 500}}
        expect:
          - {who: guard, job: patrol, silent: true}
      - entities:
          guard: {facts: {enemy: thief}}
        expect:
          - {who: guard, job: chase, target: thief, rule: challenge}
