scenarios:
  a guard walks its route in order and goes round:
    steps:
      - entities:
          gate: {archetype: post, facts: {x: 20}}
          stairs: {archetype: post, facts: {x: 5}}
          ada: {archetype: guard, facts: {route: [gate, stairs]}}
        expect:
          - {who: ada, job: walk, target: gate}
      - reports: [{who: ada, order: done}]
        expect:
          - {who: ada, job: look_around, facts: {last_post: gate}}
      - wait: 3s
        expect:
          - {who: ada, job: walk, target: stairs}
      - reports: [{who: ada, order: done}]
        wait: 3s
        expect:
          - {who: ada, job: walk, target: gate}

  the nearest guard checks a noise and then returns to its route:
    steps:
      - entities:
          thief: {archetype: thief, facts: {y: -5}}
          gate: {archetype: post, facts: {x: -20}}
          ada: {archetype: guard, facts: {x: 4, route: [gate]}}
          bo: {archetype: guard}
        events:
          - {who: ada, name: noise, facts: {at: [10, 2, 0]}}
          - {who: bo, name: noise, facts: {at: [10, 2, 0]}}
        wait: 1.5s
        expect:
          - {who: ada, job: walk, at: [10, 2, 0], concept: heard_noise}
          - {who: bo, job: look_around, silent: true}
      - entities:
          ada: {facts: {x: 9, y: 2}}
        wait: 3.5s
        expect:
          - {who: ada, job: walk, target: gate, concept: found_nothing}

  a thief who is not seen is not known of:
    steps:
      - entities:
          thief: {archetype: thief, facts: {x: 1}}
          ada: {archetype: guard}
        wait: 5s
        expect:
          - {who: ada, state: calm, facts: {last_seen: unknown}}

  a guard far from the thief thinks less often:
    steps:
      - entities:
          thief: {archetype: thief}
          gate: {archetype: post, facts: {y: 50}}
          stairs: {archetype: post, facts: {y: 60}}
          near: {archetype: guard, facts: {x: 10, player: thief, route: [gate]}}
          far: {archetype: guard, facts: {x: 60, player: thief, route: [stairs]}}
        wait: 2s
      - events:
          - {who: near, name: noise, facts: {at: [15, 0, 0]}}
          - {who: far, name: noise, facts: {at: [65, 0, 0]}}
        wait: 200ms
        expect:
          - {who: near, option: check_noise}
          - {who: far, option: walk_route}
      - wait: 800ms
        expect:
          - {who: far, option: check_noise}
