scenarios:
  a soldier with nothing to do goes on patrol:
    steps:
      - entities:
          ada: {archetype: soldier}
        wait: 4s
        expect:
          - {who: ada, state: idle, silent: true}
      - wait: 1.5s
        expect:
          - {who: ada, job: patrol}

  a soldier who is sure of an intruder alerts the squad:
    seeds: 50
    steps:
      - entities:
          hero: {archetype: player, facts: {x: 1000}}
          ada: {archetype: soldier, group: squad}
          bo: {archetype: soldier, group: squad}
          loner: {archetype: soldier}
      - entities:
          ada: {facts: {enemy: hero, sees_enemy: true}}
        wait: 1s
        expect:
          - {who: ada, state: detection, job: watch, params: {enemy: hero}}
          - {who: bo, state: idle}
      - wait: 2s
        expect:
          - {who: ada, state: [engage, cover], rule: Alert}
          - {who: bo, job: seek, at: [1000, 0, 0]}
          - {who: loner, state: idle}

  one soldier in six takes cover before fighting:
    steps:
      - entities:
          hero: {archetype: player, facts: {x: 500}}
          crate: {archetype: cover, facts: {x: -100}}
          ada:
            archetype: soldier
            facts: {enemy: hero, sees_enemy: true, cover_in_reach: [crate]}
      - entities:
          ada: {facts: {stunned: true}}
        expect:
          - {who: ada, job: stagger}
      - entities:
          ada: {facts: {stunned: false}}
        expect:
          - {who: ada, job: take_cover, target: crate, share: 16.7%}
          - {who: ada, state: engage, share: 83.3%}

  two soldiers do not share one piece of cover:
    steps:
      - entities:
          hero: {archetype: player, facts: {x: 500}}
          crate: {archetype: cover, facts: {x: -100}}
          ada: &empty
            archetype: soldier
            facts: {enemy: hero, ammo: 0, cover_in_reach: [crate]}
          bo: *empty
      - entities:
          ada: {facts: {stunned: true}}
          bo: {facts: {stunned: true}}
      - entities:
          ada: {facts: {stunned: false}}
          bo: {facts: {stunned: false}}
        expect:
          - {who: ada, job: take_cover, target: crate, rule: TakeCoverEmpty}
          - {who: bo, job: reload}

  a soldier seeks where it last saw the enemy, and then looks around there:
    steps:
      - entities:
          hero: {archetype: player, facts: {x: 1500}}
          ada: {archetype: soldier, facts: {enemy: hero, sees_enemy: true}}
      - entities:
          hero: {facts: {x: -2000}}
          ada: {facts: {sees_enemy: false, stunned: true}}
      - entities:
          ada: {facts: {stunned: false}}
        expect:
          - {who: ada, state: seek, at: [1500, 0, 0], rule: LostEnemy, share: 83.3%}
      - reports:
          - {who: ada, order: done}
        expect:
          - {who: ada, state: search, job: seek, at: [2000, 0, 0], share: 83.3%}

  a commander fires on where the enemy was:
    steps:
      - entities:
          hero: {archetype: player, facts: {x: 1500}}
          chief: {archetype: commander, facts: {enemy: hero, sees_enemy: true}}
      - entities:
          hero: {facts: {x: -2000}}
          chief: {facts: {sees_enemy: false, stunned: true}}
      - entities:
          chief: {facts: {stunned: false}}
        expect:
          - {who: chief, job: suppress, at: [1500, 0, 0], rule: Suppress, share: 83.3%}
          - {who: chief, job: seek, share: 0}

  a medic tends the ally who needs it most:
    steps:
      - entities:
          doc: {archetype: medic, group: squad}
          grazed: {archetype: soldier, group: squad, facts: {x: 100, health: 100}}
          dying: {archetype: soldier, group: squad, facts: {x: 400, health: 20}}
        expect:
          - {who: doc, job: heal, target: dying, params: {amount: 25}, rule: Heal}
      - entities:
          dying: {facts: {health: 120}}
        reports:
          - {who: doc, order: done}
        expect:
          - {who: doc, job: idle}
      - wait: 2s
        expect:
          - {who: doc, job: heal, target: grazed}
