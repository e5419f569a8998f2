# The words by which a question asks for a form. Only letters count, in any case, and "^" is the start of a sentence.

# The first rule is used that the question has words for and that the key satisfies.
rules:
  - form: decimal
    asks:
      [as a decimal, as decimals, to a decimal, into a decimal, to decimal, in decimal, as a decimal number,
       decimal equivalent, decimal form, decimal value, what decimal, decimal place, decimal places]
    unless: [exact, necessary, needed]
  - form: factored
    # "Factor" is as often a noun: a common factor, a scale factor.
    asks:
      [^ factor, and factor, then factor, now factor, please factor, fully factor, completely factor, to factor,
       you factor, factorise, factorize, in factored form, in factorised form, in factorized form, factored form of,
       factorisation of, factorization of, product of primes, product of prime factors, product of its prime factors]
    unless: [solve, roots]
  - form: lowest_terms
    asks: [lowest terms, lowest form, reduced fraction, simplified fraction, simplest fraction]
  - form: lowest_terms
    only: fractions
    asks: [reduce, cancel down]
    unless: [by]
  - form: expanded
    only: algebra
    asks:
      [expand, multiply out, expanded form, distribute, like terms, remove the brackets, remove the parentheses]
    unless: [solve]
  - form: lowest_terms
    only: fractions
    asks: &simplify [simplify, simplest form, simplified form, simplest terms]
    unless: &more_to_do [evaluate, then solve, and solve]
  - form: expanded
    only: algebra
    asks: *simplify
    unless: *more_to_do

# Before a rule's words, these show that the form is not being asked for.
waivers: [not, don t, needn t, no need, never, without, may, could, before, ^ to]
# Anywhere in the sentence, these leave the learner a choice.
choices: [or, optional, if you like, if you want, if you wish]
