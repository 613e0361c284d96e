scenarios:
  a thug climbs in and heads for the player:
    seeds: 20
    steps:
      - entities:
          hero: {archetype: player}
        spawns:
          - {who: thug, arena: island, archetype: thug, group: wave}
      - entities:
          thug: {facts: {alive: true, x: 5000}}
        expect:
          - {who: thug, state: enter, job: move_to}
      - reports:
          - {who: thug, order: done}
        expect:
          - {who: thug, job: play_entry}
      - entities:
          thug: {facts: {zone: island, x: 2900}}
        reports:
          - {who: thug, order: done}
        expect:
          - {who: thug, job: approach, target: hero}
      - entities:
          thug: {facts: {x: 2000}}
        expect:
          - {who: thug, state: act}

  the first wave comes six at a time until the alarm sounds:
    steps:
      - spawns:
          - &rioter {who: 1, arena: island, archetype: thug, group: wave}
          - {<<: *rioter, who: 2}
          - {<<: *rioter, who: 3}
          - {<<: *rioter, who: 4}
          - {<<: *rioter, who: 5}
          - {<<: *rioter, who: 6}
          - {<<: *rioter, who: 7}
        expect:
          - {who: 6, exists: true}
          - {who: 7, exists: false}
      - world: {alarm: true}
        expect:
          - {who: 7, exists: true}

  a thug draws its tactics by its character sheet:
    steps:
      - entities:
          hero: {archetype: player, facts: {x: 500}}
          thug: {archetype: thug, facts: {enemy: hero, sees_enemy: true}}
        # A player who stands still triggers four tactics, of weights 4, 4, 2 and 1.
        expect:
          - {who: thug, modifier: fire, target: hero}
          - {who: thug, option: strafe, share: 36.4%}
          - {who: thug, option: stand, share: 36.4%}
          - {who: thug, option: crouch, share: 18.2%}
          - {who: thug, option: roll, share: 9.1%}

  only a boss knows the tactics of the third rank:
    steps:
      - entities:
          hero: {archetype: player, facts: {health: 20, aim: [-500, 0, 0]}}
          thug:
            archetype: thug
            facts: &cornered
              {x: 80, health: 20, enemy: hero, sees_enemy: true, has_grenade: true}
          boss: {archetype: boss, facts: *cornered}
        expect:
          - {who: boss, option: [slide_kick, disarm, strangle], share: [30%, 50%]}
          - {who: thug, option: [slide_kick, disarm, strangle], share: 0}

  a hurt boss makes use of what is at hand:
    steps:
      - entities:
          hero: {archetype: player, facts: {x: 500}}
          crate: {archetype: cover}
          van: {archetype: vehicle}
          bystander: {archetype: civilian, facts: {x: 100}}
          boss:
            archetype: boss
            facts:
              health: 100
              enemy: hero
              cover_in_reach: [crate]
              vehicles_in_reach: [van]
              civilians_in_reach: [bystander]
        expect:
          - {who: boss, option: take_hostage, target: bystander, rule: Hostage, share: [25%, 40%]}
          - {who: boss, option: hide, target: crate, share: [4%, 12%]}
          - {who: boss, option: use_vehicle, target: van, share: [4%, 12%]}
          - {who: boss, option: [berserk, play_dead], share: 0}

  a zombie rouses those close by:
    steps:
      - entities:
          hero: {archetype: player}
          first: {archetype: zombie, group: horde, facts: {x: 300, enemy: hero, sees_enemy: true}}
          near: {archetype: zombie, group: horde, facts: {x: 600, enemy: hero}}
          far: {archetype: zombie, group: horde, facts: {x: 2500, enemy: hero}}
        wait: 1s
        expect:
          - {who: first, state: melee, job: close_in, target: hero, rule: ChargeUndead}
          - {who: near, state: melee, job: close_in, target: hero}
          - {who: far, job: watch}
      - entities:
          first: {facts: {x: 80}}
        expect:
          - {who: first, job: melee, target: hero}

  a thug gets behind the player by way of the nearer side:
    steps:
      - entities:
          hero: {archetype: player, facts: {vx: 100, aim: [1000, 0, 0]}}
          thug: {archetype: thug, facts: {x: 600, y: 100, enemy: hero, sees_enemy: true}}
        expect:
          - {who: thug, job: flank, modifier: fire, at: [0, 400, 0]}
      - entities:
          thug: {facts: {x: 0, y: 380}}
        expect:
          - {who: thug, job: flank, at: [-300, 0, 0]}

  a brawler runs in before it punches:
    steps:
      - entities:
          hero: {archetype: player, facts: {x: 140, vy: 100, health: 45}}
          brawler: {archetype: brawler, facts: {enemy: hero, sees_enemy: true}}
        expect:
          - {who: brawler, option: punch, job: close_in, target: hero, share: 61.5%}
      - entities:
          brawler: {facts: {x: 60}}
        expect:
          - {who: brawler, job: punch, target: hero, share: 61.5%}
