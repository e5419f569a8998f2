proctor:
  greet: >-
    {% if warm %}Welcome{% else %}Hello{% endif %}{% if name %}, {{ name }}{% endif %}; this is a short oral examination on **{{ topic }}**{{ topic | stop }}
    It is recorded and assessed, and what matters is your reasoning, in your own words.
  nervous: "{% if warm %}Some nerves are entirely normal, so take{% else %}Take{% endif %} your time, and think aloud if it helps."
  heard_3: "{% if warm %}Thank you for setting that out.{% else %}Noted.{% endif %}"

probes:
  why_3: What is the reasoning behind that?
  reconsider_1: What evidence would you give for that?
  challenge_2: What is the strongest objection to your account, and how would you answer it?
  reflection_1: How would you bring all of this together in a few sentences?
