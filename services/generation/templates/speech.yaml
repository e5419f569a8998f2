# What every voice says when a conversation is spoken.
#
# `Reply.spoken` is made from the same phrases as the text, but for those in a "spoken_" section, which stand in for
# the written ones. A lesson's passage is left out of them, since two of its sentences follow instead.

spoken_teach_me:
  greet: "{% if name %}Hi {{ name }}, today{% else %}Today{% endif %} we'll explore {{ content }}{{ content | stop }}"
  introduce: "{% if position > 1 %}Next is {{ title }}{{ title | stop }}{% endif %}"
  resume: "Welcome back{% if name %}, {{ name }}{% endif %}, we were learning about {{ title }}{{ title | stop }}"
  confirm: Correct!
  retry: Not quite, so listen to this.
  retry_with_feedback: Not quite. {{ feedback }}
  reveal: Not quite.
  skip: No problem.
  answer: "The answer was {{ label }}: {{ option }}{{ option | stop }} {{ explanation }}"
  reassure: One of them does match the lesson, and I've made a note of your doubt. {{ clue }}
  reread: Listen to this part again.
  clarify: I couldn't tell which one you meant. Please say “option A” or “option B”.
  complete: "Congratulations{% if name %}, {{ name }}{% endif %}, you've completed {{ content }}{{ content | stop }} {% include 'spoken_teach_me.takeaways' %}"
  takeaways: "{% if takeaways %}The key takeaways are on your screen.{% endif %}"
  complete_early: "Okay, we'll finish {{ content }} here. {% include 'spoken_teach_me.takeaways' %}"
  recap: "You've already completed {{ content }}{{ content | stop }} {% include 'spoken_teach_me.takeaways' %}"
  recap_early: "You finished {{ content }} before its end. {% include 'spoken_teach_me.takeaways' %}"

spoken_practice:
  resume: "Welcome back{% if name %}, {{ name }}{% endif %}, we were on problem {{ position }} of {{ count }}.\n\n{{ problem }}"
  missed: Not quite.
  asked_for_help: No problem.
  skip: No problem.
  reveal: ""
  # The answer comes first, since a long solution is cut short.
  answer: "The answer is {{ answer }}{{ answer | stop }}\n\n{{ solution }}"

speech:
  # Plain words, and no Markdown.
  options: "{% for option in options %} Option {{ option.label }}: {{ option.text }}.{% endfor %}"
  option: option {{ label }}
  announce_recording: When you speak, your voice is recorded, and your teacher can listen to it.

aside:
  reflect: I heard “{{ heard }}”{% if clipped %}, and so on{% endif %}. Is that right?
  wait: Take your time.
  offer_rephrase: Would you like me to rephrase the question?
  denied: Sorry about that, it didn't count. Please say it again{% if offer_text %}, or type it instead{% endif %}.
  unheard: Sorry, I didn't catch that. Please say it again{% if offer_text %}, or type it instead{% endif %}.
  recognition_failed: Sorry, I can't hear you just now, and that didn't count. Please try again, or type your answer.

# Says what a question is after, and then the question follows. A phrase is chosen by the kind of a proctor's question,
# else by the kind of prompt, else by the first of the question's words that has one.
rephrase:
  choice: In other words, one of these options is right, and I only need its letter.
  step: In other words, leave the whole problem aside for a moment, and work out just this one part.
  teach_back: In other words, tell me what you did first and what you did next, as if I had never seen this problem.
  problem: In other words, use what you are given to work out one final answer, and tell me just that.
  other: In other words, tell me what you know or think about this, even if it is only a part.
  probe_readiness: In other words, just tell me whether we can start.
  probe_warm_up: In other words, tell me anything at all that this topic brings to mind.
  probe_why: In other words, I'm asking for the reason behind what you told me.
  probe_example: In other words, describe one real case where this happens.
  probe_more: In other words, tell me anything that you haven't said yet about this.
  probe_reconsider: In other words, I'm asking for the evidence behind what you told me.
  probe_reflection: In other words, sum up the main ideas in a sentence or two.
  probe_last_thoughts: In other words, this is your chance to add anything, or to say that you're done.
  word_why: In other words, I'm asking for the cause, so you could begin with “It's because”.
  word_if: In other words, imagine that it were so, and tell me what would follow from it.
  word_suppose: In other words, imagine that it were so, and tell me what would follow from it.
  word_how: In other words, talk me through the way it works, one step at a time.
  word_compare: In other words, tell me what is the same and what is different.
  word_difference: In other words, tell me what is the same and what is different.
  word_example: In other words, describe one real case where this happens.
