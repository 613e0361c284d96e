scenarios:
  the director sends the first wave, and waits for it to die:
    steps:
      - entities:
          director: {archetype: director}
        wait: 5s
        expect:
          - {who: director, state: rabble, job: announce_wave, params: {round: 1}}
