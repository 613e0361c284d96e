world:
  wave: {type: number, range: [1, 99], default: 1}   # Sent by a game that requests its own waves.
  alarm: bool

facts:
  # The game sends these for anyone, besides alive, x, y, z and zone.
  health: {type: number, range: [0, 99999], default: 100}

  # For NPCs.
  ammo: {type: number, range: [0, 999], default: 30}
  medkits: {type: number, range: [0, 99]}
  has_grenade: bool
  enemy: entity                 # Whom it knows about, seen or not.
  sees_enemy: bool
  cornered: bool                # It has no escape route.
  stunned: bool
  leader: entity                # Whom a follower follows.
  cover_in_reach: entities
  vehicles_in_reach: entities
  civilians_in_reach: entities

  # For players.
  vx: number
  vy: number
  aim: position                 # Any point that it is looking towards.
  reloading: bool               # Or switching weapons.
  hiding: bool

  # Archetypes set these.
  max_health: {type: number, range: [1, 99999], default: 100, constant: true}
  voice: {type: symbol, values: [street, military, undead], default: street, constant: true}

  # Derived, so that triggers read as a designer would say them.
  health_frac: {is: health / max_health}
  hurt: {is: health_frac < 1/2}
  near_death: {is: health_frac <= 1/3}
  bleeding:
    is: -rate(health, 2s)
  stopped: {is: vx * vx + vy * vy < walking_speed * walking_speed}
  last_standing: {is: group.alive == 1 and group.lost > 0}
  in_sight: {is: sees_enemy and exists(enemy)}
  enemy_distance: {is: enemy.distance}
  enemy_close: {is: enemy_distance < minimum_range}
  enemy_speed_away:             # Negative while the enemy comes closer.
    is: (enemy.vx * (enemy.x - x) + enemy.vy * (enemy.y - y)) / enemy_distance
  enemy_fleeing: {is: enemy_speed_away >= running_speed}
  enemy_bearing_down: {is: enemy_close and enemy_speed_away <= -walking_speed}
  enemy_facing_away:            # A step backwards would bring it half a step nearer, or more.
    is: distance(self, toward(enemy, enemy.aim, -10)) < enemy_distance - 5

  # Remembered.
  last_known:                   # Where it last saw the enemy, or first learnt of one.
    is: last(position(enemy), exists(enemy) and (sees_enemy or changed(exists(enemy))))
  heat:                         # At 100 the NPC is sure of its enemy.
    range: [0, 100]
    memory: true
    per_second: if(in_sight, heat_gain + 20000 / (enemy_distance + 1), -heat_gain)
  reported_enemy: {type: entity, memory: true}   # Whom an ally raised the alert about.
  reported_at: {type: position, memory: true}    # And where, until it has looked for itself.
  alerted_at: {type: number, default: -60, memory: true}
