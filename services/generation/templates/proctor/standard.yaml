# What a proctor says. It asks one question a turn, in at most three sentences, and gives no verdict and no answer.
#
# Every phrase sees `name`, `topic` and `warm` (the instructor's tone). A phrase that is numbered from 1 has variants.

proctor:
  greet: >-
    {% if warm %}Hi{% else %}Hello{% endif %}{% if name %} {{ name }}{% endif %}, we're going to have a short conversation about **{{ topic }}**{{ topic | stop }}
    It is recorded and assessed, and what matters is how you think, in your own words.
  resume: Welcome back{% if name %}, {{ name }}{% endif %}, here is where we were.
  recap: We've already had this conversation. Your grade will be shown once your instructor has released it.
  repeat: Here's the question again.
  clarify: I can't explain the subject here, but all I'm asking is how you see it, in your own words.
  clarify_opening: I'll ask a few questions about the topic, and you answer in your own words, as best you can.
  pause: If we finish now, the conversation is assessed as it stands. Do you want to finish? Say “yes”, or just carry on.

  # One sentence each, before the next question.
  nervous: "{% if warm %}Nerves are completely normal, so take{% else %}Take{% endif %} your time, and think aloud if it helps."
  unprepared_1: "{% if warm %}That's okay, let's{% else %}Let's{% endif %} see what we can work with."
  unprepared_2: "{% if warm %}No problem, anything{% else %}Anything{% endif %} you can offer is useful."
  confused_1: "{% if warm %}That's all right, let's{% else %}Let's{% endif %} come at it another way."
  confused_2: Let's take a smaller step.
  stuck_1: "{% if warm %}That's all right; {% endif %}I can't give hints here, but we can try another way in."
  stuck_2: Let's try something else.
  stuck_3: It's fine to be unsure.
  skipped: All right, let's move on.
  disputed: I've noted that concern for your instructor, so answer as best you can for now.
  amended: Okay, I'll go by that in place of your last answer.
  withdrawn: Okay, I've set your last answer aside, so here is that question again.
  empty: I didn't receive an answer.
  tangent_1: That's an interesting connection, but let's come back to our topic.
  tangent_2: I'd like to keep our time for the topic, so let's return to it.
  off_topic: Let's come back to our topic.
  out_of_scope_1: I hear you, but for this conversation I need to focus on **{{ topic }}**{{ topic | stop }}
  out_of_scope_2: I can only assess what you tell me about the topic itself.
  resistant_1: I appreciate the perspective, but I need to assess your understanding of **{{ topic }}**{{ topic | stop }}
  resistant_2: We can note that concern, but I can only give credit for what you tell me about the topic.
  own_words_1: I can only go by your own explanation, in full sentences.
  own_words_2: It's your own thinking that I need to hear.
  heard_1: "{% if warm %}Thank you.{% else %}Okay.{% endif %}"
  heard_2: I see.
  heard_3: "{% if warm %}Thanks for talking me through that.{% else %}Noted.{% endif %}"
  exploration: Let's begin.
  challenge: Let's take this a step further.
  synthesis: We're nearly done.

  completed: >-
    Thank you for the conversation{% if name %}, {{ name }}{% endif %}.
    Your instructor will look it over, and you'll see your grade once it is released.
  out_of_turns: >-
    That's all the time we have, so thank you for the conversation{% if name %}, {{ name }}{% endif %}.
    Your instructor will look it over, and you'll see your grade once it is released.
  finished_early: >-
    Okay, we'll finish here, and thank you for your time{% if name %}, {{ name }}{% endif %}.
    Your instructor will look at what we covered.
  disengaged: >-
    Let's stop here for today, and thank you for your time{% if name %}, {{ name }}{% endif %}.
    Your instructor will look at our conversation, and is the person to ask for help with this topic or for another try.

  echo_1: You said “{{ echo }}”.
  echo_2: I'd like to pick up on “{{ echo }}”.
  echo_3: You put it as “{{ echo }}”.

# The questions that no author wrote. None holds a word of the subject besides the topic and a criterion's `title`.
probes:
  readiness_1: Are you ready to begin?

  warm_up_1: What is one thing you remember about this topic, however small?
  warm_up_2: Where might you have come across this topic in everyday life?
  warm_up_3: If you had to make a guess about how any of this works, what would it be?
  warm_up_4: Which words or ideas from class does this topic bring to mind, and what do they mean to you?

  starter_1: Let's turn to another side of this, “{{ title }}”. What can you tell me about that?

  why_1: Why do you think that is?
  why_2: What leads you to that?
  why_3: How would you explain the reason for that to a friend?

  example_1: Can you give me an example of that?
  example_2: Where could someone see that for themselves?
  example_3: What is a real case where that would matter?

  more_1: What else is going on there?
  more_2: What would you add to make that a complete explanation?
  more_3: Can you take me through that step by step?
  overall_1: What else is important about this topic that we haven't talked about yet?

  # These must sound no different from asking why, or they would be a verdict.
  reconsider_1: How could someone check whether that is so?
  reconsider_2: What would you expect to see if that is the case, and does it fit what you know?
  reconsider_3: How would you convince someone who doubted that?

  way_in_1: Thinking about my last question, what part of it could you say something about, even as a guess?
  way_in_2: What do you know that seems related to that question, even if it doesn't answer it?
  way_in_3: How would you start to work that question out, if you had to?

  challenge_1: Which one thing could you change to make all this turn out differently, and how?
  challenge_2: What might someone easily get wrong about this, and how would you put them right?
  challenge_3: Where would your explanation stop working?
  challenge_4: How does this connect to something else that you have learned?

  reflection_1: How would you put the whole picture together for someone who is new to this?
  last_thoughts_1: Before we finish, is there anything you'd like to add or change?

  # For when a kind's own have all been asked.
  other_1: What makes you confident about your thinking so far?
  other_2: Which part of this are you least sure of, and why?
  other_3: How do the things that you have told me fit together?
  other_4: What is the most important idea here, as you see it?
  other_5: How would you sketch this on paper?
  other_6: What could you compare this to?
  other_7: What would someone need to know first, to follow your thinking?
  other_8: What follows from what you have told me so far?
