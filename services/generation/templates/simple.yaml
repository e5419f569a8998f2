# Short words and short sentences, for young children.

greet: "Hi{% if name %} {{ name }}{% endif %}! Today we'll explore **{{ lesson }}**."
confirm: Correct! Great job.
retry: Not quite. That's okay! Let's try another question.
reveal: Not quite. That one was tricky! Let's move on.
reassure: |-
  These can be tricky! One of them does match what we read. I've made a note that you weren't sure.

  Here's a hint: {{ clue }}
reread: >-
  {% if passage %}Find the part that starts with “{{ passage }}…”. Read it again slowly.
  {%- else %}Read **{{ topic }}** again slowly. Which choice matches it?{% endif %}
explain: |-
  {% if sentence -%}
  Here's what we read about that: “{{ sentence }}”
  {%- else -%}
  I can't answer that one here. Your teacher can help! You can also ask me for a hint.
  {%- endif %}
redirect: "Let's get back to our question.{% if ask_me %} You can ask about other things in “{{ ask_me }}”.{% endif %}"
redirect_empty: I didn't get your answer.
redirect_too_long: >-
  Thanks for sharing! Here I just need one letter.
  {%- if ask_me %} You can say more in “{{ ask_me }}”.{% endif %}
clarify: I'm not sure which one you picked. That's okay! Please pick just one.
pause: Okay, let's take a break. I saved your place. Come back any time!
support: |-
  I'm really glad you told me. You matter more than this lesson, and you are not in trouble.

  Please tell a grown-up you trust right now, like your teacher or the school nurse. If you are not safe, call your emergency number.

  I'm a computer, so I can't help like a person can. The lesson can wait.
