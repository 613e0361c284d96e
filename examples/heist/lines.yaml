# The barks are in a spreadsheet, with a row for each line.
sheets: [barks.csv, lang/fr.csv]
speech: {line_time: 1.2s}

concepts:
  spotted: {priority: 1}             # Cuts a guard's muttering.
  give_up: {cooldown: {group: 10s}}  # One says it for the whole squad.
