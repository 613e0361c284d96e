# What guards do while nobody has seen the thief.
behaviors:
  walk_route:
    targets: next(route, last_post)
    claim: 1
    steps:
      - {job: walk, done: {set: {last_post: target}}}
      - {job: look_around, max_time: [1s, 3s]}

  # The nearest of those who heard it goes. The rest carry on.
  check_noise:
    priority: 1
    when: since(event('noise')) < 2s
    targets: noise_at
    claim: 1
    considerations:
      - {input: target.distance, range: [0, 50], curve: inverse_linear}
    steps:
      - {job: face, say: heard_noise, max_time: 1s}
      - {job: walk, until: target.distance < 1.5}
      - {job: look_around, max_time: 3s, done: {say: found_nothing}}

  # The bell says only where it was rung. One of each squad runs there, and then returns to its route.
  answer_bell:
    priority: 2
    when: bell_age < 2s
    targets: {around: bell_at, radius: 3}
    claim: 1
    limit: 1
    considerations:
      - {input: target.distance, range: [0, bell_range], curve: inverse_linear}
    steps:
      - job: run
      - {job: look_around, max_time: 4s}
