# A riot on an island. Waves of NPCs climb in from three sides to fight the player.
format: 1
name: riot
version: 2
scripts: [scripts/talker/barks.txt]

# Distances are in the game's units, and speeds in units a second.
constants:
  critical_range: 100
  minimum_range: 300
  medium_range: 1000
  maximum_range: 2000
  detection_range: 3000
  fighting_range: 800   # Further off than this, an NPC closes in.
  walking_speed: 20
  running_speed: 150
  heat_gain: 20         # How fast an NPC notices a distant enemy, in heat a second.
  heat_of_a_hit: 70
