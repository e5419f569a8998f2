# Short words and short sentences, for young children.

every_mode:
  redirect_empty: I didn't get your answer.
  pause: Okay, let's take a break. I saved your place. Come back any time!
  support: |-
    I'm really glad you told me. You matter more than this work, and you are not in trouble.

    Please tell a grown-up you trust right now, like your teacher or the school nurse. If you are not safe, call your emergency number.

    I'm a computer, so I can't help like a person can. This can wait.

teach_me:
  greet: "Hi{% if name %} {{ name }}{% endif %}! Today we'll explore **{{ content }}**{{ content | stop }}"
  confirm: Correct! Great job.
  retry: Not quite. That's okay! Let's try another question.
  reveal: Not quite. That one was tricky! Let's move on.
  reassure: |-
    These can be tricky! One of them does match what we read. I've made a note that you weren't sure.

    Here's a hint: {{ clue }}
  reread: >-
    {% if passage %}Find the part that starts with “{{ passage }}…”. Read it again slowly.
    {%- else %}Read this part again slowly. Which choice matches it?{% endif %}
  explain: |-
    {% if sentence -%}
    Here's what we read about that: “{{ sentence }}”
    {%- else -%}
    I can't answer that one here. Your teacher can help! You can also ask me for a hint.
    {%- endif %}
  redirect: "Let's get back to our question.{% if ask_me %} You can ask about other things in “{{ ask_me }}”.{% endif %}"
  redirect_too_long: >-
    Thanks for sharing! Here I just need one letter.
    {%- if ask_me %} You can say more in “{{ ask_me }}”.{% endif %}
  clarify: I'm not sure which one you picked. That's okay! Please type “option A” or “option B”.

practice:
  greet: "Hi{% if name %} {{ name }}{% endif %}! Let's work on **{{ content }}**{{ content | stop }} If you get stuck, just say “help”."
  confirm: Correct! Great job.
  confirm_step: Yes, you got that step!
  back_to_problem: Now let's try the whole problem again.
  ask_teach_back: Now it's your turn to be the teacher.
  teach_back_question: How did you get your answer?
  confirm_teach_back: Yes! You explained it well.
  explain_solution: |-
    {% if solution -%}
    Okay! Here's one way to think about it.

    {{ solution }}
    {%- else -%}
    Okay! Telling how you did it helps you remember.
    {%- endif %}
  missed: Not quite. That's okay!
  asked_for_help: That's okay! I can help.
  not_understood: I don't know that answer.
  retry: Not quite. Try it once more.
  retry_differently: You tried that one already. Try a new answer, or say “help”.
  retry_close: Not quite, but you're close! Check it and try again.
  retry_form: >-
    {% if form == "FORM_LOWEST_TERMS" %}That's the same amount. Can you write it in lowest terms?
    {%- elif form == "FORM_DECIMAL" %}That's the same amount. Can you write it as a decimal?
    {%- elif form == "FORM_EXPANDED" %}That means the same. Can you multiply it all out?
    {%- elif form == "FORM_FACTORED" %}That means the same. Can you write it as factors?
    {%- else %}You're not done yet. What does that come to?{% endif %}
  scaffold: Let's do it in small steps.
  hint: >-
    {% if clue %}Here's a hint: {{ clue }}
    {%- else %}Read it again slowly. Drawing a picture can help. You can say “skip” to see the answer.{% endif %}
  reveal: This one is tricky, so let's look at it together.
  explain: >-
    {% if meaning %}{{ meaning }}
    {%- else %}I can't answer that one here. Your teacher can help! You can also ask me for a hint.{% endif %}
  reassure: Thanks for telling me. I made a note for your teacher. For now, give it your best try.
  redirect: Let's get back to our problem.
  clarify: I'm not sure what your answer is. That's okay! Tell me just your answer.
  complete: "All done{% if name %}, {{ name }}{% endif %}! That's the end of **{{ content }}**{{ content | stop }} {% include 'practice.tally' %}"
