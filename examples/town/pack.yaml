# A day in a town of 200. A second of game time is a minute on the town's clock, so 30s is half an hour.
format: 1
name: town
version: 1

world:
  hour: {range: [0, 24]}   # The clock. Apart from it, the game sends only x and y.

# Distances are in paces, and a villager walks 40 a minute.
constants:
  earshot: 30
  market_size: 100
  town_size: 600

  # The daily round, in hours. A trade may keep its own.
  rises: 6
  starts_work: 7.5
  lunch: 12
  back_to_work: 13.25
  stops_work: 17.5
  retires: 22

  tires_by: 0.08   # A minute.
  batch: 20        # The loaves that a baker carries.
