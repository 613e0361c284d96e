# The pack numbers those whom it spawns from 4503599627370496.
scenarios:
  the director sends the first wave, which the arena lets in six at a time:
    steps:
      - entities:
          director: {archetype: director}
        wait: 1s
        expect:
          - {who: director, job: announce_wave, params: {round: 1}}
          - {who: 4503599627370501, exists: true}
          - {who: 4503599627370502, exists: false}
