# What a guard knows. It never reads where the thief really is, unless it sees him.

relations:
  # A squad keeps a channel open, so what one of them sees, all of them know.
  seen_at: {type: position, each: sees, is: position(other), shared: group, forget: 60s}

facts:
  # The game sends these, and the event `noise` with the place `at`.
  sees: entity        # The thief, while he is in this guard's sight.
  player: entity      # The thief again. Sets how often a guard thinks, and nothing that it thinks.
  route: entities     # Its posts, in order.
  way_out: position   # The door that an officer came in by.

  # The trail: the squad's own sighting or another's radio call, whichever is newer.
  intruder: {is: "best(known(seen_at), -age(seen_at, other))"}
  sighting_age: {is: "if(exists(intruder), age(seen_at, intruder), 1e9)"}
  call_age: {is: since(event('contact'))}
  called_at: {is: "last(position(event.at), event('contact'))"}
  last_seen: {is: "if(sighting_age <= call_age, seen_at(intruder), called_at)"}
  trail_age: {is: "min(sighting_age, call_age)"}
  on_trail: {is: trail_age < world.patience}

  # What it has heard.
  noise_at: {is: "last(position(event.at), event('noise'))"}
  bell_at: {is: "last(position(event.at), event('bell'))"}
  bell_age: {is: since(event('bell'))}
  alarm_raised: {is: bell_age < 120s}

  last_post: {type: entity, memory: true}
  sent_to: {type: position, memory: true}   # Where the director wants an officer.
