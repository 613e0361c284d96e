# What is said, for each concept that the pack raises with `say`.
speech: {line_time: 1.2s}
rules:
  heard_noise: {concept: heard_noise, lines: ["What was that?", "Who's there?"]}
  found_nothing: {concept: found_nothing, lines: ["Just the pipes.", "Nothing here."]}
  spotted: {concept: spotted, lines: ["Intruder!", "You there! Stop!"]}
  going_for_alarm: {concept: going_for_alarm, lines: ["I'll get the alarm!", "Going for the bell!"]}
  pinning: {concept: pinning, lines: ["He's pinned. Go round!", "Covering! Take his side!"]}
  lost_him: {concept: lost_him, lines: ["He was right here.", "Lost him. Spread out."]}
  give_up: {concept: give_up, odds: 40, lines: ["He's long gone.", "Back to your posts.", "All clear here."]}
  sending_wave: {concept: sending_wave, lines: ["Control here. Sending a team in.", "Next team, go."]}
