# What guards do while the trail is warm, from the most urgent down.
behaviors:
  # One who has no shot at the thief runs to a panel, rings the bell and comes back.
  raise_alarm:
    priority: 5
    when: on_staff and not alarm_raised and sighting_age < 5s and not exists(sees)
    targets: {archetype: panel, within: 20}
    claim: 1
    limit: 1
    considerations:
      - {input: target.distance, range: [0, 25], curve: inverse_linear}
    steps:
      - {job: run, say: going_for_alarm, fail: alarm_raised}
      - job: pull_alarm
        done:
          signal:
            name: bell
            to: {archetype: [guard, director], within: bell_range, self: true}
            facts: {at: position(target)}
      - {job: run, target: last_seen, until: exists(sees) or target.distance < 10}

  # One keeps the thief's head down while others go round him.
  pin_down:
    priority: 4
    job: suppress
    targets: sees
    when: since(changed(last_seen)) > 1.2s   # He has stopped running.
    claim: 1
    say: pinning
    until: not exists(sees)
    with:
      who: {archetype: [guard, officer], within: 22, where: other.on_trail}
      count: [1, 2]
      do: flank
    start: &radio   # It calls the place in on opening fire, and again on losing him.
      signal:
        name: contact
        to: {archetype: [guard, officer], within: radio_range}
        facts: {at: last_seen}
    done: *radio

  # A place to one side of the line of fire, and on the flanker's own side if it can.
  flank:
    targets: {around: leader().last_seen, radius: 6}
    claim: 1
    considerations:
      - input: turn(bearing(leader().last_seen, leader()), bearing(leader().last_seen, target))
        range: [20, 180]
        curve: bell
      - {input: target.distance, range: [0, 30], curve: inverse_linear}
    steps:
      - job: run
      - {job: face, target: leader().last_seen, until: exists(sees), max_time: 1s}
      - {job: shoot, target: sees}

  open_fire:
    priority: 3
    job: shoot
    targets: sees
    start: *radio
    failed: *radio

  # When he is lost, the nearest guard runs to the very spot.
  chase:
    priority: 2
    when: trail_age > 1s and sighting_age < 2s
    targets: last_seen
    claim: 1
    until: distance(target, last_seen) > 5   # He has been seen elsewhere.
    considerations:
      - {input: target.distance, range: [0, search_range], curve: inverse_linear}
    steps:
      - {job: run, until: target.distance < 1}
      - {job: look_around, say: lost_him, max_time: 2s}

  # The rest share out the places round it: each on its own side, and further out as the trail cools.
  search:
    targets: {around: last_seen, radius: [5, 10, search_range]}
    when: distance(target, last_seen) > min(trail_age - 2, 9)   # The inner ring is soon done with.
    claim: 1
    revisit: 30s
    retry: 30s   # The game fails a place that is inside a wall.
    until: distance(target, last_seen) > search_range + 1
    considerations:
      - {input: target.distance, range: [0, 60], curve: inverse_linear}
      - {input: "abs(distance(target, last_seen) - trail_age)", range: [0, 30], curve: inverse_linear}
      - {input: "turn(bearing(last_seen, self), bearing(last_seen, target))", range: [0, 270], curve: inverse_linear}
    steps:
      - {job: run, when: trail_age < 5s}
      - {job: walk, when: target.distance > 1}
      - {job: look_around, max_time: [1.5s, 2.5s]}
