# Every shape that fits names errors, and the first supplies steps, so particular shapes come before general ones.
kind: subject_pack
title: Arithmetic
validator: numeric

shapes:
  # Fractions

  - id: add_fractions
    title: Adding fractions
    patterns: [a/b + c/d]
    when: in_fractions == 1
    let:
      - common = lcm(b, d)
      - first = a * common / b
      - second = c * common / d
    answer: a/b + c/d
    errors:
      - id: added_denominators
        answer: (a + c) / (b + d)
        feedback: &denominators_added It looks as if you added the denominators too. They give the size of the parts, so they are not added.
        simple: &bottoms_added It looks like you added the bottom numbers too. They only tell you how big the pieces are.
      - &unscaled
        id: numerators_not_scaled
        answer: (a + c) / common
        feedback: When you change a denominator, multiply its numerator by the same number.
        simple: When you change the bottom number, change the top number the same way.
      - {<<: *unscaled, id: numerators_kept, when: b != d, answer: (a + c) / (b * d)}
      - id: multiplied_denominators
        when: b == d
        answer: (a + c) / (b * d)
        feedback: The denominators already match, so the denominator stays as it is.
        simple: The bottom numbers already match. That number stays the same.
    steps:
      - &common_denominator
        when: b != d
        text: What is the lowest common denominator of {a}/{b} and {c}/{d}?
        simple: What is the smallest number that {b} and {d} both go into?
        hint: List the multiples of {max(b, d)}. Stop when {min(b, d)} goes into it too.
        answer: common
      - &scale_first
        when: b != common
        text: "{a}/{b} = ?/{common}. What number is missing from the top?"
        simple: "{a}/{b} = ?/{common}. What number goes on top?"
        hint: The bottom is multiplied by {common / b}. Do the same to the top.
        answer: first
      - &scale_second
        when: d != common
        text: "{c}/{d} = ?/{common}. What number is missing from the top?"
        simple: "{c}/{d} = ?/{common}. What number goes on top?"
        hint: The bottom is multiplied by {common / d}. Do the same to the top.
        answer: second
      - text: The denominators match, so add only the numerators. What is {first} + {second}?
        simple: The bottom numbers match, so add just the tops. What is {first} + {second}?
        answer: first + second
    solution: With a common denominator, add the numerators. {first}/{common} + {second}/{common} = {answer}.
    simple_solution: When the bottom numbers match, add just the tops. {first}/{common} + {second}/{common} = {answer}.
    teach_back:
      references:
        - I made the denominators the same and then added the numerators.
        - "{first} + {second} is {first + second} and the bottom stays {common}."
        - I made {a}/{b} into {first}/{common} and {c}/{d} into {second}/{common}, and the tops make {first + second}.
        - I made the bottoms {common}, so it was {first}/{common} plus {second}/{common}, which is {first + second}/{common}.
      keywords:
        [common denominator, same denominator, same bottom number, make the bottoms the same,
         make the bottom numbers the same, make the denominators the same, make the bottoms match,
         "make the bottoms {common}", "{b == d ? bottom stays : bottoms the same}",
         "{b == d ? bottom number stays : bottom numbers the same}",
         "{b == d ? denominator stays : denominators the same}", "{b == d ? keep the bottom : change the bottoms}",
         "{b == d ? keep the denominator : change the denominators}", add the numerators, add the tops,
         add the top numbers, "{first} plus {second} is {first + second}", "{first} + {second} is {first + second}",
         "{first} + {second} = {first + second}", "{common} stays the same", bottoms are the same,
         "{b == d ? bottom numbers are the same : change the bottom numbers}"]
      wrong_keywords: [add the denominators, add the bottoms]
    step_keywords:
      - &before_adding
        asks: [need before, do first, have to be the same, need to be the same]
        keywords: [denominator]
        wrong_keywords: [numerator]

  - id: subtract_fractions
    title: Subtracting fractions
    patterns: [a/b - c/d]
    when: in_fractions == 1
    let:
      - common = lcm(b, d)
      - first = a * common / b
      - second = c * common / d
    answer: a/b - c/d
    errors:
      - id: subtracted_denominators
        answer: (a - c) / (b - d)
        feedback: It looks as if you subtracted the denominators too. Find a common denominator, and keep it.
        simple: It looks like you took away the bottom numbers too. Make them match first.
      - id: subtracted_denominators_unsigned
        answer: abs(a - c) / abs(b - d)
        feedback: It looks as if you subtracted the denominators too. Find a common denominator, and keep it.
        simple: It looks like you took away the bottom numbers too. Make them match first.
      - {<<: *unscaled, answer: (a - c) / common}
    steps:
      - *common_denominator
      - *scale_first
      - *scale_second
      - text: The denominators match, so subtract only the numerators. What is {first} - {second}?
        simple: The bottom numbers match, so use just the tops. What is {first} - {second}?
        answer: first - second
    solution: With a common denominator, subtract the numerators. {first}/{common} - {second}/{common} = {answer}.
    simple_solution: When the bottom numbers match, use just the tops. {first}/{common} - {second}/{common} = {answer}.
    teach_back:
      references:
        - I made the denominators the same and then subtracted the numerators.
        - "{first} take away {second} is {first - second} and the bottom stays {common}."
        - I made {a}/{b} into {first}/{common} and {c}/{d} into {second}/{common}, and the tops leave {first - second}.
        - I made the bottoms {common}, so it was {first}/{common} take away {second}/{common}, which is {first - second}/{common}.
      keywords:
        [common denominator, same denominator, same bottom number, make the bottoms the same,
         make the bottom numbers the same, make the denominators the same, make the bottoms match,
         "make the bottoms {common}", "{b == d ? bottom stays : bottoms the same}",
         "{b == d ? bottom number stays : bottom numbers the same}",
         "{b == d ? denominator stays : denominators the same}", "{b == d ? keep the bottom : change the bottoms}",
         "{b == d ? keep the denominator : change the denominators}", subtract the numerators, subtract the tops,
         subtract the top numbers, take away the tops, take away the top numbers,
         "{first} take away {second} is {first - second}", "{first} minus {second} is {first - second}",
         "{common} stays the same", bottoms are the same]
      wrong_keywords: [subtract the denominators, subtract the bottoms]
    step_keywords: [*before_adding]

  - id: multiply_fractions
    title: Multiplying fractions
    patterns: [(a/b) × (c/d)]
    when: in_fractions == 1
    answer: (a * c) / (b * d)
    errors:
      - id: cross_multiplied
        answer: (a * d) / (b * c)
        feedback: It looks as if you multiplied diagonally. Multiply straight across instead.
      - id: kept_denominator
        when: b == d
        answer: a * c / b
        feedback: In multiplication the denominators are multiplied too, even when they match.
        simple: Multiply the bottom numbers too, even when they match.
    steps:
      - text: Multiply the numerators. What is {a} × {c}?
        simple: Multiply the top numbers. What is {a} × {c}?
        answer: a * c
      - text: Multiply the denominators. What is {b} × {d}?
        simple: Multiply the bottom numbers. What is {b} × {d}?
        answer: b * d
    solution: Multiply straight across. On top, {a} × {c} = {a * c}. Below, {b} × {d} = {b * d}. That makes {answer}.
    teach_back:
      references:
        - I multiplied the numerators together and the denominators together.
        - "{a} times {c} is {a * c} on top and {b} times {d} is {b * d} on the bottom."
      keywords:
        [multiply straight across, multiply across, multiply the numerators, multiply the tops, times the tops,
         top times top, "{a} times {c} is {a * c}", "{b} times {d} is {b * d}"]
      wrong_keywords: [cross multiply]

  - id: divide_fractions
    title: Dividing by a fraction
    patterns: [a ÷ (c/d)]
    when: in_fractions == 1
    answer: a * d / c
    errors:
      - id: inverted_dividend
        answer: c / (a * d)
        feedback: It looks as if you inverted the first number. Invert the fraction that you are dividing by.
        simple: It looks like you flipped the first number. Flip the second instead.
      - id: did_not_invert
        answer: a * c / d
        feedback: It looks as if you multiplied without inverting. Invert the second fraction first.
        simple: Flip the second fraction before you multiply.
      - id: inverted_both
        answer: d / (a * c)
        feedback: Only the fraction that you are dividing by is turned over.
    steps:
      - text: To divide by a fraction, multiply by its reciprocal. What is the reciprocal of {c}/{d}?
        simple: To divide by a fraction, flip it and multiply. What is {c}/{d} flipped over?
        hint: Swap the top and the bottom.
        answer: d / c
      - text: Now multiply. What is {a} × {d / c}?
        answer: a * d / c
    solution: To divide by {c}/{d}, multiply by its reciprocal. {a} × {d / c} = {answer}.
    simple_solution: Flip {c}/{d} over, then multiply. {a} × {d / c} = {answer}.
    teach_back:
      references:
        - I flipped the second fraction and multiplied.
        - I turned {c}/{d} upside down to get {d}/{c}, and did {a} times {d}/{c}.
      keywords:
        [multiply by the reciprocal, flip the second, keep change flip, keep flip change, invert and multiply,
         flip and multiply, flip and times, second one upside down, second fraction upside down, "flip {c}/{d}"]
      wrong_keywords: [flip the first, flip both]

  - id: fraction_times_whole
    title: A fraction times a whole number
    patterns: [(a/b) × n, n × (a/b)]
    when: in_fractions == 1 and is_integer(n)
    answer: n * a / b
    errors:
      - id: scaled_both_terms
        answer: a / b
        feedback: Multiplying the numerator and the denominator leaves the value unchanged. Multiply only the numerator.
        simple: It looks like you multiplied the top and the bottom. Multiply just the top.
      - id: scaled_denominator
        answer: a / (b * n)
        feedback: It looks as if you multiplied the denominator. That makes the parts smaller, not more of them.
        simple: It looks like you multiplied the bottom number. Multiply the top instead.
    steps:
      - text: Only the numerator is multiplied. What is {n} × {a}?
        simple: Multiply just the top number. What is {n} × {a}?
        answer: n * a
    solution: Multiply the top and keep the bottom. {n} × {a} = {n * a}, and {n * a} ÷ {b} = {answer}.
    teach_back:
      references:
        - I multiplied the numerator by the whole number and kept the denominator.
        - "{n} times {a} is {n * a} and the bottom stays {b}."
      keywords:
        [multiply the numerator, multiply the top, times the top, "{n} times {a} is {n * a}",
         "{a} times {n} is {n * a}"]
      wrong_keywords: [multiply the top and bottom]

  - id: fraction_of
    title: A fraction of a number
    wording: ["{f} of ... {n}"]
    let:
      - top = numerator(f)
      - bottom = denominator(f)
    when: in_fractions == 1 and bottom > 1 and is_integer(n)
    answer: f * n
    errors:
      - id: divided_by_fraction
        answer: n / f
        feedback: It looks as if you used the fraction upside down. Divide by the denominator, and multiply by the numerator.
        simple: Divide by the bottom number. Then multiply by the top number.
      - id: found_one_part
        answer: n / bottom
        feedback: That is the size of a single part. How many parts does the fraction ask for?
    steps:
      - text: Share {n} into {bottom} equal parts. How much is in each?
        answer: n / bottom
      - when: top != 1
        text: You need {top} of those parts. What is {n / bottom} × {top}?
        answer: f * n
    solution: Each part is {n} ÷ {bottom} = {n / bottom}. Taking {top} part(s) gives {answer}.
    teach_back:
      references: ["I split {n} into {bottom} parts of {n / bottom}, and took {top} of them."]
      keywords:
        ["divide by {bottom}", divide by the denominator, divide by the bottom, "{bottom} equal parts",
         "split {n} into {bottom}", "share {n} into {bottom}", "share {n} between {bottom}"]

  - id: fraction_over_whole
    title: A fraction divided by a whole number
    patterns: [(a/b) ÷ n]
    when: in_fractions == 1 and is_integer(n) and n > 1
    answer: a / b / n
    steps:
      - text: Dividing by {n} makes each part {n} times smaller, so the denominator is multiplied. What is {b} × {n}?
        simple: Each piece gets {n} times smaller, so multiply the bottom. What is {b} × {n}?
        answer: b * n
    solution: Dividing by {n} is the same as multiplying by 1/{n}. {a}/{b} × 1/{n} = {answer}.
    teach_back:
      references: ["{b} times {n} is {b * n} and the top stays {a}."]
      keywords:
        [multiply the denominator, multiply the bottom, times the bottom, multiply by the reciprocal, keep change flip,
         "{b} times {n} is {b * n}"]

  - id: lowest_terms
    title: Writing a fraction in lowest terms
    patterns: [a/b]
    wording: [lowest | simplest | simplify | reduce]
    let:
      - factor = gcd(a, b)
    when: factor > 1
    answer: a / b
    errors:
      - &both_terms
        id: reduced_numerator_only
        answer: a / factor / b
        feedback: Divide the numerator and the denominator by the same number.
        simple: Divide the top and the bottom by the same number.
      - {<<: *both_terms, id: reduced_denominator_only, answer: a / (b / factor)}
    steps:
      - text: What is the greatest common factor of {abs(a)} and {b}?
        simple: What is the biggest number that goes into both {abs(a)} and {b}?
        answer: factor
      - text: Divide the top and the bottom of {a}/{b} by {factor}. What do you get?
        answer: a / b
    solution: Divide the top and the bottom by {factor}. {a} ÷ {factor} = {a / factor} and {b} ÷ {factor} = {b / factor}, which gives {answer}.
    teach_back:
      references: ["I divided the numerator and the denominator by {factor}."]
      keywords:
        [common factor, "divide both by {factor}", "divide by {factor}", divide the top and bottom,
         "{factor} goes into both", "{factor == 2 ? halve both : cancel a factor}",
         "{factor == 2 ? halve the top and bottom : cancel the top and bottom}"]

  - id: add_mixed_numbers
    title: Adding mixed numbers
    patterns: [a + b]
    let:
      - part_a = a - floor(a)
      - part_b = b - floor(b)
      - wholes = floor(a) + floor(b)
    when: in_fractions == 1 and a > 0 and b > 0 and wholes > 0 and part_a * part_b > 0
    answer: a + b
    errors:
      - id: added_denominators
        answer: wholes + (numerator(part_a) + numerator(part_b)) / (denominator(part_a) + denominator(part_b))
        feedback: *denominators_added
        simple: *bottoms_added
    steps:
      - text: Add the whole numbers first. What is {floor(a)} + {floor(b)}?
        answer: wholes
      - text: Now add the fractions. What is {part_a} + {part_b}?
        hint: Make the bottom numbers match first.
        answer: part_a + part_b
    solution: The whole numbers make {wholes}, and {part_a} + {part_b} = {part_a + part_b}. Together that is {answer}.
    teach_back:
      keywords: [add the whole numbers, add the wholes, whole numbers first, common denominator, improper fractions]

  - id: subtract_mixed_numbers
    title: Subtracting mixed numbers
    patterns: [a - b]
    let:
      - part_a = a - floor(a)
      - part_b = b - floor(b)
    when: in_fractions == 1 and a > b and b > 1 and part_b > part_a
    answer: a - b
    errors:
      - id: did_not_regroup
        answer: floor(a) - floor(b) + part_b - part_a
        feedback: The fraction being taken away is the larger, so regroup a whole before you subtract.
        simple: There are not enough pieces to take away. Break up a whole first.
    steps:
      - text: Regroup a whole from the first number. What is 1 + {part_a}, as an improper fraction?
        when: part_a > 0
        answer: 1 + part_a
      - text: With a whole regrouped, subtract the fraction parts. What is {1 + part_a} - {part_b}?
        answer: 1 + part_a - part_b
    solution: Regroup a whole. The fractions give {1 + part_a} - {part_b} = {1 + part_a - part_b}, and the wholes give {floor(a) - 1} - {floor(b)} = {floor(a) - 1 - floor(b)}. Together that is {answer}.
    teach_back:
      keywords:
        [regroup a whole, borrow a whole, borrow 1, "borrow from {floor(a)}", borrow from the whole, break up a whole,
         improper fractions]

  # Decimals

  - id: add_decimals
    title: Adding decimals
    patterns: [a + b]
    let:
      - scale = 10^max(decimal_places(a), decimal_places(b))
    when: in_fractions == 0 and scale > 1 and a > 0 and b > 0
    answer: a + b
    errors:
      - &line_up
        id: misaligned_places
        answer: (a * 10^decimal_places(a) + b * 10^decimal_places(b)) / scale
        feedback: Line up the decimal points, so that each digit meets a digit of the same place value.
        simple: Line up the decimal points first. Then work column by column.
      - id: carry_kept_after_point
        when: a - floor(a) + b - floor(b) >= 1
        answer: floor(a) + floor(b) + (a - floor(a) + b - floor(b)) / 10
        feedback: The parts after the point make at least a whole. Carry that across the decimal point.
    steps:
      - text: Set the decimal points aside by multiplying both numbers by {scale}. What is {a * scale} + {b * scale}?
        simple: Make both numbers {scale} times bigger. What is {a * scale} + {b * scale}?
        answer: (a + b) * scale
      - text: Now scale back. What is {(a + b) * scale} ÷ {scale}?
        hint: &move_point Move the decimal point {log10(scale)} place(s) to the left.
        answer: a + b
    solution: Line up the decimal points and add. The digits give {a * scale} + {b * scale} = {answer * scale}, so {a} + {b} = {answer}.
    teach_back: &lined_up
      references: [I lined up the decimal points and worked column by column.]
      keywords: [line up the decimal, line up the points, line up the place values]

  - id: subtract_decimals
    title: Subtracting decimals
    patterns: [a - b]
    let:
      - scale = 10^max(decimal_places(a), decimal_places(b))
      - short = 10^decimal_places(a)
    when: in_fractions == 0 and scale > 1 and a > 0 and b > 0
    answer: a - b
    errors:
      - id: extra_digits_brought_down
        when: a > b and short < scale
        answer: a + b - 2 * floor(b * short) / short
        feedback: It looks as if you brought the last digits straight down. Fill the empty places first, then regroup.
      - {<<: *line_up, when: a > b, answer: abs(a * short - b * 10^decimal_places(b)) / scale}
    steps:
      - text: Set the decimal points aside by multiplying both numbers by {scale}. What is {a * scale} - {b * scale}?
        simple: Make both numbers {scale} times bigger. What is {a * scale} - {b * scale}?
        answer: (a - b) * scale
      - text: Now scale back. What is {(a - b) * scale} ÷ {scale}?
        hint: *move_point
        answer: a - b
    solution: Line up the decimal points and subtract. The digits give {a * scale} - {b * scale} = {answer * scale}, so {a} - {b} = {answer}.
    teach_back: *lined_up

  - id: multiply_decimals
    title: Multiplying decimals
    patterns: [a × b]
    let:
      - whole_a = a * 10^decimal_places(a)
      - whole_b = b * 10^decimal_places(b)
      - places = decimal_places(a) + decimal_places(b)
    when: in_fractions == 0 and places > 0
    answer: a * b
    errors:
      - &count_places
        id: too_few_decimal_places
        answer: a * b * 10
        feedback: Check where the decimal point goes. Count the decimal places in both numbers together.
      - {<<: *count_places, id: too_many_decimal_places, answer: a * b / 10}
      - {<<: *count_places, id: decimal_point_dropped, answer: whole_a * whole_b}
    steps:
      - text: Leave out the decimal points for now. What is {whole_a} × {whole_b}?
        answer: whole_a * whole_b
      - text: How many decimal places do {a} and {b} have between them?
        simple: Count the digits after the points in {a} and {b}. How many are there in all?
        answer: places
      - text: Move the decimal point of {whole_a * whole_b} left by {places} place(s). What do you get?
        answer: a * b
    solution: Without the points, {whole_a} × {whole_b} = {whole_a * whole_b}. Moving the point {places} place(s) left gives {answer}.
    teach_back:
      references: ["I multiplied without the points, then counted the decimal places and put the point back."]
      keywords: [count the decimal places, move the decimal point]

  # Signed numbers

  - id: subtract_negative
    title: Subtracting a negative number
    patterns: [a - b]
    when: b < 0
    answer: a - b
    errors:
      - id: subtracted_the_size
        answer: a + b
        feedback: It looks as if you subtracted {-b}, but the number being subtracted is {b}. Which way does that move you?
        simple: It looks like you took away {-b}. But you are taking away {b}. That moves you the other way.
    steps:
      - text: Subtracting a negative number is the same as what, adding or subtracting?
        simple: You are taking away a negative number. Is that like adding or subtracting?
        hint: Think of a debt. If it is taken away, do you have more or less?
        keywords: [add]
        wrong_keywords: [subtract]
      - text: So {a} - {b} is the same as {a} + {-b}. What is that?
        hint: Start at {a} on the number line, and move {-b} step(s) to the right.
        answer: a - b
    solution: Subtracting a negative number is the same as adding its opposite. So {a} - {b} = {a} + {-b} = {answer}.
    simple_solution: Taking away a negative number is the same as adding. So {a} - {b} = {a} + {-b} = {answer}.
    teach_back:
      references:
        - Subtracting a negative is the same as adding, so I added {a} and {-b}.
        - Two minuses make a plus, so I did {a} plus {-b}.
      keywords:
        [same as adding, is like adding, add the opposite, two negatives make a positive, two negatives make a plus,
         two minuses make a plus, minus a minus is a plus, keep change change, "add {-b}", "{a} plus {-b}",
         "{a} + {-b}", "{-b} step(s) to the right"]
      wrong_keywords: ["{-b} step(s) to the left"]
    step_keywords:
      - asks: [same as, like, become, becomes, turn into, turns into]
        keywords: [add]
        wrong_keywords: [subtract]
      - &goes_right
        asks: [which direction, which way, what direction, left or right, right or left]
        unless: [zero, "0", negative, positive]
        keywords: [right, up, forward]
        wrong_keywords: [left, down, backward]

  - id: add_signed
    title: Adding with negative numbers
    patterns: [a + b]
    when: (a < 0 or b < 0) and b != 0
    answer: a + b
    errors:
      - id: ignored_signs
        answer: abs(a) + abs(b)
        feedback: It looks as if you added the numbers without their signs. Where is {min(a, b)} on the number line?
        simple: It looks like you missed a minus sign. Find {min(a, b)} on the number line.
      - id: added_sizes_kept_minus
        answer: -(abs(a) + abs(b))
        feedback: It looks as if you added the sizes and kept the minus sign. Numbers with opposite signs partly cancel.
        simple: "Only {min(a, b)} is negative. Adding {b} moves you to the {b > 0 ? right : left}."
    steps:
      - text: You start at {a} on the number line. Does adding {b} move you left or right?
        hint: Adding a positive number makes a value larger. Adding a negative number makes it smaller.
        keywords: ["{b > 0 ? right : left}"]
        wrong_keywords: ["{b > 0 ? left : right}"]
      # Left out where a miscount or a stray sign would be the problem's answer.
      - when: a * (a + b) < 0 and abs(abs(a + b) - abs(a)) > 1
        text: How far is it from {a} to zero?
        simple: How many steps take you from {a} to zero?
        answer: abs(a)
      - text: "Start at {a} and move {abs(b)} to the {b > 0 ? right : left}. Where do you land?"
        answer: a + b
    solution: "Start at {a} on the number line. Adding {b} moves you {abs(b)} to the {b > 0 ? right : left}, so {a} + {b} = {answer}."
    teach_back:
      references: ["I started at {a} and moved {abs(b)} step(s) to the {b > 0 ? right : left}."]
      keywords:
        ["{abs(b)} step(s) to the {b > 0 ? right : left}", "{abs(b)} to the {b > 0 ? right : left}",
         "move {b > 0 ? right : left} {abs(b)}", "move {abs(b)} {b > 0 ? right : left}",
         "go {b > 0 ? up : down} {abs(b)}", "count {b > 0 ? up : back} {abs(b)}", "count {b > 0 ? up : back} from {a}",
         "count {b > 0 ? on : down} {abs(b)}", "{a * b < 0 ? sign of the bigger : both are negative}"]
      wrong_keywords: ["move {abs(b)} step(s) to the {b > 0 ? left : right}"]

  - id: subtract_past_zero
    title: Subtracting to a negative answer
    patterns: [a - b]
    when: b > 0 and a < b
    answer: a - b
    errors:
      - id: swapped_order
        when: a > 0
        answer: b - a
        feedback: It looks as if you swapped the numbers. Order matters in subtraction, so start from {a}.
        simple: It looks like you swapped the numbers. Start at {a}, then take away {b}.
      - id: two_minuses_made_plus
        when: a < 0
        answer: b - a
        feedback: These minus signs do not cancel. You start at a negative number and move further left.
    steps:
      - text: You start at {a} on the number line. Does subtracting {b} move you left or right?
        simple: You start at {a} on the number line. Does taking away {b} move you left or right?
        keywords: [left]
        wrong_keywords: [right]
      - when: a > 0
        text: Moving {a} to the left takes you to zero. How much of the {b} is still to go?
        answer: b - a
      - text: Start at {a} and move {b} to the left. Where do you land?
        answer: a - b
    solution: Start at {a} on the number line. Subtracting {b} moves you {b} to the left, so {a} - {b} = {answer}.
    teach_back:
      references: ["I started at {a} and moved {b} step(s) to the left."]
      keywords:
        ["{b} step(s) to the left", "{b} to the left", "move left {b}", "move {b} left", "go down {b}", "go back {b}",
         "count back {b}", "count down {b}", "count back from {a}", "count down from {a}"]

  - id: multiply_signed
    title: Multiplying with negative numbers
    patterns: [a × b]
    when: (a < 0 or b < 0) and a * b != 0
    answer: a * b
    errors:
      - &sign_rule
        id: sign_rule
        answer: -(a * b)
        feedback: Check the sign. Are the signs of {a} and {b} the same or different, and what does that give?
    steps:
      - &sign_of_result
        text: Look at the signs of {a} and {b}. Will the answer be positive or negative?
        hint: Matching signs give a positive answer. Different signs give a negative answer.
        keywords: ["{a * b > 0 ? positive : negative}"]
        wrong_keywords: ["{a * b > 0 ? negative : positive}"]
      - text: Leave out the signs for now. What is {abs(a)} × {abs(b)}?
        answer: abs(a * b)
    solution: "Without the signs, {abs(a)} × {abs(b)} = {abs(answer)}. The signs {a * b > 0 ? match : differ}, so the answer is {answer}."
    teach_back:
      references: ["I multiplied {abs(a)} by {abs(b)}, and {a * b > 0 ? two negatives make a positive : a negative times a positive is negative}."]
      keywords:
        - "{a * b > 0 ? two negatives make a positive : different signs}"
        - "{a * b > 0 ? same signs : only one negative}"
        - "{a * b > 0 ? negative times a negative is positive : negative times a positive is negative}"
    step_keywords:
      - &which_sign
        asks: [answer be positive or negative, answer positive or negative, sign of the answer, sign will the answer]
        keywords: ["{a * b > 0 ? positive : negative}"]
        wrong_keywords: ["{a * b > 0 ? negative : positive}"]

  - id: divide_signed
    title: Dividing with negative numbers
    patterns: [a ÷ b]
    when: (a < 0 or b < 0) and a != 0
    answer: a / b
    errors:
      - {<<: *sign_rule, answer: -(a / b)}
    steps:
      - *sign_of_result
      - text: Leave out the signs for now. What is {abs(a)} ÷ {abs(b)}?
        answer: abs(a / b)
    solution: "Without the signs, {abs(a)} ÷ {abs(b)} = {abs(answer)}. The signs {a * b > 0 ? match : differ}, so the answer is {answer}."
    teach_back:
      references: ["I divided {abs(a)} by {abs(b)}, and {a * b > 0 ? two negatives make a positive : different signs give a negative}."]
      keywords: ["{a * b > 0 ? two negatives make a positive : different signs}", "{a * b > 0 ? same signs : only one negative}"]
    step_keywords: [*which_sign]

  # The four operations

  - id: add
    title: Adding
    patterns: [a + b]
    let:
      - units = mod(floor(a), 10)
      - ones = mod(floor(b), 10)
      - rest = mod(floor(b), 10^floor(log10(max(b, 1))))
    answer: a + b
    errors:
      - &wrong_sign
        id: wrong_sign
        answer: -(a + b)
        feedback: Check the sign of your answer. Picture the number line, and see which side you end on.
        simple: Check the sign. Which side of the number line do you end on?
      - id: subtracted_instead
        answer: a - b
        feedback: It looks as if you subtracted. Look at the sign between the numbers.
      - id: subtracted_other_way
        when: a > 0 and b > a
        answer: b - a
        feedback: It looks as if you subtracted. Look at the sign between the numbers.
      - &multiplied
        id: multiplied_instead
        answer: a * b
        feedback: It looks as if you multiplied. Look at the sign between the numbers.
      - id: carry_dropped
        when: is_integer(a) and is_integer(b) and min(a, b) > 0 and max(a, b) > 10 and mod(a, 10) + ones >= 10
        answer: a + b - 10
        feedback: The last column adds up to more than a digit can hold. Did you carry?
    steps:
      - when: is_integer(a) and is_integer(b) and a >= 0 and rest > 0
        text: Split {b} into {b - rest} and {rest}. What is {a} + {b - rest}?
        answer: a + b - rest
      - when: is_integer(a) and is_integer(b) and a >= 0 and rest > 0
        text: Now add the rest. What is {a + b - rest} + {rest}?
        answer: a + b
      - when: is_integer(a) and is_integer(b) and a >= 0 and b > 0 and rest == 0
        text: Start at {a} and count on {b}. Where do you land?
        answer: a + b
    solution: Start with {a} and add {b}. {a} + {b} = {answer}.
    teach_back:
      references:
        - I added {a} and {b} together.
        - I started at {a} and counted on {b}.
        - "{a} plus {b - rest} is {a + b - rest}, and {rest} more is {a + b}."
        - "{a - units} plus {b - ones} is {a + b - units - ones}, and {units} plus {ones} is {units + ones}. {units + ones > 9 ? I carried the 1, and that : That} makes {a + b}."
      keywords:
        ["count on {b}", "count on {a}", "count up {b}", "count up {a}", "count on from {a}", "count on from {b}",
         "count up from {a}", "count up from {b}", add together, "add {b}", "add {a}", add the tens, add the ones,
         "{a} plus {b - rest} is {a + b - rest}", "{units + ones > 9 ? carry the 1 : ones and then the tens}",
         "{a - units} plus {b - ones} is {a + b - units - ones}", "add {b - rest}"]
      wrong_keywords: [multiply]
    step_keywords:
      - asks: &which_operation [adding or subtracting, add or subtract, subtracting or adding, which operation, what operation]
        unless: &rewritten [same as, like, become, becomes, undo, undoes, opposite, inverse, check]
        keywords: [add]
        wrong_keywords: [subtract, multiply, divide]
      - {<<: *goes_right, when: b > 0}
      - &goes_left
        <<: *goes_right
        when: b < 0
        keywords: [left, down, backward]
        wrong_keywords: [right, up, forward]
      - &negative_start
        asks: ["what does {a} mean"]
        when: a < 0
        keywords: [negative, below zero, less than zero, left of zero]
        wrong_keywords: [positive, above zero, right of zero]

  - id: subtract_with_borrowing
    title: Explaining a subtraction that borrows a ten
    patterns: [a - b]
    let:
      - tens = mod(floor(a / 10), 10)
      - top = mod(floor(a), 10) + 10
      - ones = mod(floor(b), 10)
      - taken = mod(floor(b / 10), 10)
    when: is_integer(a) and is_integer(b) and a > b and b > 0 and top < ones + 10 and tens > taken
    answer: a - b
    teach_back:
      references:
        - I borrowed a ten from the {tens}. {top} take away {ones} is {top - ones}, and {tens - 1} take away {taken} is {tens - 1 - taken}, so it is {a - b}.
        - I borrowed 1 from the {tens}. {top} take away {ones} is {top - ones}, and {tens - 1} take away {taken} is {tens - 1 - taken}, so it is {a - b}.
        - I borrowed from the {tens} to make {top}. {top} take away {ones} is {top - ones}, and {tens - 1} take away {taken} is {tens - 1 - taken}, so it is {a - b}.
        - "{a} take away {b - ones} is {a - b + ones}, and then take away {ones} is {a - b}."
        - I counted up from {b} to {a}.
      keywords:
        [borrow a ten, borrow 1, borrow from the tens, "borrow from {tens}", borrow from the next column,
         regroup a ten, regroup the tens, exchange a ten, "{top} take away {ones}", "{top} minus {ones}",
         "count back {b}", "count back from {a}", "count up from {b}", "subtract {b}", "take away {b}",
         "take {b} away", "take {b} from {a}", "{b > 10 ? take away the tens : back to the ten}",
         "take away {if(b > 10, b - ones, b)}", "subtract {if(b > 10, b - ones, b)}"]
      wrong_keywords: [multiply]

  - id: subtract
    title: Subtracting
    patterns: [a - b]
    let:
      - ones = mod(floor(b), 10)
      - rest = mod(floor(b), 10^floor(log10(max(b, 1))))
    answer: a - b
    errors:
      - id: added_instead
        answer: a + b
        feedback: It looks as if you added. Look at the sign between the numbers.
      - id: smaller_from_larger
        when: is_integer(a) and is_integer(b) and a > b and b > 0 and a < 10000
        answer: >-
          abs(mod(a, 10) - ones) + 10 * abs(mod(floor(a / 10), 10) - mod(floor(b / 10), 10))
          + 100 * abs(mod(floor(a / 100), 10) - mod(floor(b / 100), 10)) + 1000 * (floor(a / 1000) - floor(b / 1000))
        feedback: It looks as if you took the smaller digit from the larger in each column. Where the top digit is too small, regroup.
        simple: Is the top digit too small in a column? Do not swap the digits. Borrow from the next column.
      - id: borrow_not_paid
        when: is_integer(a) and is_integer(b) and a > b and b > 0 and mod(a, 10) < ones
        answer: a - b + 10
        feedback: When you borrow from a column, that column goes down. Check the tens.
      - {<<: *wrong_sign, answer: b - a}
    steps:
      - when: is_integer(a) and is_integer(b) and a >= b and rest > 0
        text: Split {b} into {b - rest} and {rest}. What is {a} - {b - rest}?
        answer: a - b + rest
      - when: is_integer(a) and is_integer(b) and a >= b and rest > 0
        text: Now take away the rest. What is {a - b + rest} - {rest}?
        answer: a - b
      - when: is_integer(a) and is_integer(b) and a >= b and b > 0 and rest == 0
        text: Start at {a} and count back {b}. Where do you land?
        answer: a - b
    solution: "{a} - {b} = {answer}. To check, add back: {answer} + {b} = {a}."
    teach_back:
      references:
        - I took {b} away from {a}.
        - "{a} take away {b - rest} is {a - b + rest}, and {rest} less is {a - b}."
      keywords:
        ["count back {b}", "count back from {a}", "count up from {b}", borrow from the next column, "subtract {b}",
         "take away {b}", "take {b} away", "take {b} from {a}", "take away {b - rest}", "subtract {b - rest}",
         borrow from the hundreds, regroup the hundreds, subtract the ones, subtract the tens, take away the ones,
         take away the tens]
      wrong_keywords: [multiply]
    step_keywords:
      - asks: *which_operation
        unless: *rewritten
        when: b >= 0
        keywords: [subtract]
        wrong_keywords: [add, multiply, divide]
      - {<<: *goes_left, when: b > 0}
      - *negative_start

  - id: multiply
    title: Multiplying
    patterns: [a × b]
    let:
      - big = max(a, b)
      - small = min(a, b)
      - counts = if(is_integer(a) and is_integer(b) and small > 1, 1, 0)
      # One factor is split, so that its first part is easy: tens or hundreds, else five, else a double.
      - split = if(big > 5, big, small)
      - other = if(big > 5, small, big)
      - place = 10^floor(log10(max(big, 1)))
      - easy = if(big >= 10, place * floor(big / place), if(big > 5, 5, 2))
      - rest = split - easy
    answer: a * b
    errors:
      - id: added_instead
        answer: a + b
        feedback: It looks as if you added. Look at the sign between the numbers.
    steps:
      - when: counts == 1 and small == 2 and big < 10
        text: Multiplying by 2 is doubling. What is {big} + {big}?
        answer: a * b
      - when: &splits counts == 1 and rest > 0 and (small > 2 or big > 10)
        text: Split {split} into {easy} and {rest}. What is {easy} × {other}?
        answer: easy * other
      - when: counts == 1 and rest > 1 and (small > 2 or big > 10)
        text: Now the other part. What is {rest} × {other}?
        answer: rest * other
      - when: *splits
        text: Add the last {rest} group(s) of {other}. What is {easy * other} + {rest * other}?
        answer: a * b
      - when: &round counts == 1 and rest == 0 and big > max(place, 10)
        text: "{big} is {big / place} × {place}, so start small. What is {big / place} × {small}?"
        answer: big / place * small
      - when: *round
        text: Now make that {place} times bigger. What is {big / place * small} × {place}?
        answer: a * b
      - when: counts == 1 and big == place
        text: Count up by {big}, {small} times. Where do you land?
        answer: a * b
    solution: Take {a} group(s) of {b}. {a} × {b} = {answer}.
    teach_back:
      references:
        - I multiplied {a} by {b}, which is {a} group(s) of {b}.
        - "{easy} times {other} is {easy * other}, and {rest} times {other} is {rest * other}, which makes {a * b}."
      keywords:
        ["groups of {b}", "groups of {a}", "lots of {b}", "lots of {a}", "count by {b}", "count by {a}",
         "count in {b}", "count in {a}", "{a} times table", "{b} times table", "multiply {a} by {b}",
         "multiply {b} by {a}", "multiply {a} and {b}", multiply together, "add {a} {b} times", "add {b} {a} times",
         "{easy} times {other} is {easy * other}", "{other} times {easy} is {easy * other}"]
    step_keywords:
      - asks: [which operation, what operation, multiplying or dividing, multiply or divide, adding or multiplying]
        unless: *rewritten
        keywords: [multiply]
        wrong_keywords: [add, subtract, divide]

  - id: divide
    title: Dividing
    patterns: [a ÷ b]
    answer: a / b
    errors:
      - *multiplied
      - id: swapped_order
        answer: b / a
        feedback: It looks as if you divided the other way round. Order matters, so divide {a} by {b}.
        simple: It looks like you swapped the numbers. Share {a} into {b} group(s).
      - id: subtracted_instead
        when: in_fractions == 0 and a > b
        answer: a - b
        feedback: It looks as if you subtracted. Look at the sign between the numbers.
      - id: remainder_as_decimal
        when: is_integer(a) and is_integer(b) and a > b and b > 0 and mod(a, b) < 10
        answer: floor(a / b) + mod(a, b) / 10
        feedback: A remainder is not a decimal digit. What is left over has to be divided by {b} too.
    steps:
      - when: is_integer(a) and is_integer(b) and a > b and b > 0 and not is_integer(a / b)
        text: How many whole times does {b} go into {a}?
        answer: floor(a / b)
      - when: is_integer(a) and is_integer(b) and a > b and b > 0 and not is_integer(a / b)
        text: That leaves {mod(a, b)} over. What is {mod(a, b)} ÷ {b}?
        answer: mod(a, b) / b
      - when: is_integer(a / b)
        text: Think of it as multiplying. What number times {b} makes {a}?
        hint: Count up by {b} until you reach {a}.
        answer: a / b
    solution: "{a} ÷ {b} = {answer}, because {answer} × {b} = {a}."
    teach_back:
      references:
        - I worked out how many times {b} goes into {a}.
        - "{a / b} times {b} is {a}."
      keywords:
        ["{b} goes into {a}", "groups of {b}", "{b} groups", "divide by {b}", "share {a} into {b}",
         "share {a} between {b}", "split {a} into {b}", "{a / b} times {b} is {a}", "{b} times {a / b} is {a}"]
    step_keywords:
      - asks: [which operation, what operation, multiplying or dividing, multiply or divide]
        unless: *rewritten
        keywords: [divide]
        wrong_keywords: [add, subtract, multiply]

  # Order of operations

  - id: add_product
    title: Adding a product
    patterns: [a + b × c, b × c + a]
    answer: a + b * c
    errors:
      - &left_to_right
        id: left_to_right
        answer: (a + b) * c
        feedback: Check the order of operations. Multiplication and division come before addition and subtraction.
        simple: Check the order. Do × and ÷ before + and -.
      - {<<: *left_to_right, id: added_first, answer: b * (c + a)}
    steps:
      - text: Which comes first here, adding or multiplying?
        keywords: [multiply]
        wrong_keywords: [add]
      - &product_first
        text: Multiplication comes first. What is {b} × {c}?
        simple: Multiply first. What is {b} × {c}?
        answer: b * c
      - text: Now add. What is {a} + {b * c}?
        answer: a + b * c
    solution: "Multiply first: {b} × {c} = {b * c}. Then add: {a} + {b * c} = {answer}."
    teach_back: &multiplied_first
      references:
        - I multiplied {b} by {c} first, because multiplication comes first.
        - I did {b} times {c}, which is {b * c}, and then the {a}.
      keywords:
        [multiply first, multiplication first, times first, multiply before, times before, multiplication comes first,
         order of operations, use PEMDAS, use BODMAS, use BIDMAS, "{b} times {c} is {b * c}",
         "{c} times {b} is {b * c}", "{b} times {c} first", "{b} times {c} then", "{b} times {c} and then",
         "{b} times {c} which is", "{b} times {c} equals {b * c}", "{b} × {c} = {b * c}", "{b} × {c} is {b * c}",
         "{b} x {c} is {b * c}", "{b} x {c} = {b * c}", "{b} × {c} first", "multiply {b} by {c}",
         "multiply {b} and {c}"]
      wrong_keywords: [add first, subtract first]
    step_keywords: &multiply_comes_first
      - asks: [comes first, do first, operation first]
        keywords: [multiply]
        wrong_keywords: [add, subtract]

  - id: subtract_product
    title: Subtracting a product
    patterns: [a - b × c]
    answer: a - b * c
    errors:
      - {<<: *left_to_right, answer: (a - b) * c}
    steps:
      - *product_first
      - text: Now subtract. What is {a} - {b * c}?
        answer: a - b * c
    solution: "Multiply first: {b} × {c} = {b * c}. Then subtract: {a} - {b * c} = {answer}."
    teach_back: *multiplied_first
    step_keywords: *multiply_comes_first

  - id: subtract_from_product
    title: Subtracting from a product
    patterns: [b × c - a]
    answer: b * c - a
    errors:
      - {<<: *left_to_right, id: subtracted_first, answer: b * (c - a)}
    steps:
      - *product_first
      - text: Now subtract. What is {b * c} - {a}?
        answer: b * c - a
    solution: "Multiply first: {b} × {c} = {b * c}. Then subtract: {b * c} - {a} = {answer}."
    teach_back: *multiplied_first
    step_keywords: *multiply_comes_first

  - id: add_quotient
    title: Adding a quotient
    patterns: [a + b ÷ c]
    when: in_fractions == 0
    answer: a + b / c
    errors:
      - {<<: *left_to_right, answer: (a + b) / c}
    steps:
      - &quotient_first
        text: Division comes first. What is {b} ÷ {c}?
        simple: Divide first. What is {b} ÷ {c}?
        answer: b / c
      - text: Now add. What is {a} + {b / c}?
        answer: a + b / c
    solution: "Divide first: {b} ÷ {c} = {b / c}. Then add: {a} + {b / c} = {answer}."
    teach_back: &divided_first
      references: ["I did {b} divided by {c}, which is {b / c}, and then the {a}."]
      keywords:
        [divide first, division first, divide before, division comes first, order of operations, use PEMDAS,
         use BODMAS, use BIDMAS, "{b} divided by {c}", "divide {b} by {c}", "{b} ÷ {c} is {b / c}",
         "{b} ÷ {c} = {b / c}"]
      wrong_keywords: [add first, subtract first]

  - id: subtract_quotient
    title: Subtracting a quotient
    patterns: [a - b ÷ c]
    when: in_fractions == 0
    answer: a - b / c
    errors:
      - {<<: *left_to_right, answer: (a - b) / c}
    steps:
      - *quotient_first
      - text: Now subtract. What is {a} - {b / c}?
        answer: a - b / c
    solution: "Divide first: {b} ÷ {c} = {b / c}. Then subtract: {a} - {b / c} = {answer}."
    teach_back: *divided_first

  - id: subtract_then_add
    title: Subtracting and adding, from left to right
    patterns: [a - b + c]
    answer: a - b + c
    errors:
      - id: added_first
        answer: a - (b + c)
        feedback: Addition does not come before subtraction. Work from left to right.
    steps:
      - text: Work from left to right. What is {a} - {b}?
        answer: a - b
      - text: Now add. What is {a - b} + {c}?
        answer: a - b + c
    solution: Work from left to right. {a} - {b} = {a - b}, and {a - b} + {c} = {answer}.
    teach_back: &in_order
      keywords:
        [go left to right, go from left to right, work left to right, work from left to right, did it left to right,
         did it from left to right]

  - id: divide_then_multiply
    title: Dividing and multiplying, from left to right
    patterns: [a ÷ b × c]
    when: in_fractions == 0
    answer: a / b * c
    errors:
      - id: multiplied_first
        answer: a / (b * c)
        feedback: Multiplication does not come before division. Work from left to right.
    steps:
      - text: Work from left to right. What is {a} ÷ {b}?
        answer: a / b
      - text: Now multiply. What is {a / b} × {c}?
        answer: a / b * c
    solution: Work from left to right. {a} ÷ {b} = {a / b}, and {a / b} × {c} = {answer}.
    teach_back: *in_order

  - id: multiply_sum
    title: Multiplying a sum in parentheses
    patterns: [(a + b) × c, c × (a + b)]
    answer: (a + b) * c
    errors:
      - &parentheses
        id: ignored_parentheses
        answer: a + b * c
        feedback: Work out what is inside the parentheses first.
      - {<<: *parentheses, id: multiplied_first_term_only, answer: a * c + b}
    steps:
      - text: Start inside the parentheses. What is {a} + {b}?
        answer: a + b
      - text: Now multiply. What is {a + b} × {c}?
        answer: (a + b) * c
    solution: "Parentheses first: {a} + {b} = {a + b}. Then multiply: {a + b} × {c} = {answer}."
    teach_back: &parentheses_first
      keywords:
        [parentheses first, brackets first, inside the parentheses, inside the brackets, order of operations,
         use PEMDAS, use BODMAS, use BIDMAS]

  - id: multiply_difference
    title: Multiplying a difference in parentheses
    patterns: [(a - b) × c, c × (a - b)]
    answer: (a - b) * c
    errors:
      - {<<: *parentheses, answer: a - b * c}
      - {<<: *parentheses, id: multiplied_first_term_only, answer: a * c - b}
    steps:
      - text: Start inside the parentheses. What is {a} - {b}?
        answer: a - b
      - text: Now multiply. What is {a - b} × {c}?
        answer: (a - b) * c
    solution: "Parentheses first: {a} - {b} = {a - b}. Then multiply: {a - b} × {c} = {answer}."
    teach_back: *parentheses_first

  # Powers

  - id: power
    title: A whole-number power
    patterns: [a^n]
    when: is_integer(n) and n > 1
    answer: a^n
    errors:
      - &base_times_exponent
        id: multiplied_by_exponent
        answer: a * n
        feedback: It looks as if you multiplied the base by the exponent. The exponent counts how many times the base is a factor.
        simple: The small raised number is not for multiplying by. It says how many copies of {a} to multiply.
      - id: sign_of_power
        when: a < 0
        answer: -(a^n)
        feedback: Check the sign. Each pair of negative factors gives a positive product.
      - id: swapped_base_and_exponent
        when: a > 1 and a < 10 and is_integer(a)
        answer: n^a
        feedback: It looks as if you swapped the numbers. The base, {a}, is the number that is multiplied.
    steps:
      - text: In {a}^{n}, how many copies of {a} are multiplied together?
        answer: n
      - when: n > 2
        text: Leave the last copy for now. What is {a}^{n - 1}?
        answer: a^(n - 1)
      - text: What is {a^(n - 1)} × {a}?
        answer: a^n
    solution: "{a}^{n} means {n} copies of {a} multiplied together. The last step is {a^(n - 1)} × {a} = {answer}."
    teach_back:
      references: ["I multiplied {a} by itself, using it {n} times."]
      keywords:
        [multiply by itself, times by itself, "{a} times itself", "{a} times {a}", "{a} × {a}",
         repeated multiplication]

  - id: negated_power
    title: A power with a minus sign in front
    patterns: [-(a^n)]
    when: a > 0 and is_integer(n) and n > 1
    answer: -(a^n)
    errors:
      - id: raised_the_sign
        answer: a^n
        feedback: With no parentheses, the exponent applies only to {a}, and not to the minus sign.
      - {<<: *base_times_exponent, answer: -a * n}
    steps:
      - text: The power comes before the minus sign. What is {a}^{n}?
        answer: a^n
    solution: The power comes first, and {a}^{n} is {a^n}. The minus sign then makes it {answer}.
    teach_back:
      keywords: [power first, exponent first, square first, order of operations]

  - id: negative_power
    title: A zero or negative power
    patterns: [a^n]
    when: is_integer(n) and n <= 0 and a != 0
    answer: a^n
    errors:
      - id: negative_exponent_as_sign
        when: n < 0
        answer: -(a^(-n))
        feedback: A negative exponent does not make the value negative. It asks for a reciprocal.
      - id: exponent_sign_ignored
        when: n < 0
        answer: a^(-n)
        feedback: The exponent is negative. What does that do to the power?
      - *base_times_exponent
      - id: zero_exponent_ignored
        when: n == 0
        answer: a
        feedback: Each time the exponent goes down a step, the value is divided by {a}. Follow that pattern.
    steps:
      - when: n < 0
        text: Leave out the exponent's sign for now. What is {a}^{-n}?
        answer: a^(-n)
      - when: n < 0
        text: A negative exponent asks for the reciprocal. What is the reciprocal of {a^(-n)}?
        answer: a^n
      - when: n == 0
        text: Lowering the exponent by a step divides the value by {a}. What is {a} ÷ {a}?
        answer: 1
    solution: Each step down in the exponent divides by {a}. So {a}^{n} = {a^(n + 1)} ÷ {a} = {answer}.
    teach_back:
      keywords:
        ["{n < 0 ? take the reciprocal : power of zero is one}",
         "{n < 0 ? means the reciprocal : anything to the zero}",
         "{n < 0 ? negative exponent flips : anything to the power of zero}", "1 over {a^(-n)}", "1 over {a}"]

  # Percentages

  - id: percent_of
    title: A percentage of a number
    wording: ["{p} % ... of ... {n} | {p} percent of ... {n} | {p} per cent of ... {n}"]
    answer: p * n / 100
    errors:
      - id: percent_as_whole_number
        answer: p * n
        feedback: Percent means "out of a hundred". Turn the percentage into a decimal before you multiply.
      - id: percent_as_tenths
        answer: p * n / 10
        feedback: Check the decimal point. A percentage counts hundredths, not tenths.
      - id: divided_by_percent
        answer: n / p
        feedback: It looks as if you divided by {p}. A percentage counts hundredths of the whole.
      - id: found_the_rest
        answer: n - p * n / 100
        feedback: That is what is left once the percentage is taken away. The question asks for the part itself.
    steps:
      # For these wholes, a misplaced point would be the problem's answer.
      - when: n != 10 and n != 100
        text: What is {p}% as a decimal?
        hint: Percent means "out of a hundred", so divide by a hundred.
        answer: p / 100
      - text: "{p}% is {p / 100}, so multiply. What is {p / 100} × {n}?"
        answer: p * n / 100
    solution: "{p}% means {p} out of 100, which is {p / 100}. Then {p / 100} × {n} = {answer}."
    teach_back:
      references:
        - I turned {p}% into {p / 100} and multiplied it by {n}.
        - 10% of {n} is {n / 10} and 1% is {n / 100}, so {p}% is {p * n / 100}.
      keywords:
        [divide by 100, "{p} out of 100", "multiply by {p / 100}", "{p / 100} times {n}", "{n} times {p / 100}",
         percent to a decimal, into a decimal, "10% is {n / 10}", "10% of {n} is {n / 10}", "1% is {n / 100}"]

  - id: what_percent
    title: What percentage a part is
    wording: ["{a} ... what percent ... of ... {n} | {a} ... what percentage ... of ... {n} | {a} out of {n} | percent of {n} ... {a} | percentage of {n} ... {a}"]
    answer: 100 * a / n
    errors:
      - id: whole_over_part
        answer: 100 * n / a
        feedback: It looks as if you divided the whole by the part. Divide the part by the whole.
      - id: took_percent_of
        answer: a * n / 100
        feedback: That would be {a}% of {n}. Here the percentage is what you are looking for.
    steps:
      - text: Divide the part by the whole. What is {a} ÷ {n}?
        answer: a / n
      - text: Now make it a percentage. What is {a / n} × 100?
        answer: 100 * a / n
    solution: "Divide the part by the whole: {a} ÷ {n} = {a / n}. Then {a / n} × 100 = {answer}, so it is {answer}%."
    teach_back:
      keywords: [part by the whole, part over the whole, "divide {a} by {n}"]

  - id: whole_from_percent
    title: The whole, from a percentage of it
    wording: ["{a} is {p} % ... of what | {a} is {p} percent of what | {p} % ... of ... is {a}"]
    answer: 100 * a / p
    errors:
      - id: took_percent_of
        answer: a * p / 100
        feedback: That would be {p}% of {a}. Here {a} is the part, and you are looking for the whole.
    steps:
      - text: What is {p}% as a decimal?
        answer: p / 100
      - text: Divide the part by that. What is {a} ÷ {p / 100}?
        answer: 100 * a / p
    solution: "{p}% is {p / 100}. The whole is the part divided by that: {a} ÷ {p / 100} = {answer}."
    teach_back:
      keywords: ["divide by {p / 100}", divide by the percent]

step_keywords:
  - asks: [see +, does + mean, plus sign mean, + sign mean]
    unless: [negative]
    keywords: [add]
    wrong_keywords: [subtract]
  - asks: [see ×, does × mean]
    keywords: [multiply]
    wrong_keywords: [add, divide]
  - asks: [see ÷, does ÷ mean]
    keywords: [divide]
    wrong_keywords: [multiply, subtract]
  - asks: [direction are negative numbers, direction is negative, side are negative numbers, side of zero are negative]
    keywords: [left]
    wrong_keywords: [right]
  - asks: [direction are positive numbers, direction is positive, side are positive numbers, side of zero are positive]
    keywords: [right]
    wrong_keywords: [left]

synonyms:
  - [add, adding, addition, plus]
  - [subtract, subtracting, subtraction, minus, take away]
  - [multiply, multiplying, multiplication, times]
  - [divide, dividing, division]
  - [numerator, top number]
  - [denominator, bottom number]
  - [parentheses, brackets]
  - [regroup, borrow]

glossary:
  - terms: ["{n}", "negative {-n}", "minus {-n}"]
    when: n < 0
    text: "{n} is a negative number. It lies {-n} to the left of zero on the number line."
    simple: "{n} is a negative number. It is {-n} less than zero. Think of a very cold day on a thermometer."
  - terms: ["{n}", negative, negative number, minus sign]
    when: n < 0
    text: A minus sign in front of a number makes it negative. Negative numbers are on the left side of the number line.
  - terms: [positive, positive number]
    text: Positive numbers are on the right side of the number line. They are written with no sign in front.
  - terms: [number line]
    text: A number line shows numbers in order. They get larger to the right and smaller to the left.
  - terms: ["+", plus, add, adding, sum]
    text: The + sign means add, or put amounts together.
  - terms: ["-", minus, subtract, subtracting, difference]
    text: Between numbers, the - sign means subtract, or take away.
  - terms: ["×", "*", times, multiply, product]
    text: The × sign means multiply. It counts equal groups of a number.
  - terms: ["÷", divide, divided by, quotient]
    text: The ÷ sign means divide, or share into equal groups.
  - terms: [numerator, numerators, top number]
    text: The numerator is the top number of a fraction. It counts the parts.
  - terms: [denominator, denominators, bottom number, bottom numbers]
    text: The denominator is the bottom number of a fraction. It says how many equal parts make a whole.
  - terms: [common denominator]
    text: A common denominator is a number that each of the denominators divides into exactly.
  - terms: [reciprocal]
    text: The reciprocal of a fraction is that fraction turned upside down.
  - terms: [lowest terms, simplest form, simplify]
    text: A fraction is in lowest terms when its top and bottom cannot be made smaller by dividing both by the same number.
    simple: It means making the top and bottom as small as you can. Divide both by the same number.
  - terms: [factor, common factor]
    text: A factor of a number divides into it with nothing left over.
  - terms: [decimal, decimal point, decimal places]
    text: The digits after a decimal point count parts of a whole. First come tenths, then hundredths.
  - terms: [regroup, borrow, carry]
    text: To regroup is to trade between columns, such as swapping a hundred for tens.
  - terms: ["(", parentheses, brackets]
    text: Parentheses hold a part together. Around a negative number, they keep its sign apart from the sign before it.
  - terms: [order of operations]
    text: Work out parentheses first, then powers, then × and ÷, and last + and -.
  - terms: ["^", exponent, power, base, squared, cubed]
    text: An exponent is the small raised number. It says how many copies of the base are multiplied together.
  - terms: ["%", percent, percentage]
    text: Percent means "out of a hundred".

tests:
  - text: What is -3 + 5?
    answer: 2
    shape: add_signed
    errors: {8: ignored_signs, -8: added_sizes_kept_minus, -2: wrong_sign, 45: none}
  - {text: "What is 5 - (-3)?", answer: 8, shape: subtract_negative, errors: {2: subtracted_the_size, -8: wrong_sign, 7: none}}
  - {text: "What is 3 - 7?", answer: -4, shape: subtract_past_zero, errors: {4: swapped_order}}
  - {text: "What is -4 - 6?", answer: -10, shape: subtract_past_zero, errors: {10: two_minuses_made_plus, 2: added_instead}}
  - {text: "What is −2 × 3?", answer: -6, shape: multiply_signed, errors: {6: sign_rule, 1: added_instead}}
  - {text: "What is -12 ÷ (-4)?", answer: 3, shape: divide_signed, errors: {-3: sign_rule}}
  - {text: "What is 100 + 5?", answer: 105, shape: add, errors: {95: subtracted_instead, 500: multiplied_instead, 104: none}}
  - {text: "47 + 38 = ?", answer: 85, shape: add, errors: {75: carry_dropped}}
  - {text: "What is 52 - 38?", answer: 14, shape: subtract, errors: {26: smaller_from_larger, 24: borrow_not_paid, 90: added_instead}}
  - {text: 'Work out $7 \times 8$.', answer: 56, shape: multiply, errors: {15: added_instead}}
  - {text: "What is 12 ÷ 4?", answer: 3, shape: divide, errors: {48: multiplied_instead, 1/3: swapped_order}}
  - {text: "What is 13 ÷ 4?", answer: 3.25, shape: divide, errors: {3.1: remainder_as_decimal}}
  - {text: "What is 1/2 + 1/4?", answer: 3/4, shape: add_fractions, errors: {2/6: added_denominators, 2/4: numerators_not_scaled}}
  - {text: 'Find $\frac{5}{6} - \frac{1}{4}$.', answer: 7/12, shape: subtract_fractions, errors: {4/2: subtracted_denominators}}
  - {text: "What is 2/3 × 4/5?", answer: 8/15, shape: multiply_fractions, errors: {10/12: cross_multiplied}}
  - {text: "What is 2/3 ÷ 4/5?", answer: 5/6, shape: divide_fractions, errors: {6/5: inverted_dividend, 8/15: did_not_invert}}
  - {text: "What is 3 × 2/7?", answer: 6/7, shape: fraction_times_whole, errors: {6/21: scaled_both_terms}}
  - {text: Write 8/12 in lowest terms., answer: 2/3, shape: lowest_terms, errors: {2/12: reduced_numerator_only}}
  - {text: "What is 5 1/4 - 2 3/4?", answer: 2 1/2, shape: subtract_mixed_numbers, errors: {3 1/2: did_not_regroup}}
  - {text: "What is 0.7 + 0.25?", answer: 0.95, shape: add_decimals, errors: {0.32: misaligned_places}}
  - {text: "What is 0.8 + 0.6?", answer: 1.4, shape: add_decimals, errors: {0.14: carry_kept_after_point}}
  - {text: "What is 6.5 - 2.18?", answer: 4.32, shape: subtract_decimals, errors: {4.48: extra_digits_brought_down}}
  - {text: "What is 0.2 - 0.3?", answer: -0.1, errors: {0.1: swapped_order}}
  - {text: "What is 0.3 × 0.2?", answer: 0.06, shape: multiply_decimals, errors: {0.6: too_few_decimal_places}}
  - {text: "What is 2 + 3 × 4?", answer: 14, shape: add_product, errors: {20: left_to_right}}
  - {text: "What is 20 - 3 × 4?", answer: 8, shape: subtract_product, errors: {68: left_to_right}}
  - {text: "What is 5 × 6 - 2?", answer: 28, shape: subtract_from_product, errors: {20: subtracted_first}}
  - {text: "What is 8 + 12 ÷ 4?", answer: 11, shape: add_quotient, errors: {5: left_to_right}}
  - {text: "What is 18 - 6 ÷ 3?", answer: 16, shape: subtract_quotient, errors: {4: left_to_right}}
  - {text: "What is 10 - 4 + 3?", answer: 9, shape: subtract_then_add, errors: {3: added_first}}
  - {text: "What is 24 ÷ 4 × 2?", answer: 12, shape: divide_then_multiply, errors: {3: multiplied_first}}
  - {text: "What is (2 + 3) × 4?", answer: 20, shape: multiply_sum, errors: {14: ignored_parentheses}}
  - {text: "What is 3(9 - 4)?", answer: 15, shape: multiply_difference, errors: {23: multiplied_first_term_only}}
  - {text: "What is 3^2?", answer: 9, shape: power, errors: {6: multiplied_by_exponent}}
  - {text: "What is -3^2?", answer: -9, shape: negated_power, errors: {9: raised_the_sign}}
  - {text: 'What is 23 \* 4?', answer: 92, shape: multiply}
  - {text: "What is 2/3 of 12?", answer: 8, shape: fraction_of, errors: {4: found_one_part}}
  - {text: "What is 3/4 ÷ 2?", answer: 3/8, shape: fraction_over_whole, errors: {6/4: multiplied_instead}}
  - {text: "What is 1 1/2 + 2 1/4?", answer: 3 3/4, shape: add_mixed_numbers, errors: {3 2/6: added_denominators}}
  - {text: "What is 2^-3?", answer: 1/8, shape: negative_power, errors: {-8: negative_exponent_as_sign}}
  - {text: "What is 15% of 80?", answer: 12, shape: percent_of, errors: {1200: percent_as_whole_number, 68: found_the_rest}}
  - {text: "10 is what percent of 40?", answer: 25%, shape: what_percent, errors: {400: whole_over_part}}
  - {text: "12 is 30% of what number?", answer: 40, shape: whole_from_percent, errors: {3.6: took_percent_of}}
  - {text: "Sam has 3 + 5 marbles and loses half. How many are left?", answer: 4, shape: none}
