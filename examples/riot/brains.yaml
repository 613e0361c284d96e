brains:
  # Gets onto the island, then leaves everything to the character sheet.
  street:
    start: arrive
    states:
      arrive:
        decide:
          - &from_spawn_zone {when: zone == 'east' or zone == 'north' or zone == 'west', go: enter}
          - {go: act}
      enter: {entry: island, done: act}
      act:
        tactics: sheet
        behaviors: [close_in, reload, shoot, stand_guard]

  # Notices, raises the alert and fights, asking `combat` what to do next.
  military:
    start: arrive
    exits:
      - {when: stunned, go: stagger}
    states:
      arrive:
        decide: [*from_spawn_zone, {go: idle}]
      enter: {entry: island, done: combat}

      idle:
        job: idle
        exits:
          - &roused
            when: event('alert')
            set: {reported_enemy: event.from.enemy, reported_at: event.from.last_known, alerted_at: time}
            go: combat
          - &hit
            when: event('TLK_WOUND')
            set: {heat: heat + heat_of_a_hit}
            go: detection
          - &noticed
            when: exists(enemy)
            set:
              heat: max(heat, heat_gain / 2)
            go: detection
          - {when: state_time > 5s, go: patrol}

      patrol:                   # Walks on until it has good reason to turn round.
        job: patrol
        done: idle
        failed: idle
        exits:
          - *roused
          - *hit
          - {when: heat >= heat_of_a_hit, go: detection, say: TLK_SUSPICIOUS}

      detection:
        job: watch
        params: {enemy: {is: enemy}}
        exits:
          - {when: heat >= 100 and exists(enemy), go: alert}
          - *roused
          - *hit
          - &calmed {when: heat <= 0 and not exists(enemy), go: idle}

      alert:
        decide:
          - when: time - alerted_at > 5s
            set: {alerted_at: time}
            signal: alert
            say: TLK_ALERT
            go: combat
          - {go: combat}

      combat:
        decide:
          - {when: ammo == 0 or chance(1/6), go: cover}
          - {when: in_sight, set: {reported_at: none}, go: engage}
          - when: exists(enemy) and exists(last_known) or exists(reported_enemy) and exists(reported_at)
            go: seek
          - {go: idle}

      engage:
        tactics: sheet
        behaviors: [close_in]
        job: shoot
        target: enemy
        failed: combat
        exits:
          - {when: ammo == 0 or not sees_enemy or state_time > 8s, go: combat}

      seek:
        job: seek
        target: if(exists(reported_at), reported_at, last_known)
        say: TLK_LOST_ENEMY
        # From here on it trusts its own eyes.
        done: &give_up {set: &own_eyes {reported_enemy: enemy, reported_at: none}, go: search}
        failed: *give_up
        exits:
          - &found {when: in_sight, set: *own_eyes, go: alert}
          - {<<: *give_up, when: state_time > 30s}
          - &shot_at {when: event('TLK_WOUND'), set: *own_eyes, go: combat}
          - {when: not exists(enemy) and not exists(reported_enemy), go: idle}

      search:
        behaviors: [look_around]
        failed: idle
        exits:
          - *found
          - *roused
          - *shot_at
          - {when: state_time > 30s, go: idle}

      cover:
        behaviors: [take_cover]
        job: reload             # In the open, if every point is taken.
        done: combat
        failed: combat
        exits:
          - {when: event('TLK_WOUND') or state_time > 10s, go: combat}
          - {when: ammo > 0 and not exists(enemy), go: combat}

      stagger:
        job: stagger
        exits:
          - {when: not stunned, go: combat}

  undead:
    start: arrive
    states:
      arrive:
        decide: [*from_spawn_zone, {go: idle}]
      enter: {entry: island, done: idle}
      idle:
        job: idle
        exits: [*hit, *noticed]
      detection:
        job: watch
        params: {enemy: {is: enemy}}
        exits:
          - when: exists(enemy) and (heat >= 100 or event('groan') and event.from.distance < medium_range)
            go: melee
          - *calmed
      melee:
        behaviors: [maul]
        say: TLK_CHARGE
        signal: groan
        failed: idle
