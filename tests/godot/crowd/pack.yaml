# crowd.gd scores the same behaviors in GDScript.
format: 1
facts: {health: number, ammo: number, fatigue: number, enemy: entity}
behaviors:
  attack:
    targets: enemy
    considerations:
      - {input: target.distance, range: [0, 1500], curve: inverse_linear}
      - {input: ammo, range: [0, 30], curve: quadric_upper_left}
      - {input: health, range: [0, 100], curve: logistic}
  flee:
    targets: enemy
    considerations:
      - {input: target.distance, range: [0, 1500], curve: inverse_linear}
      - {input: health, range: [0, 100], curve: quadric_lower_left}
  reload:
    considerations:
      - {input: ammo, range: [0, 30], curve: quadric_lower_left}
      - {input: enemy.distance, range: [0, 1500]}
  rest:
    considerations:
      - {input: fatigue, range: [0, 100], curve: quadric_lower_right}
      - {input: enemy.distance, range: [0, 1500], curve: logistic}
  patrol: {weight: 0.1}
  heal:
    targets: group
    considerations:
      - {input: target.health, range: [0, 100], curve: inverse_logistic}
      - {input: target.distance, range: [0, 400], curve: inverse_linear}
      - {input: fatigue, range: [0, 100], curve: inverse_linear}
  share_ammo:
    targets: group
    considerations:
      - {input: target.ammo, range: [0, 30], curve: quadric_lower_left}
      - {input: target.distance, range: [0, 400], curve: inverse_linear}
      - {input: ammo, range: [0, 30]}
archetypes:
  player: {}
  loner: {behaviors: [attack, flee, reload, rest, patrol]}
  squaddie: {behaviors: [attack, flee, reload, rest, patrol, heal, share_ammo]}
