# A tactic starts when its `when` and any one of its triggers hold. Character
# sheets, in archetypes.yaml, say who knows it and how much they favour it.
tactics:
  # Rank 1: anyone who can fight.
  strafe:
    targets: enemy
    triggers: [ammo == 0, enemy_close, enemy.stopped]
    max_time: [1.5s, 3s]
    modifiers: &gunplay
      fire: &fire {when: ammo > 0, weight: 6}
      throw_grenade: &throw_grenade {when: has_grenade}
      reload: &reload {when: ammo == 0, weight: 6}

  # Strafes to get behind the enemy: to its nearer side, and then to its back.
  flank:
    targets: {around: enemy, radius: 400, points: 8}
    when: exists(enemy) and turn(bearing(enemy, enemy.aim), bearing(enemy, target)) >= 90
    triggers: [in_sight and enemy_distance < medium_range and not enemy_facing_away]
    limit: 2                    # The rest of the squad holds its attention.
    max_time: 6s
    cooldown: 8s
    steps:
      - {until: target.distance < critical_range}
      - {target: "toward(enemy, enemy.aim, -minimum_range)", until: target.distance < critical_range}
    modifiers: *gunplay

  crouch:
    targets: enemy
    triggers: [ammo == 0, enemy_distance > medium_range, enemy.stopped, enemy_fleeing]
    max_time: [2s, 4s]
    modifiers: *gunplay

  stand:
    targets: enemy
    triggers: [ammo == 0, enemy_distance >= 0.9 * maximum_range, enemy.stopped, enemy_fleeing]
    max_time: [2s, 4s]
    modifiers: *gunplay

  run_backwards:
    targets: enemy
    triggers: [enemy_bearing_down, hurt]
    max_time: [1.5s, 2.5s]
    modifiers: {fire: *fire, throw_grenade: *throw_grenade}

  retreat:
    targets: enemy
    triggers: [enemy_bearing_down, hurt, last_standing, group.lost >= group.spawned / 2]
    max_time: [2s, 4s]
    cooldown: 8s
    say: TLK_RETREAT
    modifiers: {reload: *reload}

  run_forwards:
    targets: enemy
    triggers:
      - near_death
      - sees_enemy and enemy.near_death
      - enemy_distance < maximum_range and enemy_fleeing
      - last_standing
      - since(changed(group.lost)) < 3s   # An ally has just died.
    max_time: [2s, 3s]
    say: TLK_CHARGE
    modifiers:
      fire: *fire
      carry_grenade: {when: has_grenade}

  roll:
    targets: enemy
    triggers: [enemy_close, enemy.stopped]
    max_time: 1s
    cooldown: 4s
    modifiers: {fire: *fire}

  rookie:                       # Kneels and begs for mercy.
    targets: enemy
    triggers: [last_standing, near_death, enemy_distance < critical_range]
    max_time: [3s, 5s]
    cooldown: 20s
    say: TLK_MERCY

  # Rank 2: soldiers and their like.
  hide:
    rank: 2
    targets: cover_in_reach
    when: exists(enemy)
    triggers: [enemy_bearing_down, hurt, last_standing]
    claim: 1
    pool: cover
    max_time: 8s
    say: TLK_TAKE_COVER
    modifiers:
      throw_grenade: {when: has_grenade, after: true}
      ambush: {weight: 2, after: true}    # Waits until it sees the enemy, then attacks.

  grenade_kamikaze:
    rank: 2
    targets: enemy
    when: has_grenade
    triggers: [enemy_bearing_down, hurt, last_standing, sees_enemy and enemy.health_frac < 1/3]
    params: {fuse: 4s}
    limit: 1                    # One to a squad.
    max_time: 4s
    say: TLK_GRENADE

  use_vehicle:
    rank: 2
    targets: vehicles_in_reach
    when: exists(enemy)
    triggers: [enemy_bearing_down, hurt, last_standing]
    claim: 1
    max_time: 10s
    say: TLK_RETREAT

  berserk:
    rank: 2
    targets: enemy
    when: not exists(cover_in_reach)
    triggers: [last_standing, near_death, cornered]
    max_time: [3s, 5s]
    say: TLK_CHARGE

  punch:
    rank: 2
    targets: enemy
    triggers:
      - enemy.hurt
      - enemy.hurt and enemy.stopped
      - enemy.reloading and enemy_close
    max_time: 4s
    cooldown: 3s
    steps: &run_in_and_strike   # The strike's job is the tactic's name.
      - &run_in
        job: close_in
        when: enemy_distance > critical_range
        until: enemy_distance <= critical_range
      - &strike {when: enemy_close}

  pin:
    rank: 2
    targets: enemy
    when: count(group, other.enemy_distance < medium_range) > 0   # Someone to profit by it.
    triggers:
      - enemy_fleeing
      - enemy.stopped and enemy_facing_away
      - enemy_speed_away >= walking_speed and enemy.hurt
      - enemy_close and enemy_facing_away
    claim: 1
    pool: grapple               # One pair of hands on the player at a time.
    max_time: 6s
    cooldown: 10s
    say: TLK_GRAPPLE
    steps: *run_in_and_strike

  # Rank 3: bosses.
  slide_kick:
    rank: 3
    targets: enemy
    triggers:
      - enemy_facing_away and enemy.stopped
      - enemy_close
      - enemy_close and enemy.health_frac <= 1/2
      - enemy_fleeing
    max_time: 4s
    cooldown: 6s
    steps: *run_in_and_strike

  disarm:
    rank: 3
    targets: enemy
    triggers:
      - enemy.hurt
      - enemy.hurt and enemy.stopped
      - enemy.reloading and enemy_close
      - enemy_distance < critical_range
    max_time: 4s
    cooldown: 10s
    steps: *run_in_and_strike

  strangle:
    rank: 3
    targets: enemy
    triggers:
      - enemy_fleeing
      - enemy.stopped and enemy_facing_away
      - enemy_close and enemy_facing_away
    claim: 1
    pool: grapple
    fail: turn(bearing(enemy, enemy.aim), bearing(enemy, self)) < 60   # It has been seen.
    max_time: 8s
    cooldown: 10s
    steps:
      - {<<: *run_in, params: {sneak: true}}
      - *strike

  play_dead:
    rank: 3
    targets: enemy
    when: >-
      cornered and not exists(civilians_in_reach)
      and not exists(cover_in_reach) and not exists(vehicles_in_reach)
    triggers: [health_frac < 1/4]
    until: enemy_facing_away         # The enemy has walked past.
    max_time: 15s
    cooldown: 30s

  take_hostage:
    rank: 3
    targets: civilians_in_reach
    when: exists(enemy) and target.distance < minimum_range
    triggers: [health_frac < 1/3, enemy.hiding, enemy_bearing_down]
    claim: 1
    max_time: [8s, 12s]
    say: TLK_HOSTAGE
    modifiers: *gunplay
