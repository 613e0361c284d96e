# Hunger, the stalls that still it, and the bakers who fill the stalls.
facts:
  hunger:
    range: [0, 100]
    default: 40
    memory: true
    per_second: if(doing('eat'), -4, if(doing('sleep'), 0.04, 0.16))
  fed: {is: hunger < 1}
  has_loaf: {type: bool, memory: true}
  stock: {range: [0, 40], default: 20, memory: true}   # A stall's loaves.

behaviors:
  go_to_market:
    job: walk
    targets: market
    when: not has_loaf
    until: target.distance < 60

  buy:
    priority: 1
    when: not has_loaf and market.distance < market_size
    targets: {archetype: stall, within: 200, where: other.stock > 0}
    considerations:
      - {input: hunger, range: [0, 100]}   # The hungriest are served first.
      - {input: target.distance, range: [0, 400], curve: inverse_linear}
    claim: 8
    steps:
      - walk
      # Effects happen one villager at a time, so of two who reach for the last loaf, one gets it.
      - job: buy
        max_time: 1s
        done:
          set: {has_loaf: target.stock > 0, target.stock: target.stock - 1}

  wait_for_bread:
    when: not has_loaf and market.distance < market_size
    targets: {around: market, radius: [44, 52, 60], points: 32}
    considerations: [{input: target.distance, range: [0, 200], curve: inverse_linear}]
    claim: 1
    steps:
      - walk
      - {job: queue, max_time: 15s, done: {say: no_bread}}

  eat:
    priority: 1
    when: has_loaf
    targets: {around: self, radius: [8, 16], points: 8}
    weight: 1 + random()
    steps:
      - walk
      - {job: eat, until: fed, start: {set: {has_loaf: false}}}

  deliver:
    targets: {archetype: stall, within: town_size, where: other.stock < 10}
    weight: 20 - target.stock
    claim: 1
    steps:
      - {job: walk, target: workplace}
      - {job: bake, target: workplace, max_time: 45s}
      - job: carry
        done: {set: {target.stock: target.stock + batch}, say: fresh_bread}

rules:
  no_bread: {concept: no_bread, lines: ["Sold out again.", "Where has that baker got to?"]}
  fresh_bread: {concept: fresh_bread, lines: ["Fresh bread!", "Still warm!"]}
