scenarios:
  a farmer settles in, and walks to the field of a morning:
    seeds: 20
    steps:
      - world: {hour: 9}
        entities:
          farmer: {archetype: farmer}
          bed: {archetype: bed}
          loom: {archetype: loom, facts: {x: 100}}
          field: {archetype: field, facts: {x: 300}}
        wait: 200ms
        expect:
          - {who: farmer, facts: {home: bed, workplace: field}}
          - {who: farmer, option: work, job: walk, at: [300, 0, 0], within: 43}
      - reports: [{who: farmer, order: done}]
        expect:
          - {who: farmer, job: work}

  a weaver finishes a spell of work before going to the tavern:
    tick: 1s
    steps:
      - world: {hour: 16}
        entities:
          weaver: {archetype: weaver}
          loom: {archetype: loom}
          tavern: {archetype: tavern, facts: {x: 300}}
        wait: 2s
      - reports: [{who: weaver, order: done}]
      - world: {hour: 19}
        wait: 10s
        expect:
          - {who: weaver, job: work}
      - contexts: [{who: weaver, name: hunger, value: 0}]
        wait: 31s
        expect:
          - {who: weaver, option: stroll, at: [300, 0, 0], within: 65}

  a bed cures tiredness, but nobody rises before morning:
    tick: 1s
    steps:
      - world: {hour: 23}
        entities:
          farmer: {archetype: farmer}
          bed: {archetype: bed, facts: {x: 20}}
        wait: 2s
        expect:
          - {who: farmer, job: walk, target: bed}
      - reports: [{who: farmer, order: done}]
        wait: 300s
        expect:
          - {who: farmer, job: sleep, facts: {tiredness: 0}}
      - world: {hour: 7}
        expect:
          - {who: farmer, state: hungry}
