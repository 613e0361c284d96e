scenarios:
  no wave comes before the bell:
    steps:
      - entities:
          control: {archetype: director}
        wait: 60s
        expect:
          - {spawns: {count: 0}}

  a wave comes ten seconds after the hunt has died down:
    steps:
      - &alarm
        entities:
          control: {archetype: director}
          thief: {archetype: thief, facts: {x: 10}}
          ada: {archetype: guard, facts: {sees: thief}}
        events: [{who: control, name: bell}]
        wait: 40s
        expect:
          - {who: control, state: hunt_is_on, spawns: {count: 0}}
      - entities:
          ada: {facts: {sees: null}}
        wait: 29s
        expect:
          - {who: control, state: lull, facts: {sent_to: [10, 0, 0]}, spawns: {count: 0}}
      - wait: 2s
        expect:
          - {who: control, concept: sending_wave, spawns: {archetype: officer, count: 2}}

  on hard the lull is shorter and the wave larger:
    steps:
      - world: {hard: true}
      - *alarm
      - entities:
          ada: {facts: {sees: null}}
        wait: 34s
        expect:
          - {spawns: {archetype: officer, count: 4}}

  an officer of a wave combs the end of the trail:
    steps:
      - *alarm
      - entities:
          ada: {facts: {sees: null}}
        wait: 31s
      - entities:
          # The first id that Wits gives.
          4503599627370496: {archetype: officer, facts: {alive: true, zone: museum, x: 40}}
        wait: 1s
        expect:
          - {who: 4503599627370496, option: comb, job: run, at: [22, 0, 0]}
