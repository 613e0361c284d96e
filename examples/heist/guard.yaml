# A guard is calm or hunting. Each state offers its own options, and the highest priority wins.
brains:
  guard:
    states:
      start:
        decide: [{go: calm}]
      calm:
        behaviors: [answer_bell, check_noise, walk_route]
        job: look_around
        exits:
          - {when: exists(sees), go: hunt, say: spotted}
          - {when: on_trail, go: hunt}
      hunt:
        behaviors: [raise_alarm, pin_down, open_fire, chase, search]
        job: look_around
        exits:
          - {when: not on_trail, go: calm, say: give_up}
