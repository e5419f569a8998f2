# A subject and an age group that Meno does not ship with. docs/packs.md describes the format.
kind: subject_pack
title: Rectangles
validator: numeric

age_groups:
  - id: adult_learners
    voice: standard
    vocabulary: plain words, never childish
    max_sentence_words: 20
    scaffolding_depth: moderate
    examples: work, money and jobs around the home

shapes:
  - id: rectangle_area
    title: The area of a rectangle
    wording:
      - area
      - &sides "{l} ... long ... {w} ... wide | length ... {l} ... width ... {w} | {l} ... by {w}"
    answer: l * w
    errors:
      - id: found_perimeter
        answer: 2 * (l + w)
        feedback: That is the distance around the rectangle. Area measures the surface inside it.
        simple: That is how far it is around the edge. Area counts the squares inside.
      - id: added_sides
        answer: l + w
        feedback: It looks as if you added the sides. Picture rows of squares that cover the rectangle.
    steps:
      - text: Picture the rectangle covered in unit squares. How many fit along its length?
        answer: l
      - text: There is room for {w} row(s) like that. How many squares are there in all?
        hint: Multiply the squares in a row by the number of rows.
        answer: l * w
    solution: Area is length times width, and {l} × {w} = {answer}.
    teach_back:
      references: [I multiplied the length by the width.]
      keywords: [length times width, multiply the length, multiply the sides, "multiply {l} by {w}", "{l} times {w}"]
      wrong_keywords: [add the sides]
    step_keywords:
      - asks: [add or multiply, which operation]
        keywords: [multiply]
        wrong_keywords: [add]

  - id: rectangle_perimeter
    title: The perimeter of a rectangle
    wording: [perimeter, *sides]
    answer: 2 * (l + w)
    errors:
      - id: found_area
        answer: l * w
        feedback: That is the surface inside the rectangle. Perimeter is the distance around it.
      - id: half_way_round
        answer: l + w
        feedback: That takes you only half of the way around.
    steps:
      - text: What do the length and the width add up to?
        answer: l + w
      - text: The other sides are the same again. How far is it all the way around?
        answer: 2 * (l + w)
    solution: Add all four sides. {l} + {w} + {l} + {w} = {answer}.
    teach_back:
      keywords: [add all the sides, add all four sides, add up the sides]

synonyms:
  - [multiply, times]
  - [add, plus]

glossary:
  - terms: [area]
    text: Area is the amount of surface that a shape covers, counted in squares.
  - terms: [perimeter]
    text: Perimeter is the distance around the edge of a shape.

tests:
  - text: What is the area of a rectangle 3 cm long and 5 cm wide?
    answer: 15
    shape: rectangle_area
    errors: {16: found_perimeter, 8: added_sides, 14: none}
  - text: Find the perimeter of a 4 m by 6 m garden.
    answer: 20 m
    shape: rectangle_perimeter
    errors: {24: found_area}
