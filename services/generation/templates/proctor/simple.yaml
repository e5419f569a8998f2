proctor:
  greet: >-
    Hi{% if name %} {{ name }}{% endif %}, let's talk about **{{ topic }}**{{ topic | stop }}
    Our talk is saved and graded, so tell me what you think in your own words.
  recap: We already had this talk. Your teacher will share your grade.
  clarify: I can't explain it for you, so just tell me what you think.
  clarify_opening: I will ask some questions, and you tell me what you think.
  pause: If we stop now, your teacher will see what you said so far. Do you want to stop? Say “yes”, or just keep going.
  nervous: "{% if warm %}It's okay to feel nervous, so take{% else %}Take{% endif %} your time."
  disputed: I will tell your teacher about that, so just do your best for now.
  empty: I didn't get your answer.
  tangent_1: That's interesting, but let's get back to our topic.
  out_of_scope_1: I hear you, but we need to talk about **{{ topic }}** now.
  out_of_scope_2: Let's stay with our topic.
  resistant_1: I hear you, but I need to find out what you know about **{{ topic }}**{{ topic | stop }}
  resistant_2: It only counts if you tell me about our topic.
  own_words_1: Tell me in your own words, with a whole sentence.
  own_words_2: I need to hear what you think.
  challenge: Here comes a trickier one.
  completed: Thanks for talking with me{% if name %}, {{ name }}{% endif %}! Your teacher will look at it and share your grade.
  out_of_turns: Our time is up, so thanks for talking with me{% if name %}, {{ name }}{% endif %}! Your teacher will share your grade.
  finished_early: Okay, we'll stop here{% if name %}, {{ name }}{% endif %}. Your teacher will look at what you said.
  disengaged: Let's stop here for today, and thanks for your time{% if name %}, {{ name }}{% endif %}. Your teacher can help you with this topic.
  echo_2: You told me “{{ echo }}”.
  echo_3: I heard you say “{{ echo }}”.

probes:
  warm_up_1: What is one thing you remember about this?
  warm_up_2: Where have you seen or heard about this before?
  warm_up_3: What is your best guess about how it works?
  warm_up_4: What did your class do when you learned about this?
  starter_1: Now let's talk about this part, “{{ title }}”. What can you tell me about it?
  why_2: How do you know?
  why_3: How would you tell a friend why?
  example_2: Where could you see that happen?
  example_3: When would that matter in real life?
  more_1: What else can you tell me about that?
  more_2: What more would you tell a friend about it?
  overall_1: What else do you know about this?
  reconsider_1: How could you check that?
  reconsider_2: What have you seen that fits with that?
  reconsider_3: How would you show that to a friend?
  way_in_1: What is your best guess for that question?
  way_in_2: What does that question make you think of?
  way_in_3: How could you find that out?
  challenge_1: What would happen if one part of this were different?
  challenge_2: What mistake might a friend make about this?
  challenge_3: When might it not work that way?
  challenge_4: What else is like this, and how?
  reflection_1: How would you tell all of this to someone younger?
