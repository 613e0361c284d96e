scenarios:
  guards search where they last saw the thief and not where he is:
    steps:
      - entities:
          thief: {archetype: thief, facts: {x: 10}}
          ada: {archetype: guard, facts: {sees: thief}}
        wait: 200ms
        expect:
          - {who: ada, job: shoot, target: thief, concept: spotted}
      - entities:
          thief: {facts: {x: 10, y: 15}}
          ada: {facts: {sees: null}}
        wait: 1.5s
        expect:
          - {who: ada, option: chase, at: [10, 0, 0], facts: {last_seen: [10, 0, 0]}}
      - entities:
          ada: {facts: {x: 10}}
        wait: 2.5s
        expect:
          - {who: ada, option: search, at: [10, 0, 0], within: 5.1}

  the radio tells the place to guards in range and to no others:
    steps:
      - entities:
          thief: {archetype: thief, facts: {x: 10}}
          ada: {archetype: guard, group: hall, facts: {sees: thief}}
          bo: {archetype: guard, group: west, facts: {x: -17}}
          cy: {archetype: guard, group: east, facts: {x: 40}}
        wait: 200ms
        expect:
          - {who: bo, option: search, job: run, facts: {last_seen: [10, 0, 0]}}
          - {who: cy, state: calm, facts: {last_seen: unknown}}

  one guard pins the thief down while two take his sides:
    steps:
      - entities:
          thief: {archetype: thief, facts: {x: 10}}
          ada: {archetype: guard, group: hall}
          bo: {archetype: guard, group: hall, facts: {y: 4}}
          cy: {archetype: guard, group: hall, facts: {y: -4}}
      - entities:
          ada: {facts: {sees: thief}}
        wait: 2s
        expect:
          - {who: ada, job: suppress, target: thief, concept: pinning}
          - {who: bo, option: flank, job: run, at: [10, 6, 0]}
          - {who: cy, option: flank, job: run, at: [10, -6, 0]}
      - entities:
          bo: {facts: {x: 10, y: 6, sees: thief}}
        reports: [{who: bo, order: done}]
        wait: 200ms
        expect:
          - {who: bo, option: flank, job: shoot, target: thief}

  one guard rings the bell and returns while another squad sends one to it:
    steps:
      - entities:
          thief: {archetype: thief, facts: {x: 10}}
          panel: {archetype: panel, facts: {x: -15}}
          gate: {archetype: post, facts: {x: -60}}
          ada: {archetype: guard, group: hall, facts: {sees: thief}}
          bo: {archetype: guard, group: hall, facts: {x: -5, route: [gate]}}
          cy: {archetype: guard, group: west, facts: {x: -50, route: [gate]}}
        wait: 200ms
        expect:
          - {who: bo, job: run, target: panel}
      - entities:
          bo: {facts: {x: -15}}
        reports: [{who: bo, order: done}]
        expect:
          - {who: bo, job: pull_alarm}
      - reports: [{who: bo, order: done}]
        wait: 1.5s
        expect:
          - {who: bo, option: raise_alarm, job: run, at: [10, 0, 0]}
          - {who: cy, option: answer_bell, at: [-18, 0, 0], facts: {last_seen: unknown}}
      - reports: [{who: cy, order: done}]
        wait: 4.5s
        expect:
          - {who: cy, job: walk, target: gate}

  guards give up after twenty seconds, or thirty on hard:
    steps:
      - entities:
          thief: {archetype: thief, facts: {x: 10}}
          ada: {archetype: guard, facts: {sees: thief}}
      - world: {hard: true}
        entities:
          ada: {facts: {sees: null}}
        wait: 25s
        expect:
          - {who: ada, state: hunt}
      - world: {hard: false}
        expect:
          - {who: ada, state: calm}
