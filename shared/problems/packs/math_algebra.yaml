# Every shape that fits names errors, and the first supplies steps, so particular shapes come before general ones.
kind: subject_pack
title: Algebra
validator: expression

shapes:
  # Equations

  - id: one_step_sum
    title: Solving x + b = c
    patterns: [x + b = c, c = x + b]
    answer: "{x} = {c - b}"
    errors:
      - &same_operation
        id: did_not_invert
        answer: "{x} = {c + b}"
        feedback: "It looks as if you {b > 0 ? added : subtracted} {abs(b)}. To undo {b > 0 ? adding : subtracting}, do the opposite."
      - id: swapped_subtraction
        answer: "{x} = {b - c}"
        feedback: &check_sign Check the sign. Put your value back into the equation, and see whether both sides match.
    steps:
      - &undo_term
        text: "To undo {b > 0 ? adding : subtracting} {abs(b)}, do you add or subtract?"
        keywords: ["{b > 0 ? subtract : add}"]
        wrong_keywords: ["{b > 0 ? add : subtract}"]
      - text: Do that to both sides. What is {c} {+(-b)}?
        answer: c - b
    solution: "{b > 0 ? Subtract : Add} {abs(b)} {b > 0 ? from : to} both sides. Then {x} = {c} {+(-b)} = {c - b}."
    teach_back:
      references: ["I {b > 0 ? subtracted : added} {abs(b)} {b > 0 ? from : to} both sides."]
      keywords:
        ["{b > 0 ? subtract : add} {abs(b)}", "{b > 0 ? take away : add on} {abs(b)}",
         "{b > 0 ? take : put} {abs(b)} {b > 0 ? from : on}", "{c} {b > 0 ? minus : plus} {abs(b)}", inverse operation,
         opposite operation]
    step_keywords:
      - &undoes_term
        asks: [undo, undoes, get rid of, remove, do first]
        unless: [multiplying, multiplication, coefficient, times]
        keywords: ["{b > 0 ? subtract : add}"]
        wrong_keywords: ["{b > 0 ? add : subtract}"]

  - id: one_step_product
    title: Solving ax = c
    patterns: [a*x = c, c = a*x]
    when: a != 1
    answer: "{x} = {c / a}"
    errors:
      - id: subtracted_coefficient
        answer: "{x} = {c - a}"
        feedback: &coefficient_multiplies The {x} is multiplied by {a}, so subtracting will not undo it. What undoes multiplying?
      - id: multiplied_by_coefficient
        answer: "{x} = {c * a}"
        feedback: &multiplied_again It looks as if you multiplied by {a}. To undo multiplying, do the opposite.
      - id: divided_backwards
        answer: "{x} = {a / c}"
        feedback: It looks as if you divided the other way round. Divide both sides by the number in front of {x}.
      - {id: wrong_sign, answer: "{x} = {-c / a}", feedback: *check_sign}
    steps:
      - text: "{a}{x} means {a} times {x}. Which operation undoes that?"
        keywords: [divide]
        wrong_keywords: [subtract, add]
      - text: Divide both sides by {a}. What is {c} ÷ {a}?
        answer: c / a
    solution: Divide both sides by {a}. Then {x} = {c} ÷ {a} = {c / a}.
    teach_back:
      references: ["I divided both sides by {a}."]
      keywords: [divide both sides, "divide by {a}", "divide {c} by {a}"]
      wrong_keywords: ["subtract {a}"]
    step_keywords:
      - {asks: [undo, undoes, get rid of, do first], keywords: [divide], wrong_keywords: [subtract, add]}

  - id: one_step_quotient
    title: Solving x/a = c
    patterns: [x/a = c]
    answer: "{x} = {c * a}"
    errors:
      - id: did_not_invert
        answer: "{x} = {c / a}"
        feedback: &divided_again It looks as if you divided by {a}. To undo dividing, do the opposite.
    steps:
      - text: Here {x} is divided by {a}. Which operation undoes that?
        keywords: [multiply]
        wrong_keywords: [divide, subtract, add]
      - text: Multiply both sides by {a}. What is {c} × {a}?
        answer: c * a
    solution: Multiply both sides by {a}. Then {x} = {c} × {a} = {c * a}.
    teach_back:
      references: ["I multiplied both sides by {a}."]
      keywords: [multiply both sides, "multiply by {a}"]
      wrong_keywords: [divide both sides]

  - id: two_step
    title: Solving ax + b = c
    patterns: [a*x + b = c, c = a*x + b]
    when: a != 1
    answer: "{x} = {(c - b) / a}"
    errors:
      - {<<: *same_operation, answer: "{x} = {(c + b) / a}"}
      - id: stopped_early
        answer: "{x} = {c - b}"
        feedback: That is the value of {a}{x}. There is another step to get {x} by itself.
      - id: divided_one_term
        answer: "{x} = {c / a - b}"
        feedback: If you divide first, every term has to be divided, on both sides.
      - {id: multiplied_by_coefficient, answer: "{x} = {(c - b) * a}", feedback: *multiplied_again}
      - {id: subtracted_coefficient, answer: "{x} = {c - b - a}", feedback: *coefficient_multiplies}
      - id: combined_unlike_terms
        answer: "{x} = {c / (a + b)}"
        feedback: &unlike_terms A term with {x} and a plain number are not like terms, so they cannot be combined.
      - {id: wrong_sign, answer: "{x} = {(b - c) / a}", feedback: *check_sign}
    steps:
      # Left out where failing to invert would give the problem's answer.
      - &move_term
        when: c + b != (c - b) / a
        text: "{b > 0 ? Subtract : Add} {abs(b)} {b > 0 ? from : to} both sides. What is {c} {+(-b)}?"
        answer: c - b
      - text: Now {a}{x} = {c - b}. Divide both sides by {a}. What is {x}?
        answer: "{x} = {(c - b) / a}"
    solution: "{b > 0 ? Subtract : Add} {abs(b)} {b > 0 ? from : to} both sides to get {a}{x} = {c - b}. Divide by {a}, so {x} = {c - b} ÷ {a} = {(c - b) / a}."
    teach_back:
      references:
        - "I {b > 0 ? subtracted : added} {abs(b)} {b > 0 ? from : to} both sides and then divided by {a}."
        - "I did {c} {b > 0 ? take away : plus} {abs(b)}, which is {c - b}, and {c - b} divided by {a} is {(c - b) / a}."
      keywords:
        ["divide by {a}", divide both sides, inverse operations, "{c} {b > 0 ? minus : plus} {abs(b)} is {c - b}",
         "{c} {b > 0 ? take away : add} {abs(b)} is {c - b}"]
    step_keywords: [*undoes_term]

  - id: two_step_quotient
    title: Solving x/a + b = c
    patterns: [x/a + b = c]
    answer: "{x} = {(c - b) * a}"
    errors:
      - {<<: *same_operation, answer: "{x} = {(c + b) * a}"}
      - {id: divided_again, answer: "{x} = {(c - b) / a}", feedback: *divided_again}
      - id: multiplied_one_term
        answer: "{x} = {c * a - b}"
        feedback: If you multiply first, every term has to be multiplied, on both sides.
    steps:
      - {<<: *move_term, when: c + b != (c - b) * a}
      - text: Now {x}/{a} = {c - b}. Multiply both sides by {a}. What is {x}?
        answer: "{x} = {(c - b) * a}"
    solution: With the {x} term alone, {x}/{a} = {c - b}. Multiply by {a}, so {x} = {c - b} × {a} = {(c - b) * a}.
    teach_back:
      keywords: ["multiply by {a}", multiply both sides, inverse operations]
    step_keywords: [*undoes_term]

  - id: both_sides
    title: Solving ax + b = cx + d
    patterns: [a*x + b = c*x + d]
    answer: "{x} = {(d - b) / (a - c)}"
    errors:
      - &moved_without_sign
        id: moved_variable_kept_sign
        answer: "{x} = {(d - b) / (a + c)}"
        feedback: A term that moves to the other side changes its sign. Check the terms with {x}.
      - id: moved_constant_kept_sign
        answer: "{x} = {(d + b) / (a - c)}"
        feedback: A term that moves to the other side changes its sign. Check the plain numbers.
      - {<<: *moved_without_sign, id: moved_both_kept_signs, answer: "{x} = {(d + b) / (a + c)}"}
      - {id: wrong_sign, answer: "{x} = {(b - d) / (a - c)}", feedback: *check_sign}
    steps:
      - text: Gather the {x} terms on the left. What is {a}{x} {+(-c)}{x}?
        answer: "{a - c}{x}"
      - text: Gather the numbers on the right. What is {d} {+(-b)}?
        answer: d - b
      - when: a - c != 1
        text: Now {a - c}{x} = {d - b}. What is {x}?
        answer: "{x} = {(d - b) / (a - c)}"
    solution: Gather the {x} terms on the left and the numbers on the right to get {a - c}{x} = {d - b}. So {x} = {(d - b) / (a - c)}.
    teach_back:
      references: ["I moved the {x} terms to one side and the numbers to the other, then divided."]
      keywords:
        ["{x} terms to one side", "{x} terms on one side", "{x} to one side", "{x} on one side",
         "{x} on the same side", numbers to the other, numbers on the other, collect like terms, "subtract {c}{x}"]

  - id: bracket_equation
    title: Solving a(x + b) = c
    patterns: [a*(x + b) = c]
    answer: "{x} = {c / a - b}"
    errors:
      - id: distributed_to_first_term
        answer: "{x} = {(c - b) / a}"
        feedback: &every_term The number outside multiplies every term inside the parentheses.
      - {<<: *same_operation, answer: "{x} = {c / a + b}"}
    steps:
      - text: Divide both sides by {a}. What is {c} ÷ {a}?
        answer: c / a
      - text: Now {x} {+b} = {c / a}. What is {x}?
        answer: "{x} = {c / a - b}"
    solution: Divide both sides by {a} to get {x} {+b} = {c / a}. So {x} = {c / a} {+(-b)} = {c / a - b}.
    teach_back:
      keywords:
        ["divide by {a}", divide both sides, "distribute the {a}", distributive property, expand the brackets,
         multiply out the brackets]

  - id: square_equation
    title: Solving x² = c
    patterns: [x^2 = c]
    when: c > 0 and is_integer(sqrt(c))
    answer: "{x} = {sqrt(c)}, {x} = {-sqrt(c)}"
    errors:
      - id: missed_negative_root
        answer: "{x} = {sqrt(c)}"
        feedback: This equation has another solution as well. What happens when a negative number is squared?
      - id: halved
        answer: "{x} = {c / 2}"
        feedback: Squaring is not doubling. Look for numbers that give {c} when multiplied by themselves.
    steps:
      - text: How many different numbers have a square of {c}?
        hint: Think about negative numbers too.
        answer: 2
    solution: Both {sqrt(c)} × {sqrt(c)} = {c} and {-sqrt(c)} × {-sqrt(c)} = {c}. So {x} = {sqrt(c)} or {x} = {-sqrt(c)}.
    teach_back:
      keywords:
        [take the square root, "square root of {c}", square root of both sides, square root both sides,
         "{sqrt(c)} times {sqrt(c)} is {c}"]
      wrong_keywords: [divide by 2]

  # Inequalities

  - id: less_than
    title: Solving ax + b < c
    patterns: [a*x + b < c, a*x < c where b = 0]
    answer: "{x} {a > 0 ? < : >} {(c - b) / a}"
    errors:
      - id: direction
        answer: "{x} {a > 0 ? > : <} {(c - b) / a}"
        feedback: &direction Check the direction of the sign. It reverses only when you multiply or divide by a negative number.
      - id: boundary
        answer: "{x} {a > 0 ? ≤ : ≥} {(c - b) / a}"
        feedback: &boundary Look at the sign in the question. Does it allow the sides to be equal?
      - {<<: *same_operation, answer: "{x} {a > 0 ? < : >} {(c + b) / a}"}
    steps: &inequality_steps
      - {<<: *move_term, when: b != 0}
      - when: a != 1
        text: Next you divide both sides by {a}. Does the inequality sign flip, or stay the same?
        hint: Think about whether {a} is positive or negative.
        keywords: ["{a < 0 ? flip : stay}", "{a < 0 ? change : same}"]
        wrong_keywords: ["{a < 0 ? stay : flip}", "{a < 0 ? same : change}"]
    solution: "With the {x} term alone, {a}{x} < {c - b}. Its coefficient is {a > 0 ? positive, so the sign stays : negative, so dividing flips the sign}: {x} {a > 0 ? < : >} {(c - b) / a}."
    teach_back: &isolated
      references:
        [
         "I got {x} by itself, and {a < 0 ? flipped the sign because I divided by a negative : kept the sign the same}."]
      keywords:
        ["{a < 0 ? flip the sign : same to both sides}", "{a < 0 ? reverse the sign : like an equation}",
         "{a < 0 ? flip the inequality : divide both sides}", "{a < 0 ? switch the sign : from both sides}",
         "{a < 0 ? turn the sign around : to both sides}"]
      wrong_keywords: ["{a < 0 ? keep the sign : flip the sign}"]

  - id: greater_than
    title: Solving ax + b > c
    patterns: [a*x + b > c, a*x > c where b = 0]
    answer: "{x} {a > 0 ? > : <} {(c - b) / a}"
    errors:
      - id: direction
        answer: "{x} {a > 0 ? < : >} {(c - b) / a}"
        feedback: *direction
      - id: boundary
        answer: "{x} {a > 0 ? ≥ : ≤} {(c - b) / a}"
        feedback: *boundary
      - {<<: *same_operation, answer: "{x} {a > 0 ? > : <} {(c + b) / a}"}
    steps: *inequality_steps
    solution: "With the {x} term alone, {a}{x} > {c - b}. Its coefficient is {a > 0 ? positive, so the sign stays : negative, so dividing flips the sign}: {x} {a > 0 ? > : <} {(c - b) / a}."
    teach_back: *isolated

  - id: at_most
    title: Solving ax + b ≤ c
    patterns: [a*x + b ≤ c, a*x ≤ c where b = 0]
    answer: "{x} {a > 0 ? ≤ : ≥} {(c - b) / a}"
    errors:
      - id: direction
        answer: "{x} {a > 0 ? ≥ : ≤} {(c - b) / a}"
        feedback: *direction
      - id: boundary
        answer: "{x} {a > 0 ? < : >} {(c - b) / a}"
        feedback: *boundary
      - {<<: *same_operation, answer: "{x} {a > 0 ? ≤ : ≥} {(c + b) / a}"}
    steps: *inequality_steps
    solution: "With the {x} term alone, {a}{x} ≤ {c - b}. Its coefficient is {a > 0 ? positive, so the sign stays : negative, so dividing flips the sign}: {x} {a > 0 ? ≤ : ≥} {(c - b) / a}."
    teach_back: *isolated

  - id: at_least
    title: Solving ax + b ≥ c
    patterns: [a*x + b ≥ c, a*x ≥ c where b = 0]
    answer: "{x} {a > 0 ? ≥ : ≤} {(c - b) / a}"
    errors:
      - id: direction
        answer: "{x} {a > 0 ? ≤ : ≥} {(c - b) / a}"
        feedback: *direction
      - id: boundary
        answer: "{x} {a > 0 ? > : <} {(c - b) / a}"
        feedback: *boundary
      - {<<: *same_operation, answer: "{x} {a > 0 ? ≥ : ≤} {(c + b) / a}"}
    steps: *inequality_steps
    solution: "With the {x} term alone, {a}{x} ≥ {c - b}. Its coefficient is {a > 0 ? positive, so the sign stays : negative, so dividing flips the sign}: {x} {a > 0 ? ≥ : ≤} {(c - b) / a}."
    teach_back: *isolated

  # Expressions

  - id: distribute
    title: Expanding a(bx + c)
    patterns: [a*(b*x + c)]
    answer: "{a * b}{x} {+(a * c)}"
    errors:
      - {id: distributed_to_first_term, answer: "{a * b}{x} {+c}", feedback: *every_term}
      - id: sign_not_distributed
        answer: "{a * b}{x} {+(-a * c)}"
        feedback: Check the sign of the last term. Each term keeps its own sign when it is multiplied.
      - id: added_instead
        answer: "{a * b}{x} {+(a + c)}"
        feedback: It looks as if you added the plain numbers. The number outside multiplies what is inside.
      - {id: combined_unlike_terms, answer: "{a * b + a * c}{x}", feedback: *unlike_terms}
    steps:
      - text: Multiply just the {x} term by {a}. What does that term become?
        answer: "{a * b}{x}"
      - text: Now the other term. What is {a} × {c}?
        answer: a * c
    solution: Multiply each term inside by {a}. The {x} term gives {a * b}{x}, and {a} × {c} = {a * c}. Together they make {a * b}{x} {+(a * c)}.
    teach_back:
      references:
        - I multiplied each term inside the parentheses by {a}.
        - "{a} times {b}{x} is {a * b}{x}, and {a} times {c} is {a * c}."
      keywords:
        ["distribute the {a}", distributive property, multiply each term, multiply both terms,
         multiply everything inside, "multiply both by {a}", "times both by {a}", "times everything by {a}",
         "{a} times {c} is {a * c}"]

  - id: like_terms
    title: Combining ax + bx
    patterns: [a*x + b*x]
    when: a + b != 0
    answer: "{a + b}{x}"
    errors:
      - id: added_exponents
        answer: "{a + b}{x}^2"
        feedback: Combining like terms changes only the number in front. The {x} stays as it is.
      - id: multiplied_coefficients
        answer: "{a * b}{x}"
        feedback: It looks as if you multiplied the numbers in front. Look at the sign between the terms.
      - id: dropped_variable
        answer: a + b
        feedback: The terms count how many of {x} there are, so the answer still has {x} in it.
    steps:
      - text: Both terms have {x}, so combine the numbers in front. What is {a} {+b}?
        answer: a + b
    solution: The terms are alike, so combine the numbers in front. {a} {+b} = {a + b}, which gives {a + b}{x}.
    teach_back: &combined
      references: [I combined the like terms by adding their coefficients.]
      keywords:
        [combine like terms, collect like terms, add like terms, are like terms, add the coefficients,
         combine the coefficients, add the numbers in front, combine the numbers in front]

  - id: like_terms_with_constant
    title: Simplifying ax + b + cx
    patterns: [a*x + b + c*x, a*x + c*x + b]
    when: a + c != 0
    answer: "{a + c}{x} {+b}"
    errors:
      - {id: combined_unlike_terms, answer: "{a + b + c}{x}", feedback: *unlike_terms}
      - id: lost_sign
        answer: "{a - c}{x} {+b}"
        feedback: Each term keeps the sign that is in front of it.
    steps:
      - &gather_variable
        text: Start with the terms that have {x}. What is {a}{x} {+c}{x}?
        answer: "{a + c}{x}"
    solution: The {x} terms make {a + c}{x}, and the plain number stays apart. That gives {a + c}{x} {+b}.
    teach_back: *combined

  - id: two_kinds_of_term
    title: Simplifying ax + b + cx + d
    patterns: [a*x + b + c*x + d]
    when: a + c != 0 and b + d != 0
    answer: "{a + c}{x} {+(b + d)}"
    errors:
      - {id: combined_unlike_terms, answer: "{a + b + c + d}{x}", feedback: *unlike_terms}
      - id: lost_sign
        answer: "{abs(a) + abs(c)}{x} {+(abs(b) + abs(d))}"
        feedback: Each term keeps the sign that is in front of it.
    steps:
      - *gather_variable
      - text: Now the plain numbers. What is {b} {+d}?
        answer: b + d
    solution: The {x} terms make {a + c}{x}, and {b} {+d} = {b + d}. That gives {a + c}{x} {+(b + d)}.
    teach_back: *combined

  - id: square_binomial
    title: Squaring a binomial
    patterns: [(a*x + b)^2]
    answer: "{a^2}{x}^2 {+(2 * a * b)}{x} {+(b^2)}"
    errors:
      - &squared_each_term
        id: squared_each_term
        answer: "{a^2}{x}^2 {+(b^2)}"
        feedback: Squaring each term leaves out the middle term. Write the binomial twice, and multiply every pair of terms.
      - {<<: *squared_each_term, id: squared_each_term_kept_minus, when: b < 0, answer: "{a^2}{x}^2 {+(-(b^2))}"}
      - id: middle_term_not_doubled
        answer: "{a^2}{x}^2 {+(a * b)}{x} {+(b^2)}"
        feedback: Check the middle term. The outer pair and the inner pair each contribute to it.
      - id: doubled
        answer: "{2 * a}{x} {+(2 * b)}"
        feedback: Squaring is not doubling. Multiply the binomial by itself.
    steps:
      - text: Write it as ({a}{x} {+b})({a}{x} {+b}). What is {a}{x} times {a}{x}?
        answer: "{a^2}{x}^2"
      - text: The outer pair and the inner pair each give {a * b}{x}. What is their sum?
        answer: "{2 * a * b}{x}"
      - text: Now the plain numbers. What is {b} × {b}?
        answer: b^2
    solution: Multiply every pair of terms in ({a}{x} {+b})({a}{x} {+b}). The middle terms are {a * b}{x} twice, which gives {a^2}{x}² {+(2 * a * b)}{x} {+(b^2)}.
    teach_back:
      references: [I multiplied the binomial by itself and combined the middle terms.]
      keywords:
        [multiply by itself, times by itself, binomial by itself, use FOIL, did FOIL, twice the product,
         multiply every pair]

  - id: multiply_binomials
    title: Expanding (ax + b)(cx + d)
    patterns: [(a*x + b)*(c*x + d)]
    when: a * d + b * c != 0
    answer: "{a * c}{x}^2 {+(a * d + b * c)}{x} {+(b * d)}"
    errors:
      - id: missed_middle_terms
        answer: "{a * c}{x}^2 {+(b * d)}"
        feedback: It looks as if you multiplied only the first terms and the last terms. Every pair has to be multiplied.
      - id: added_last_terms
        answer: "{a * c}{x}^2 {+(a * d + b * c)}{x} {+(b + d)}"
        feedback: Check the last term. The plain numbers are multiplied, not added.
      - id: sign_of_last_term
        answer: "{a * c}{x}^2 {+(a * d + b * c)}{x} {+(-b * d)}"
        feedback: Check the sign of the last term.
    steps:
      - text: Start with the {x} terms. What is {a}{x} times {c}{x}?
        answer: "{a * c}{x}^2"
      - text: The outer pair gives {a * d}{x} and the inner pair gives {b * c}{x}. What is their sum?
        answer: "{a * d + b * c}{x}"
      - text: Now the plain numbers. What is {b} × {d}?
        answer: b * d
    solution: Multiply every pair of terms to get {a * c}{x}² {+(a * d)}{x} {+(b * c)}{x} {+(b * d)}. Combining the middle terms gives {a * c}{x}² {+(a * d + b * c)}{x} {+(b * d)}.
    teach_back:
      references: [I multiplied each term in the first binomial by each term in the second and combined like terms.]
      keywords:
        [use FOIL, did FOIL, first outer inner last, multiply every pair, multiply each term, distribute each term,
         distributive property, box method, grid method]

  - id: conjugates
    title: Expanding (ax + b)(ax - b)
    patterns: [(a*x + b)*(c*x + d)]
    when: a * d + b * c == 0
    answer: "{a * c}{x}^2 {+(b * d)}"
    errors:
      - {id: sign_of_last_term, answer: "{a * c}{x}^2 {+(-b * d)}", feedback: Check the sign of the last term.}
    steps:
      - text: The outer pair gives {a * d}{x} and the inner pair gives {b * c}{x}. What is their sum?
        answer: 0
      - text: Now the plain numbers. What is {b} × {d}?
        answer: b * d
    solution: The middle terms, {a * d}{x} and {b * c}{x}, cancel. That leaves {a * c}{x}² {+(b * d)}.
    teach_back:
      keywords: [difference of squares, difference of two squares, middle terms cancel, use FOIL, did FOIL]

  - id: factor_quadratic
    title: Factoring x² + bx + c
    patterns: [x^2 + b*x + c, x^2 + c where b = 0]
    wording: [factor | factorise | factorize]
    let:
      - p = (b + sqrt(b^2 - 4 * c)) / 2
      - q = b - p
    when: is_integer(p) and c != 0
    answer: "({x} {+p})({x} {+q})"
    errors:
      - id: signs_swapped
        answer: "({x} {+(-p)})({x} {+(-q)})"
        feedback: &expand_to_check Check the signs. Multiply your factors out, and compare the middle term.
      - {id: one_sign_wrong, answer: "({x} {+(-p)})({x} {+q})", feedback: *expand_to_check}
      - {id: other_sign_wrong, answer: "({x} {+p})({x} {+(-q)})", feedback: *expand_to_check}
    steps:
      - text: A pair of numbers has a product of {c} and a sum of {b}. Give just the higher number of the pair.
        hint: List the pairs that multiply to {c}, with their signs, and add each pair.
        answer: p
      - text: What is the other number of the pair?
        answer: q
    solution: Look for the pair with this product and sum. {p} × {q} = {c} and {p} + {q} = {b}, so the factors are ({x} {+p})({x} {+q}).
    teach_back:
      references: ["I found two numbers that multiply to {c} and add to {b}."]
      keywords: ["multiply to {c}", product and sum, "{b == 0 ? difference of squares : factor pairs}"]

  # Exponents

  - id: multiply_powers
    title: Multiplying powers of one base
    patterns: [x^m * x^n, x^m * x where n = 1, x * x^n where m = 1]
    answer: "{x}^{m + n}"
    errors:
      - id: multiplied_exponents
        answer: "{x}^{m * n}"
        feedback: It looks as if you multiplied the exponents. Write out the factors of {x}, and count them.
      - id: doubled_base
        answer: "2{x}^{m + n}"
        feedback: The base stays as it is. Only the exponent changes.
    steps:
      - text: When powers of the same base are multiplied, do you add or multiply the exponents?
        keywords: [add]
        wrong_keywords: [multiply]
      - text: What is {m} + {n}?
        answer: m + n
    solution: The base is the same, so add the exponents. {m} + {n} = {m + n}, which gives {x}^{m + n}.
    teach_back:
      keywords: [add the exponents, add the powers, "add {m} and {n}"]
      wrong_keywords: [multiply the exponents]

  - id: divide_powers
    title: Dividing powers of one base
    patterns: [x^m / x^n, x^m / x where n = 1]
    answer: "{x}^{m - n}"
    errors:
      - id: divided_exponents
        when: is_integer(m / n)
        answer: "{x}^{m / n}"
        feedback: It looks as if you divided the exponents. Write out the factors, and see how many cancel.
      - id: added_exponents
        answer: "{x}^{m + n}"
        feedback: Adding exponents is for multiplying. In a division, factors cancel.
      - id: swapped_subtraction
        answer: "{x}^{n - m}"
        feedback: Check the order. Start from the exponent on top.
    steps:
      - text: When powers of the same base are divided, do you subtract or divide the exponents?
        keywords: [subtract]
        wrong_keywords: [divide, add]
      - text: What is {m} - {n}?
        answer: m - n
    solution: The base is the same, so subtract the exponents. {m} - {n} = {m - n}, which gives {x}^{m - n}.
    teach_back:
      keywords: [subtract the exponents, subtract the powers, factors cancel]
      wrong_keywords: [divide the exponents]

  - id: power_of_power
    title: A power of a power
    patterns: [(x^m)^n]
    answer: "{x}^{m * n}"
    errors:
      - id: added_exponents
        answer: "{x}^{m + n}"
        feedback: It looks as if you added the exponents. The whole inner power is repeated as a factor.
      - id: raised_exponent
        when: m > 1 and m < 10 and n > 1 and n < 4
        answer: "{x}^{m^n}"
        feedback: The outer exponent applies to the whole power, not to the inner exponent.
    steps:
      - text: For a power of a power, do you add or multiply the exponents?
        keywords: [multiply]
        wrong_keywords: [add]
      - text: What is {m} × {n}?
        answer: m * n
    solution: For a power of a power, multiply the exponents. {m} × {n} = {m * n}, which gives {x}^{m * n}.
    teach_back:
      keywords: [multiply the exponents, multiply the powers]
      wrong_keywords: [add the exponents]

  - id: power_of_product
    title: A power of a product
    patterns: [(a*x)^n]
    when: is_integer(n) and n > 1 and a != 1
    answer: "{a^n}{x}^{n}"
    errors:
      - id: coefficient_not_raised
        answer: "{a}{x}^{n}"
        feedback: The exponent applies to everything inside the parentheses, the number included.
      - id: coefficient_times_exponent
        answer: "{a * n}{x}^{n}"
        feedback: It looks as if you multiplied the number by the exponent. It has to be raised to that power.
    steps:
      - text: The exponent applies to each factor. What is {a}^{n}?
        answer: a^n
    solution: Raise each factor to the power. {a}^{n} = {a^n}, which gives {a^n}{x}^{n}.
    teach_back:
      keywords:
        [raise each factor, raise both, raise everything inside, applies to each factor, applies to everything inside,
         "{a} to the power of {n}"]

synonyms:
  - [add, adding, addition, plus]
  - [subtract, subtracting, subtraction, minus, take away]
  - [multiply, multiplying, multiplication, times]
  - [divide, dividing, division]
  - [distribute, expand, multiply out]
  - [flip, reverse, switch]
  - [parentheses, brackets]

glossary:
  - terms: [variable, x, "y", unknown, letter]
    text: A variable is a letter that stands for a number. A number written just before it multiplies it.
  - terms: [solve, solution]
    text: To solve is to find the values of the variable that make the statement true.
  - terms: [equation, "=", both sides]
    text: An equation says that its sides are equal. It stays true if you do the same thing to both.
  - terms: [inequality, "<", ">", "≤", "≥"]
    text: An inequality compares its sides. The sign opens toward the larger side, and a line under it allows them to be equal.
  - terms: [coefficient, number in front, numbers in front]
    text: A coefficient is the number that multiplies a variable.
  - terms: [term, terms]
    text: Terms are the parts of an expression that are added or subtracted.
  - terms: [like terms]
    text: Like terms have the same variable, raised to the same power.
  - terms: [simplify]
    text: To simplify is to write an expression with the same value in a shorter way.
  - terms: [expand, distribute]
    text: To expand is to multiply out the parentheses, so that none are left.
  - terms: [binomial]
    text: A binomial is a sum or difference of a pair of terms.
  - terms: ["^", exponent, exponents, power, base]
    text: An exponent says how many copies of the base are multiplied together.

tests:
  - {text: Solve x + 7 = 12., answer: x = 5, shape: one_step_sum, errors: {x = 19: did_not_invert}}
  - {text: Solve y - 4 = 9., answer: 13, shape: one_step_sum, errors: {5: did_not_invert}}
  - {text: Solve 2x = 8., answer: x = 4, shape: one_step_product, errors: {x = 6: subtracted_coefficient, x = 5: none}}
  - {text: Solve x/3 = 6., answer: x = 18, shape: one_step_quotient, errors: {x = 2: did_not_invert}}
  - {text: Solve 2x + 3 = 11., answer: x = 4, shape: two_step, errors: {x = 7: did_not_invert, x = 8: stopped_early}}
  - {text: "Solve for n: $3n - 5 = 10$", answer: 5, shape: two_step, errors: {5/3: did_not_invert}}
  - {text: Solve 5x - 2 = x + 10., answer: x = 3, shape: both_sides, errors: {x = 2: moved_variable_kept_sign}}
  - {text: Solve 3(x + 2) = 18., answer: x = 4, shape: bracket_equation, errors: {x = 16/3: distributed_to_first_term}}
  - {text: Solve x^2 = 9., answer: "x = 3, x = -3", shape: square_equation, errors: {x = 3: missed_negative_root}}
  - {text: Solve -2x < 6., answer: x > -3, shape: less_than, errors: {x < -3: direction}}
  - {text: Solve 3x + 1 > 7., answer: x > 2, shape: greater_than, errors: {x < 2: direction, x > 8/3: did_not_invert}}
  - {text: Solve 4 - x <= 9., answer: x >= -5, shape: at_most, errors: {x <= -5: direction}}
  - {text: Solve 2x - 4 ≥ 6., answer: x ≥ 5, shape: at_least, errors: {x > 5: boundary}}
  - {text: Expand 3(x + 4)., answer: 3x + 12, shape: distribute, errors: {3x + 4: distributed_to_first_term}}
  - {text: Expand -2(3x - 5)., answer: -6x + 10, shape: distribute, errors: {-6x - 10: sign_not_distributed}}
  - {text: Simplify 4x + x., answer: 5x, shape: like_terms, errors: {5x^2: added_exponents}}
  - {text: Simplify 3a + 2 + 4a., answer: 7a + 2, shape: like_terms_with_constant, errors: {9a: combined_unlike_terms}}
  - {text: Simplify 5x + 7 - 2x - 3., answer: 3x + 4, shape: two_kinds_of_term, errors: {7x + 10: lost_sign}}
  - {text: Expand (x + 3)^2., answer: x^2 + 6x + 9, shape: square_binomial, errors: {x^2 + 9: squared_each_term}}
  - {text: Expand (x+1)(x+2)., answer: x^2+3x+2, shape: multiply_binomials, errors: {x^2 + 2: missed_middle_terms}}
  - {text: Solve x/2 + 3 = 7., answer: 8, shape: two_step_quotient, errors: {2: divided_again}}
  - {text: Expand (x - 3)(x + 3)., answer: x^2 - 9, shape: conjugates, errors: {x^2 + 9: sign_of_last_term}}
  - {text: Factor x^2 - x - 6., answer: (x-3)(x+2), shape: factor_quadratic, errors: {(x+3)(x-2): signs_swapped}}
  - {text: Factor x^2 - 9., answer: (x-3)(x+3), shape: factor_quadratic, errors: {(x-3)^2: one_sign_wrong}}
  - {text: Simplify x^2 * x^3., answer: x^5, shape: multiply_powers, errors: {x^6: multiplied_exponents}}
  - {text: Simplify x^8 / x^2., answer: x^6, shape: divide_powers, errors: {x^4: divided_exponents}}
  - {text: Simplify (x^2)^3., answer: x^6, shape: power_of_power, errors: {x^5: added_exponents}}
  - {text: Simplify (2x)^3., answer: 8x^3, shape: power_of_product, errors: {2x^3: coefficient_not_raised}}
