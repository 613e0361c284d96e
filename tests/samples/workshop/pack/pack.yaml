# Holds the kinds of state that checkpoints gained with format 2, and lets no draw decide.
format: 1
speech: {line_time: 2s}
facts:
  name: symbol
  keen: bool
  home: position
  visible: entities
  keen_at: {is: "last(position(self), keen)"}
relations:
  seen_at: {type: position, each: visible, is: position(other), forget: 9s, shared: group}
  liking: {range: [-1, 1], per_second: -0.03125}
behaviors:
  report:
    max_time: 4s
    params:
      home: {is: home}
      keen_at: {is: keen_at}
      known: {is: count(known(seen_at))}
      sighting: {is: "sum(known(seen_at), seen_at(other).x)"}
      liking: {is: "sum(known(liking), liking(other))"}
  greet:
    when: keen
    weight: 2
    targets: visible
    start: {set: {liking(target): 0.5}}
  forge:
    steps:
      - {job: heat, max_time: 1s}
      - {job: hammer, max_time: 5s}
      - {job: quench, max_time: 20s}
  carry:
    max_time: 7s
    cooldown: 60s
    with: {who: group, do: help}
  help: {}
  sweep:
    targets: {around: home, radius: 100, points: 3}
    max_time: 2s
    revisit: 60s
brains:
  foreman:
    states:
      wait:
        job: wait
        exits:
          - when: keen
            signal: {name: call, to: {archetype: runner, within: 500}, facts: {at: home}}
            spawn: {arena: yard, archetype: runner, count: 2}
            go: rest
      rest: {job: rest}
  runner:
    states:
      wait: {job: wait, exits: [{when: event('call'), go: come}]}
      come: {job: come, target: event.at}
arenas:
  yard:
    max_active: 1
    timeout: 60s
    zones: {woods: {spawn_points: oak, entry_points: wall}}
    entry_points: {wall: {at: [0, 0, 0]}}
archetypes:
  talker: {}
  clerk: {behaviors: [report, greet]}
  smith: {behaviors: [forge]}
  porter: {behaviors: [carry]}
  mate: {behaviors: [report]}
  sweeper: {behaviors: [sweep]}
  foreman: {brain: foreman}
  runner: {brain: runner}
concepts:
  thanks: {wait: 5s}
  cheer: {cooldown: {group: 6s}}
rules:
  speech: {concept: speech, lines: [{text: Friends!, seconds: 4}]}
  thanks: {concept: thanks, lines: "Thank you, {event.who.name}."}
  cheer: {concept: cheer, lines: Hooray!}
  first: {concept: sigh, bonus: 1, cooldown: 8s, lines: Sigh.}
  second: {concept: sigh, lines: Hm.}
