scenarios:
  the hungry go to market, and pass over an empty stall:
    steps:
      - world: {hour: 19}
        entities:
          farmer: {archetype: farmer, facts: {x: 300}}
          square: {archetype: square}
          empty: {archetype: stall, facts: {x: 30}}
          full: {archetype: stall, facts: {x: -30}}
        contexts:
          - {who: farmer, name: hunger, value: 70}
          - {who: empty, name: stock, value: 0}
        wait: 200ms
        expect:
          - {who: farmer, option: go_to_market}
      - entities:
          farmer: {facts: {x: 50}}
        expect:
          - {who: farmer, option: buy, target: full}

  of two who reach for the last loaf, one eats and the other waits:
    steps:
      - world: {hour: 19}
        entities:
          farmer: {archetype: farmer}
          weaver: {archetype: weaver}
          square: {archetype: square}
          stall: {archetype: stall, facts: {x: 30}}
        contexts:
          - {who: farmer, name: hunger, value: 70}
          - {who: weaver, name: hunger, value: 70}
          - {who: stall, name: stock, value: 1}
        wait: 200ms
        expect:
          - {who: farmer, option: buy, target: stall}
          - {who: weaver, option: buy, target: stall}
      - reports: [{who: farmer, order: done}, {who: weaver, order: done}]
        wait: 2s
        expect:
          - {who: stall, facts: {stock: 0}}
          - {who: weaver, option: eat}
          - {who: farmer, option: wait_for_bread}
      - reports: [{who: farmer, order: done}, {who: weaver, order: done}]
        wait: 16s
        expect:
          - {who: farmer, rule: no_bread}
      - wait: 3s
        expect:
          - {who: weaver, state: at_leisure, facts: {hunger: 0}, within: 2}

  one baker fills the emptier stall:
    tick: 1s
    steps:
      - world: {hour: 9}
        entities:
          baker: {archetype: baker}
          oven: {archetype: oven}
          low: {archetype: stall, facts: {x: 100}}
          empty: {archetype: stall, facts: {x: 200}}
        contexts:
          - {who: low, name: stock, value: 8}
          - {who: empty, name: stock, value: 0}
        wait: 2s
        expect:
          - {who: baker, option: deliver, job: walk, target: oven}
      - reports: [{who: baker, order: done}]
        wait: 46s
        expect:
          - {who: baker, job: carry, target: empty}
      - reports: [{who: baker, order: done}]
        expect:
          - {who: empty, facts: {stock: 20}}
          - {who: baker, rule: fresh_bread}
