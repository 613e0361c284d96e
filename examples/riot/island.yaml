# The playable ground lies within 3000 of the origin, with x to the east and y to
# the north. Beyond it on three sides are the spawn zones.
arenas:
  island:
    # A whole wave is requested at once, as one group; this lets it in by degrees.
    max_active: min(4 + 2 * max(world.round, world.wave), 12) + if(world.alarm, 4, 0)
    # A wide radius: an NPC need only learn where the player is. Its brain does the rest.
    approach: {archetype: player, within: 2500}
    timeout: 20s
    zones:
      east:
        spawn_points: [e1, e2, e3, e4, e5]
        entry_points: [east_fence, east_dock, east_roof]
      # North and west share their nearer entry points; the further ones take too long to reach.
      north:
        spawn_points: [n1, n2, n3, n4, n5]
        entry_points: [north_gate, north_tunnel, west_wall]
      west:
        spawn_points: [w1, w2, w3, w4, w5]
        entry_points: [west_wall, west_window, north_gate]
    entry_points:
      east_fence: {at: [3000, 1500, 0], animation: climb, within: 150}
      east_dock: {at: [3000, 0, 0], animation: haul_up, within: 150}
      east_roof: {at: [3000, -1500, 0], animation: drop, within: 150}
      north_gate: {at: [-1500, 3000, 0], animation: kick_door, within: 150}
      north_tunnel: {at: [1000, 3000, 0], animation: crawl, within: 150}
      west_wall: {at: [-3000, 1500, 0], animation: vault, within: 150}
      west_window: {at: [-3000, -1000, 0], animation: dive, within: 150}

  # On the island itself, for a boss.
  bunker:
    zones:
      bunker: {spawn_points: [b1], entry_points: [bunker_door]}
    entry_points:
      bunker_door: {at: [0, -2500, 0], animation: kick_door}
