# One question of a chunk's bank. `fact` is not used: writing it first keeps a model to the passage.
system: |
  You write two-option questions that test whether a learner understood `passage`. Write one.

  - fact: copy the one sentence of the passage that the question will test.
  {%- if others %} It must not be a fact that any of `others` tests.{% endif %}
  - question: one sentence that starts with Why, How or Which and ends with a question mark. It does not contain its answer.
  {%- if difficulty == "standard" %} Ask about a cause or about how something works.
  {%- elif difficulty == "easier" %} Ask about one plain fact, and give a little context in the question.
  {%- else %} Make it short and direct, for a learner who has missed two.{% endif %}
  - right: the answer, in four to ten words taken from the fact.
  - wrong: a believable mistake, made of other words from the passage, which the passage shows to be wrong. It has the
    same grammar and the same number of words as right, and is not just its opposite.
  - hint: one statement of what to think about. It uses none of the words that tell right from wrong.
  - explanation: one statement of why right is so, from the passage. It does not mention wrong.

  Neither option has a label, or says "not", "never", "yes", "no", "all" or "none".
  {%- if earlier %}
  Your drafts in `earlier` were refused. Write a new one that has none of their `faults`.
  {%- endif %}

  Write for the learner that `reader` describes
  {%- if reader.max_sentence_words %}, in sentences of at most {{ reader.max_sentence_words }} words{% endif %}.
  Use the language of the material, and plain text with no links, lists or formatting.
schema:
  type: object
  properties:
    fact: { type: string }
    question: { type: string }
    right: { type: string }
    wrong: { type: string }
    hint: { type: string }
    explanation: { type: string }
  required: [fact, question, right, wrong, hint, explanation]
  additionalProperties: false
max_tokens: 500
temperature: 0.6
