behaviors:
  heal_ally:
    job: heal
    params: {amount: 25}
    targets: group
    when: medkits > 0 and target.health_frac < 0.9
    weight: 4
    claim: 1                    # One medic to a patient.
    cooldown: 2s
    say: TLK_HEAL
    considerations:
      - {input: 1 - target.health_frac, curve: logistic}
      - {input: target.bleeding, range: [0, 20], curve: {type: linear, slope: 0.5, yshift: 0.5}}
      - {input: target.distance, range: [0, maximum_range], curve: inverse_linear}

  # Advances in bounds, and leaves the time between them to tactics.
  close_in:
    priority: 1
    targets: enemy
    when: enemy_distance > fighting_range and ammo > 0 and not hurt
    max_time: [2s, 3s]
    cooldown: [2s, 4s]

  take_cover:
    params: {reload: true, hold: 2.5s}
    targets: cover_in_reach
    when: not distance(target, enemy) < 200
    claim: 1
    pool: cover                 # Shared with the tactic hide.
    say: TLK_TAKE_COVER
    considerations:
      - {input: target.distance, range: [0, maximum_range], curve: {type: linear, slope: -0.9, yshift: 1}}

  # Walks round the place where the enemy was last known to be.
  look_around:
    job: seek
    targets: {around: last_known, radius: 500, points: 6}
    when: exists(enemy)
    revisit: 30s

  maul:
    job: melee
    targets: enemy
    steps:
      - {job: close_in, when: enemy_distance > critical_range, until: enemy_distance <= critical_range}
      - {when: enemy_close, until: not enemy_close}

  # What is left when nothing above, and no tactic, applies.
  reload: {when: ammo == 0, weight: 0.3}
  shoot: {targets: enemy, when: sees_enemy and ammo > 0, weight: 0.2}
  stand_guard: {job: idle, weight: 0.01}
