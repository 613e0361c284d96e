# A theft, and how word of it gets round.
facts:
  suspect: {type: entity, memory: true}   # Whom it saw steal, or was told of.

behaviors:
  steal:
    priority: 2
    when: not has_loaf
    targets: {archetype: stall, within: market_size, where: other.stock > 0}
    cooldown: 1200s
    steps:
      - walk
      - job: steal
        max_time: 1s
        done:
          set: {has_loaf: target.stock > 0, target.stock: target.stock - 1}
          signal: {name: theft, to: {archetype: villager, within: 12}}

  accuse:
    priority: 1
    targets: suspect
    when: at_ease and target.distance < 12
    cooldown: 600s
    steps: [{job: point, say: accusation, max_time: 2s}]

rules:
  saw_theft: {concept: saw_theft, lines: ["Stop, thief!", "That loaf's not paid for!"]}
  accusation: {concept: accusation, lines: ["I know what you did.", "Mind your purses, everyone."]}

  tell_rumour:
    concept: news
    when: exists(suspect)
    bonus: 1
    lines: ["Guess who stole a loaf today.", "There's a thief in town, and I know who."]
    then: {who: subject, concept: rumour, facts: {about: {is: suspect}}}
  hear_rumour:
    concept: rumour
    when: not exists(suspect)
    lines: ["Never!", "Who'd have thought it?"]
    remember: {suspect: event.about}
  old_news: {concept: rumour, lines: ["So I've heard.", "That's old news."]}
