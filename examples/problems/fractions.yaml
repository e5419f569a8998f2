# Try it: meno learn examples/problems/fractions.yaml
kind: problem_set
title: Adding and comparing fractions
age_group: grades_3-5
type: math_arithmetic
problems:
  # With only a question and its answer, the subject pack supplies the steps, the named errors and the solution.
  - id: same-denominator
    text: What is 2/7 + 3/7?
    correct_answer: 5/7
    skills: [adding fractions]

  - id: different-denominators
    text: What is 1/2 + 1/3?
    correct_answer: 5/6
    skills: [adding fractions]

  - id: lowest-terms
    text: Write 6/8 in lowest terms.
    correct_answer: 3/4
    form: lowest_terms
    steps:
      - text: What is the biggest number that goes into both 6 and 8?
        correct_answer: 2
        hint: Both numbers are even.
      - text: Divide the top number by that. What do you get?
        correct_answer: 3
    known_errors:
      - answer: 3/8
        misconception_id: divided_only_the_top
        feedback: You divided the top number. Do the same to the bottom one.
    solution: Both 6 and 8 can be divided by 2. That gives 3 on top and 4 on the bottom, so 6/8 = 3/4.
    skills: [equivalent fractions]

  - id: biggest-slice
    text: Three pizzas are the same size. Which slice is the biggest?
    choices: [1/8 of a pizza, 1/3 of a pizza, 1/5 of a pizza]
    correct_answer: B
    hints:
      - The bottom number says how many slices the pizza was cut into.
      - Do more slices make each one bigger or smaller?
    known_errors:
      - answer: A
        misconception_id: bigger_denominator_is_bigger
        feedback: Eight is the biggest number, but more slices means smaller slices.
    solution: The fewer the slices, the bigger each one is. So 1/3 of a pizza is the biggest.
    skills: [comparing fractions]

  - id: ribbon
    text: Mina has a ribbon that is 20 cm long. She uses 3/4 of it. How many centimetres does she use?
    correct_answer: 15
    unit: cm
    weight: 2
    steps:
      - text: To find one quarter of the ribbon, do we multiply or divide by 4?
        keywords: [divide, split, share]
        wrong_keywords: [multiply, times]
      - text: How many centimetres long is one quarter?
        correct_answer: 5
        hint: Share 20 into 4 equal parts.
    known_errors:
      - answer: 5
        misconception_id: found_one_part
        feedback: That is one quarter of the ribbon. Mina uses three quarters.
    solution: One quarter of 20 cm is 5 cm. Three quarters is 3 × 5 = 15 cm.
    skills: [fraction of an amount]
