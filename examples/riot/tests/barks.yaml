scenarios:
  the most particular cry of pain wins:
    steps:
      - entities:
          ada: {archetype: thug}
          bo: {archetype: thug}
          cy: {archetype: thug, facts: {health: 20}}
          zed: {archetype: zombie}
        events:
          - {who: ada, name: TLK_WOUND}
          - {who: bo, name: TLK_WOUND, facts: {shotloc: leg}}
          - {who: cy, name: TLK_WOUND, facts: {shotloc: leg}}
          - {who: zed, name: TLK_WOUND, facts: {shotloc: leg}}
        expect:
          - {who: ada, rule: Wound}
          - {who: ada, text: Agh!, share: 33.3%}
          - {who: bo, rule: WoundLeg}
          - {who: cy, rule: WoundBadly}
          - {who: zed, rule: WoundUndead}

  only death cuts a line short:
    steps:
      - entities:
          ada: {archetype: thug}
        events: &wound [{who: ada, name: TLK_WOUND}]
      - events: *wound
        expect:
          - {who: ada, silent: true}
      - entities:
          ada: {facts: {alive: false}}
        events:
          - {who: ada, name: TLK_DEATH}
        expect:
          - {who: ada, rule: Death, job: none}

  squadmates talk about the boat once a minute at most:
    seeds: 20
    steps:
      - entities:
          ada: {archetype: thug, group: wave}
          bo: {archetype: thug, group: wave}
        events:
          - {who: ada, name: TLK_IDLE}
        wait: 12s
        expect:
          - {who: ada, rule: boat_talk}
          - {who: bo, rule: boat_talk.2}
          - {who: ada, text: Then I should have asked for more money.}
      - events:
          - {who: bo, name: TLK_IDLE}
        wait: 51s
        expect:
          - {who: bo, rule: Idle}
      - events:
          - {who: bo, name: TLK_IDLE}
        expect:
          - {who: bo, rule: boat_talk}
