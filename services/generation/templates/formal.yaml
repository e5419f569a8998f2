# Brief and even in tone, for adults.

every_mode:
  pause: Let's stop here. Your place is saved.
  support: |-
    I'm glad you told me. What you're going through matters more than this work, and you don't have to handle it alone.

    Please talk to someone now: a counsellor, a doctor, a crisis line or a person you trust. If you or someone else is in danger, call your local emergency number.

    I'm a computer program, so I can't help the way a person can. This will be here whenever you want to come back to it.

teach_me:
  confirm: Correct!
  explain: |-
    {% if sentence -%}
    On that point, the lesson says: “{{ sentence }}”
    {%- else -%}
    I can't add to the lesson here without guessing or giving the answer away. Your instructor can take it further, or you can ask for a hint.
    {%- endif %}

practice:
  greet: "{% if name %}Hello, {{ name }}. {% endif %}This set is **{{ content }}**{{ content | stop }} Ask for a hint whenever you need one."
  greet_again: "{% if name %}Hello, {{ name }}. {% endif %}Let's go through **{{ content }}** again."
  confirm: Correct.
  confirm_step: That step is right.
  back_to_problem: Now apply that to the original problem.
  ask_teach_back: Before moving on, check your reasoning.
  teach_back_question: Briefly, how did you arrive at that result?
  confirm_teach_back: Yes, that reasoning holds.
  explain_solution: |-
    {% if solution -%}
    For comparison, here is one approach.

    {{ solution }}
    {%- else -%}
    Noted. A complete account names each step, and why it leads to {{ answer }}{{ answer | stop }}
    {%- endif %}
  asked_for_help: Of course.
  retry: Not quite. Try again.
  retry_close: Not quite, though it is close. Check your arithmetic and any rounding.
  retry_close_with_feedback: Not quite, though it is close. {{ feedback }}
  scaffold: Let's break it down.
  reveal: Here is how this one works out.
  explain: >-
    {% if meaning %}{{ meaning }}
    {%- else %}I can't go into that here without guessing or giving the answer away. Your instructor can take it further, or you can ask for a hint.{% endif %}
  reassure: I've recorded your objection for your instructor, and it didn't count against you. For now, give your best answer.
  redirect: Let's return to the problem.
  clarify: I couldn't judge that, so it didn't count. Please state your final answer plainly.
