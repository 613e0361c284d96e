# The daily round: sleep, meals, work and leisure.
facts:
  # What a villager finds when it moves in.
  beds: {search: {archetype: bed, within: earshot}}
  squares: {search: {archetype: square, within: town_size}}
  taverns: {search: {archetype: tavern, within: town_size}}
  workplaces: {search: {archetype: workplace, within: town_size, where: other.trade == trade}}
  home: {type: entity, memory: true}
  market: {type: entity, memory: true}
  tavern: {type: entity, memory: true}
  workplace: {type: entity, memory: true}

  # Some run early and some late, so the town does not move as one.
  lateness: {type: number, memory: true}
  own_hour: {is: world.hour - lateness}
  bedtime: {is: own_hour < rises or own_hour >= retires}
  work_time:
    is: >
      exists(workplace) and own_hour >= starts_work and own_hour < stops_work
      and not (own_hour >= lunch and own_hour < back_to_work)

  tiredness:
    range: [0, 100]
    default: 50
    per_second: if(doing('sleep'), -0.5, tires_by)

brains:
  daily_round:
    exits:
      - {when: event('theft') and not doing('carry'), go: witness, set: {suspect: event.from}}
    states:
      move_in:
        decide:
          - go: plan
            set:
              home: nearest(beds)
              market: nearest(squares)
              tavern: nearest(taverns)
              workplace: nearest(workplaces)
              lateness: random() - 0.5
              temper: random()
              shyness: random()

      # A villager looks at the clock only when it has finished something, so it never turns back halfway.
      plan:
        decide:
          - {when: bedtime or tiredness > 90, go: tired}
          - {when: "hunger > if(work_time, 80, 45)", go: hungry}
          - {when: work_time, go: working}
          - {go: at_leisure}

      tired: {behaviors: [sleep], done: plan}
      hungry:
        behaviors: [go_to_market, buy, wait_for_bread, eat]
        exits: [{when: fed, go: plan}]
      working: {behaviors: [work, chat], done: plan, failed: plan}
      at_leisure: {behaviors: [stroll, chat, accuse], done: plan, failed: plan}
      witness: {job: point, target: suspect, say: saw_theft, exits: [{when: state_time > 2s, go: plan}]}

behaviors:
  sleep:
    targets: home
    steps:
      - {job: walk, when: target.distance > 3}
      - {job: sleep, until: not bedtime and tiredness < 30}

  # A spell at a free spot, and then another.
  work:
    targets: {around: workplace, radius: [12, 22, 32, 42], points: 12}
    weight: 1 + random()
    claim: 1
    steps:
      - walk
      - {job: work, max_time: [20s, 40s]}

  stroll:
    targets: {around: "if(own_hour < stops_work, market, tavern)", radius: [24, 42, 54], points: 12}
    weight: 1 + random()
    steps:
      - {job: walk, target: "toward(target, self, 15 * random())"}   # Stops a little short.
      - {job: idle, max_time: [15s, 30s]}
