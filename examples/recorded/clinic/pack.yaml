# The pack on which ../clinic.witsrec was recorded.
format: 1
facts:
  health: {range: [0, 100], default: 100}
behaviors:
  heal: {targets: group, when: target.health < 60, say: healing}
  patrol: {weight: 0.1}
rules:
  hold_still: {concept: healing, lines: Hold still.}
archetypes:
  patient: {}
  medic: {behaviors: [heal, patrol]}
