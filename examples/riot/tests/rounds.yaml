scenarios:
  the director sends the first wave, of which the arena lets in six:
    steps:
      - entities:
          director: {archetype: director}
        wait: 5s
        expect:
          - {who: director, job: announce_wave, params: {round: 1}}
          - {spawns: [{count: 6}, {archetype: thug, group: wave 1, count: 5}]}
