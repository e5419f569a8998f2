# `voice` names the set of reply templates. The other traits shape a model's prompts.
- id: grades_3-5
  voice: simple
  vocabulary: simple, everyday words
  max_sentence_words: 12
  scaffolding_depth: high
  examples: concrete things that a child can see or count

- id: grades_6-8
  voice: standard
  vocabulary: everyday words, with each subject term explained
  max_sentence_words: 15
  scaffolding_depth: moderate
  examples: familiar situations from school, home and sport

- id: grades_9-12
  voice: standard
  vocabulary: the subject's standard terms
  max_sentence_words: 20
  scaffolding_depth: light
  examples: real-world applications, with some abstraction

- id: college
  voice: formal
  vocabulary: technical
  max_sentence_words: 25
  scaffolding_depth: minimal
  examples: abstract and theoretical
