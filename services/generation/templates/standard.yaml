# What a learner is told, as Jinja templates that give Markdown. Another voice lists only the phrases that it changes.
#
# Every phrase sees `name`, `content` (its title) and `ask_me`. All values are already Markdown. A hint never names
# a title, since a title is often the answer.

every_mode:
  redirect_empty: I didn't receive your answer.
  repeat: Here's the question again.
  pause: Okay, let's stop here for now. Your place is saved, and you can come back whenever you like.
  support: |-
    I'm really glad you told me. What you're going through matters more than this work, and you don't have to handle it alone.

    Please talk to an adult you trust right now, such as a teacher, a counsellor or someone in your family. If you or someone else is in danger, call your local emergency number.

    I'm a computer program, so I can't help the way a person can. This will be here whenever you want to come back to it.

teach_me:
  greet: "{% if name %}Hi {{ name }}! {% endif %}Today we'll explore **{{ content }}**{{ content | stop }}"
  greet_again: "{% if name %}Hi {{ name }}! {% endif %}Let's review this lesson again!"
  introduce: |-
    {% if count == 1 %}{% elif position > 1 -%}
    Now let's learn about **{{ title }}** ({{ position }} of {{ count }}).
    {%- elif title == content -%}
    Let's start with the introduction (1 of {{ count }}).
    {%- else -%}
    Let's start with **{{ title }}** (1 of {{ count }}).
    {%- endif %}

    {{ text }}
  resume: |-
    Welcome back{% if name %}, {{ name }}{% endif %}! Let's continue where you left off. We were learning about **{{ title }}** ({{ position }} of {{ count }}).

    {{ text }}

  confirm: Correct! Nicely done.
  retry: Not quite. That answer doesn't match what the lesson says, so let's try another question.
  retry_with_feedback: Not quite. {{ feedback }} Let's try another question.
  reveal: Not quite. Let's move on.
  skip: No problem, let's move forward.
  answer: |-
    The answer was **{{ label }}**: {{ option }}{{ option | stop }}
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
    {%- else %}Read this part of the lesson once more, and check each option against what it says.{% endif %}
  explain: |-
    {% if sentence -%}
    Here's what the lesson says about that: “{{ sentence }}”
    {%- else -%}
    I can't add to the lesson here without guessing or giving the answer away. Your teacher can tell you more, or you can ask me for a hint.
    {%- endif %}

  redirect: "Let's stay with the lesson for now.{% if ask_me %} If you have other questions, use “{{ ask_me }}”.{% endif %}"
  redirect_too_long: >-
    Thanks for sharing! For this exercise, I only need your choice.
    {%- if ask_me %} Use “{{ ask_me }}” for detailed discussions.{% endif %}
  redirect_ask_me: That's a question for “{{ ask_me }}”. For now, let's finish this one.
  clarify: I couldn't tell which one you meant, so that didn't count. Please choose just one, as “option A” or “option B”.

  complete: |-
    Congratulations{% if name %}, {{ name }}{% endif %}! You've completed **{{ content }}**{{ content | stop }}

    {% include "teach_me.takeaways" %}

    Continue to the next lesson when you're ready.
  complete_early: |-
    Okay{% if name %}, {{ name }}{% endif %}, we'll finish **{{ content }}** here.

    {% include "teach_me.takeaways" %}
  recap: |-
    You've already completed **{{ content }}**{{ content | stop }} Here's a recap.

    {% include "teach_me.takeaways" %}
  recap_early: |-
    You finished **{{ content }}** before its end.{% if takeaways %} Here's a recap of what you covered.{% endif %}

    {% include "teach_me.takeaways" %}
  takeaways: |-
    {% if takeaways %}Key takeaways:
    {% for takeaway in takeaways %}
    - {{ takeaway }}
    {%- endfor %}{% endif %}

  # Ends a reply. It is left out of `Reply.lead`.
  prompt: |-
    **Question:** {{ question }}
    {% for option in options %}
    {{ option.label }}) {{ option.text }}
    {% endfor %}
    Type A or B to answer.

practice:
  greet: "{% if name %}Hi {{ name }}! {% endif %}Let's work on **{{ content }}**{{ content | stop }} You can ask for a hint at any time."
  greet_again: "{% if name %}Hi {{ name }}! {% endif %}Let's go through **{{ content }}** again."
  introduce: "**Problem {{ position }} of {{ count }}**"
  # `problem` is set where the open prompt is not the problem itself.
  resume: |-
    Welcome back{% if name %}, {{ name }}{% endif %}! We were on problem {{ position }} of {{ count }}.

    {{ problem }}

  confirm: Correct! Nicely done.
  confirm_step: Yes, that step is right.
  back_to_problem: Now use that to answer the problem.
  ask_teach_back: One more thing before we move on.
  teach_back_question: How did you work it out? Explain it in your own words.
  confirm_teach_back: Yes, that explains it.
  explain_solution: |-
    {% if solution -%}
    Okay. Here's one way to explain it.

    {{ solution }}
    {%- else -%}
    Okay. A good explanation says what you did, and why it gives {{ answer }}{{ answer | stop }}
    {%- endif %}

  missed: Not quite.
  asked_for_help: No problem.
  not_understood: That isn't an answer that I recognise.
  retry: Not quite. Have another try.
  retry_differently: That's the same answer as before. Try a different one, or say “hint” or “skip”.
  retry_close: Not quite, though you're close. Check your working and try again.
  retry_close_with_feedback: Not quite, though you're close. {{ feedback }}
  retry_known_error: Not quite. {{ feedback }}
  retry_form: >-
    {% if form == "FORM_LOWEST_TERMS" %}That has the same value, but it needs to be in lowest terms.
    {%- elif form == "FORM_DECIMAL" %}That has the same value, but it needs to be written as a decimal.
    {%- elif form == "FORM_EXPANDED" %}That's equivalent, but it needs to be multiplied out, with like terms collected.
    {%- elif form == "FORM_FACTORED" %}That's equivalent, but it needs to be fully factored.
    {%- else %}That's true so far, but it isn't finished. Keep going, and give me the result.{% endif %}
  scaffold: Let's take it one step at a time.
  hint: >-
    {% if clue %}Here's a hint: {{ clue }}
    {%- else %}Read the question again slowly, and write down what you know and what it asks for. If you're still stuck, say “skip” to see the answer.{% endif %}
  reveal: Let's look at this one together.
  skip: No problem, let's move forward.
  answer: |-
    {{ solution }}

    The answer is {{ answer }}{{ answer | stop }}

  explain: >-
    {% if meaning %}{{ meaning }}
    {%- else %}I can't explain that here without guessing or giving the answer away. Your teacher can tell you more, or you can ask me for a hint.{% endif %}
  reassure: Thanks for telling me. I've made a note of it for your teacher, and it didn't count against you. For now, give your best answer.
  redirect: Let's stay with this problem for now.
  clarify: I couldn't judge that, so it didn't count. Please give your final answer, as plainly as you can.

  complete: "That's the end of **{{ content }}**{{ content | stop }} {% include 'practice.tally' %}"
  complete_early: "Okay{% if name %}, {{ name }}{% endif %}, we'll finish **{{ content }}** here. {% include 'practice.tally' %}"
  recap: "You've already completed **{{ content }}**{{ content | stop }} {% include 'practice.tally' %}"
  recap_early: "You finished **{{ content }}** before its end. {% include 'practice.tally' %}"
  tally: >-
    {% if solved == 0 %}It takes practice, and you can start again whenever you like.
    {%- elif count == 1 %}You solved the problem.
    {%- else %}You solved {{ solved }} of the {{ count }} problems.{% endif %}

  prompt: |-
    {{ question }}
    {% for option in options %}
    {{ option.label }}) {{ option.text }}
    {% endfor %}
    {% if options %}Type a letter to answer.{% endif %}
