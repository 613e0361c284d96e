# Two squadmates pass the time. Each `then` holds the reply to the lines above it.
facts:
  chatted: {type: bool, memory: true}

rules:
  boat_talk:
    concept: TLK_IDLE           # Each condition scores a point, so this beats the plain Idle.
    when: [group.alive > 1, voice != 'undead', not chatted]
    lines:
      - You think the boat is coming back?
      - Did they say when they'd pick us up?
    remember: {chatted: true}
    remember_on: group
    remember_for: 60s
    then:
      who: group
      after: [300ms, 800ms]
      when: voice != 'undead'
      lines:
        - Not while that alarm still works.
        - Nobody said anything about a way back.
      then:
        who: from
        after: 500ms
        lines: Then I should have asked for more money.
