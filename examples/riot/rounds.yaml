# Three rounds, each a wave. They begin when the game adds an entity of the archetype `director`.
world:
  round: {type: number, range: [0, 99], memory: true}
  wave_size: {is: "last(active(island), changed(world.round))"}
  body_count: {is: world.wave_size - active(island)}

archetypes:
  director: {brain: rounds}

brains:
  rounds:
    states:
      begin:
        decide:
          - go: rabble
            set: &next_round {world.round: world.round + 1}
            spawn:
              - {arena: island, group: wave 1, archetype: thug, count: 5}
              - {arena: island, group: wave 1, archetype: medic}
              - {arena: island, group: wave 1, archetype: brawler, count: 2}

      rabble:
        job: announce_wave
        params: &round {round: {is: world.round}}
        exits:
          - when: active(island) == 0
            go: army
            set: *next_round
            spawn:
              - {arena: island, group: wave 2, archetype: commander}
              - {arena: island, group: wave 2, archetype: soldier, count: 4}
              - {arena: island, group: wave 2, archetype: scout}
              - {arena: island, group: wave 2, archetype: medic}

      army:
        job: announce_wave
        params: *round
        exits:
          - when: active(island) == 0
            go: horde
            set: *next_round
            spawn:
              - {arena: island, group: wave 3, archetype: zombie, count: 4}
              - {arena: island, group: wave 3, archetype: soldier, count: 2}

      horde:
        job: announce_wave
        params: *round
        exits:
          - when: world.body_count >= world.wave_size / 2
            go: showdown
            spawn: {arena: bunker, group: wave 3, archetype: boss}

      showdown:
        job: idle
        exits:
          - {when: active(island) + active(bunker) == 0, go: quiet}

      quiet: {job: end_riot}
