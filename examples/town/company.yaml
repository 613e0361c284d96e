# Chats, and the likes and grudges that come of them.
facts:
  loneliness:
    range: [0, 100]
    default: 20
    memory: true
    per_second: if(doing('talk') or doing('listen'), -6, if(doing('sleep'), 0, if(doing('work'), 0.25, 1)))
  shyness: {range: [0, 1], memory: true}
  temper: {range: [0, 1], memory: true}   # Those of a like temper get on.
  at_ease: {is: doing('idle') or doing('work')}
  subject: {is: target_of(self)}          # Whom a line is said to.

relations:
  # Below zero it is a grudge. A suspected thief is liked least of all.
  liking: {range: [-1, 1], each: suspect, is: -1}

behaviors:
  chat:
    priority: 1
    when: at_ease and loneliness > 30 + 60 * shyness
    targets:
      archetype: villager
      within: earshot
      where: other.at_ease and other.loneliness > 20 and liking(other) >= 0
    weight: 1 + liking(target)
    with: {who: target, do: listen}
    steps:
      - walk
      - job: talk
        say: news
        max_time: [8s, 14s]
        done:
          set:
            liking(target): liking(target) + 0.7 - abs(temper - target.temper)
            liking(target, self): liking(target, self) + 0.7 - abs(temper - target.temper)
      - {job: talk, say: farewell, max_time: 3s}

  listen: {when: liking(target) >= 0}

rules:
  # With nothing to tell, a villager asks. The other may have heard the rumour.
  ask_for_news:
    concept: news
    when: not event.asked
    lines: ["What news?", "How goes it?", "Heard anything?"]
    then: {who: subject, concept: news, facts: {asked: true}}
  small_talk:
    concept: news
    lines: ["It looks like rain.", "Bread gets dearer.", "Mustn't grumble."]

  part: {concept: farewell, lines: ["Good day to you.", "I must get on."]}
  part_as_friends:
    concept: farewell
    when: liking(subject) > 0.7
    lines: ["Always a pleasure, friend.", "Come by again soon."]
  quarrel:
    concept: farewell
    when: liking(subject) < 0
    lines: ["I've heard enough from you.", "You always were a fool."]
    then: {who: subject, lines: ["Good riddance!", "Suit yourself."]}
