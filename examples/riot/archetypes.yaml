archetypes:
  # These decide nothing.
  player: {}
  cover: {}
  vehicle: {}
  civilian: {}

  # `tactics` is the character sheet: each weight is that tactic's share of the draw.
  thug:
    brain: street
    rank: 1
    tactics:
      strafe: 4
      flank: 2
      crouch: 2
      stand: 4
      run_backwards: 3
      retreat: 3
      run_forwards: 2
      roll: 1
      rookie: 2

  soldier:
    extends: thug
    brain: military
    rank: 2
    set: {max_health: 120, health: 120, voice: military}
    tactics:
      crouch: 4
      roll: 2
      rookie: 0.2
      hide: 6
      grenade_kamikaze: 1
      use_vehicle: 1
      berserk: 1
      punch: 2
      pin: 2

  # Bosses and tanks start on the island, so they need no entry and no brain.
  boss:
    rank: 3
    set: {max_health: 400, health: 400}
    behaviors: [close_in, reload, shoot, stand_guard]
    tactics:
      strafe: 3
      flank: 2
      crouch: 1
      stand: 3
      run_backwards: 1
      retreat: 0.5
      run_forwards: 3
      roll: 3
      rookie: 0.1
      hide: 2
      grenade_kamikaze: 0.5
      use_vehicle: 2
      berserk: 2
      punch: 3
      pin: 1
      slide_kick: 5
      disarm: 5
      strangle: 4
      play_dead: 8
      take_hostage: 8

  tank:
    set: {max_health: 1000, health: 1000, voice: military}
    behaviors: [close_in, reload, shoot, stand_guard]

  medic:
    brain: street
    set: {medkits: 3, voice: military}
    states:
      act: {behaviors: [heal_ally, stand_guard]}

  # Soldiers and brawlers close in.
  brawler:
    extends: thug
    rank: 2
    set: {max_health: 150, health: 150}
    constants: {fighting_range: 150}
    tactics: {crouch: 0, stand: 1, run_backwards: 0, rookie: 0, run_forwards: 6, berserk: 4, punch: 8, pin: 4}

  # Commanders and scouts hold back, and fire on where the enemy was rather than go and look.
  commander:
    extends: soldier
    constants: {fighting_range: 2500}
    tactics: {stand: 8, run_forwards: 0, grenade_kamikaze: 0, berserk: 0, punch: 0, pin: 0}
    states:
      seek:
        job: suppress
        target: if(exists(reported_at), reported_at, last_known)
        say: TLK_SUPPRESS
        done: &give_up {set: {reported_enemy: enemy, reported_at: none}, go: combat}
        failed: *give_up
        exits:
          - {<<: *give_up, when: in_sight or state_time > 8s}

  scout:
    extends: commander
    set: {max_health: 80, health: 80}
    constants: {heat_gain: 40}
    tactics: {crouch: 8, stand: 2}

  # Fights as a soldier does, and between fights keeps up with its leader.
  follower:
    extends: soldier
    states:
      idle:
        job: follow
        target: leader
        exits:
          - {when: enemy_distance < detection_range, go: alert}

  zombie:
    brain: undead
    set: {max_health: 60, health: 60, voice: undead}
    constants: {heat_gain: 198}
