scenarios:
  two of a like temper chat, and are friends the second time:
    tick: 500ms
    steps:
      - &two_idlers
        world: {hour: 19}
        entities:
          farmer: {archetype: farmer}
          weaver: {archetype: weaver, facts: {x: 20}}
          tavern: {archetype: tavern}
        wait: 1s
      - &farmer_feels_lonely
        reports: [{who: farmer, order: done}, {who: weaver, order: done}]
        contexts:
          - {who: farmer, name: loneliness, value: 100}
          - {who: weaver, name: loneliness, value: 25}
          - {who: farmer, name: temper, value: 0}
          - {who: weaver, name: temper, value: 0}
        wait: 2s
        expect:
          - {who: farmer, option: chat, target: weaver}
          - {who: weaver, job: listen, target: farmer}
      - reports: [{who: farmer, order: done}]
        wait: 18s
        expect:
          - {who: farmer, rule: ask_for_news}
          - {who: weaver, rule: small_talk}
          - {who: farmer, rule: part}
          - {who: weaver, option: stroll}
      - *farmer_feels_lonely
      - reports: [{who: farmer, order: done}]
        wait: 18s
        expect:
          - {who: farmer, rule: part_as_friends}

  two who quarrel keep away from each other:
    tick: 500ms
    steps:
      - *two_idlers
      - *farmer_feels_lonely
      - contexts: [{who: weaver, name: temper, value: 1}]
        reports: [{who: farmer, order: done}]
        wait: 18s
        expect:
          - {who: farmer, rule: quarrel}
      - reports: [{who: farmer, order: done}, {who: weaver, order: done}]
        contexts:
          - {who: farmer, name: loneliness, value: 100}
          - {who: weaver, name: loneliness, value: 100}
        wait: 5s
        expect:
          - {who: farmer, job: idle}
          - {who: weaver, job: idle}

  whoever is asked for news passes the rumour on:
    tick: 500ms
    steps:
      - *two_idlers
      - *farmer_feels_lonely
      - entities:
          pedlar: {archetype: pedlar, facts: {x: 500}}
        contexts: [{who: weaver, name: suspect, value: pedlar}]
        reports: [{who: farmer, order: done}]
        wait: 8s
        expect:
          - {who: weaver, rule: tell_rumour}
          - {who: farmer, rule: hear_rumour, facts: {suspect: pedlar}}
      - wait: 10s
      - *farmer_feels_lonely
      - reports: [{who: farmer, order: done}]
        wait: 8s
        expect:
          - {who: weaver, rule: old_news}

  only those close by see a theft:
    steps:
      - world: {hour: 19}
        entities:
          pedlar: {archetype: pedlar}
          stall: {archetype: stall}
          near: {archetype: farmer, facts: {x: 10}}
          far: {archetype: farmer, facts: {x: 50}}
          tavern: {archetype: tavern}
        contexts: [{who: pedlar, name: hunger, value: 70}]
        wait: 200ms
      - reports: [{who: pedlar, order: done}]
        wait: 2s
        expect:
          - {who: stall, facts: {stock: 19}}
          - {who: near, job: point, target: pedlar, rule: saw_theft}
          - {who: far, facts: {suspect: none}}
      - wait: 2s
      - reports: [{who: near, order: done}]
        wait: 2s
        expect:
          - {who: near, option: accuse, target: pedlar, rule: accusation}
