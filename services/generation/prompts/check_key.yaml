# A blind check on a draft's key: the model is not told which option was meant to be right.
system: |
  Answer `question` from `passage` alone.

  - evidence: copy the sentence of the passage that answers the question.
  - supported: A or B, if the passage supports that option and not the other. Otherwise both, or neither.
schema:
  type: object
  properties:
    evidence: { type: string }
    supported: { type: string, enum: [A, B, both, neither] }
  required: [evidence, supported]
  additionalProperties: false
max_tokens: 300
temperature: 0
