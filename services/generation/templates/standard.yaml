# What a learner is told, as Jinja templates that give Markdown. Another voice lists only the phrases that it changes.
#
# Every phrase sees `name`, `lesson`, `topic` (the open chunk's title) and `ask_me`. All values are already Markdown.

greet: "{% if name %}Hi {{ name }}! {% endif %}Today we'll explore **{{ lesson }}**."
greet_again: "{% if name %}Hi {{ name }}! {% endif %}Let's review this lesson again!"
introduce: |-
  {% if count == 1 %}{% elif position > 1 -%}
  Now let's learn about **{{ title }}** ({{ position }} of {{ count }}).
  {%- elif title == lesson -%}
  Let's start with the introduction (1 of {{ count }}).
  {%- else -%}
  Let's start with **{{ title }}** (1 of {{ count }}).
  {%- endif %}

  {{ text }}
resume: |-
  Welcome back{% if name %}, {{ name }}{% endif %}! Let's continue where you left off. We were learning about **{{ title }}** ({{ position }} of {{ count }}).

  {{ text }}

confirm: Correct! Nicely done.
retry: Not quite. That answer doesn't match what **{{ topic }}** says, so let's try another question.
reveal: Not quite. Let's move on.
skip: No problem, let's move forward.
answer: |-
  The answer was **{{ label }}**: {{ option }}{% if option[-1] not in ".!?" %}.{% endif %}
  {%- if explanation %}

  {{ explanation }}
  {%- elif support %}

  The lesson says: “{{ support }}”
  {%- endif %}

hint: "Here's a hint: {{ clue }}"
hint_again: "{{ clue }}"
reassure: |-
  I understand the options might seem tricky. One of them does match the lesson, and I've made a note of your doubt.

  Here's a hint: {{ clue }}
# The clue, where the question has no hint of its own, or it has been given.
reread: >-
  {% if passage %}Look again at the part that begins “{{ passage }}…”, and check each option against it.
  {%- else %}Read **{{ topic }}** once more, and check each option against what it says.{% endif %}
explain: |-
  {% if sentence -%}
  Here's what the lesson says about that: “{{ sentence }}”
  {%- else -%}
  I can only help with what **{{ topic }}** says, and I can't add to it here without giving the answer away or guessing. Your teacher can tell you more, or you can ask me for a hint.
  {%- endif %}

redirect: "Let's stay with the lesson for now.{% if ask_me %} If you have other questions, use “{{ ask_me }}”.{% endif %}"
redirect_empty: I didn't receive your answer.
redirect_too_long: >-
  Thanks for sharing! For this exercise, I only need your choice.
  {%- if ask_me %} Use “{{ ask_me }}” for detailed discussions.{% endif %}
redirect_ask_me: That's a question for “{{ ask_me }}”. For now, let's finish this one.
clarify: I couldn't tell which option you meant, so that didn't count. Please choose just one.
repeat: Here's the question again.
pause: >-
  Okay, let's stop here for now. Your place is saved, and you can come back whenever you like.
support: |-
  I'm really glad you told me. What you're going through matters more than this lesson, and you don't have to handle it alone.

  Please talk to an adult you trust right now, such as a teacher, a counsellor or someone in your family. If you are in danger or might hurt yourself, call your local emergency number.

  I'm a computer program, so I can't help the way a person can. The lesson will be here whenever you want it.

complete: |-
  Congratulations{% if name %}, {{ name }}{% endif %}! You've completed **{{ lesson }}**.

  {% include "takeaways" %}

  Continue to the next lesson when you're ready.
complete_early: |-
  Okay{% if name %}, {{ name }}{% endif %}, we'll finish **{{ lesson }}** here.

  {% include "takeaways" %}
recap: |-
  You've already completed **{{ lesson }}**. Here's a recap.

  {% include "takeaways" %}
recap_early: |-
  You finished **{{ lesson }}** before its end.{% if takeaways %} Here's a recap of what you covered.{% endif %}

  {% include "takeaways" %}
takeaways: |-
  {% if takeaways %}Key takeaways:
  {% for takeaway in takeaways %}
  - {{ takeaway }}
  {%- endfor %}{% endif %}

# Ends a reply. It is left out of `Reply.lead`.
prompt: |-
  {% include "question_label" %} {{ question }}
  {% for option in options %}
  {{ option.label }}) {{ option.text }}
  {% endfor %}
  Type A or B to answer.
question_label: "**Question:**"
