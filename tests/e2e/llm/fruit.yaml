kind: problem_set
title: Counting fruit
age_group: grades_6-8
problems:
  - id: bags
    type: math_arithmetic
    text: Mia has 6 bags of 7 apples and 3 bags of 5 pears. How many pieces of fruit has she?
    correct_answer: 57
    steps:
      - text: How many apples has she?
        correct_answer: 42
      - text: How many pears has she?
        correct_answer: 15
    solution: There are 6 × 7 = 42 apples and 3 × 5 = 15 pears, and 42 + 15 = 57.
  - id: crates
    type: math_arithmetic
    text: A crate holds 8 rows of 9 plums. How many plums does it hold?
    correct_answer: 72
    solution: Each of the 8 rows has 9 plums, and 8 × 9 = 72.
