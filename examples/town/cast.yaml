# Who and what is in the town.
facts:
  trade: {values: [none, farming, fishing, weaving, baking, peddling], default: none, constant: true}

archetypes:
  # A villager thinks once a minute, and at once when it has finished something.
  villager: {brain: daily_round, every: 1s}
  farmer: {extends: villager, set: {trade: farming}}
  weaver: {extends: villager, set: {trade: weaving}}
  fisher:
    extends: villager
    set: {trade: fishing}
    constants: {rises: 5, starts_work: 6, lunch: 11, back_to_work: 12, stops_work: 16.5, retires: 21}
  elder:   # Has no work, and needs a nap.
    extends: villager
    constants: {rises: 7, tires_by: 0.2}
  baker:   # Bakes whenever a stall runs low, and never queues for a meal.
    extends: villager
    set: {trade: baking}
    constants: {rises: 4.5, starts_work: 4.5, back_to_work: 12, stops_work: 19.5, retires: 21}
    states:
      working: {behaviors: [deliver, work], done: plan, failed: plan}
      hungry: {behaviors: [eat], set: {has_loaf: true}, done: plan}
  pedlar:   # Does not always pay.
    extends: villager
    set: {trade: peddling}
    states:
      hungry:
        behaviors: [go_to_market, steal, buy, wait_for_bread, eat]
        exits: [{when: fed, go: plan}]

  bed: {}
  stall: {}
  tavern: {}
  workplace: {}
  field: {extends: workplace, set: {trade: farming}}
  jetty: {extends: workplace, set: {trade: fishing}}
  loom: {extends: workplace, set: {trade: weaving}}
  oven: {extends: workplace, set: {trade: baking}}
  square: {extends: workplace, set: {trade: peddling}}
