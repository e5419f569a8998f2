# Water at 25 °C, where pH + pOH = 14.
kind: subject_pack
title: Acids, bases and pH
validator: numeric

shapes:
  - id: ph_from_hydrogen
    title: pH from the hydrogen ion concentration
    wording:
      - pH
      - &hydrogen "H ... {c} | H3O ... {c} | H₃O ... {c} | hydrogen ... {c} | hydronium ... {c} | {c} ... H | {c} ... HCl | HCl ... {c} | {c} ... HNO3"
    when: c > 0
    answer: -log10(c)
    errors:
      - &sign_dropped
        id: minus_sign_dropped
        answer: log10(c)
        feedback: Check the sign. The "p" stands for the negative of the logarithm.
      - id: gave_poh
        answer: 14 + log10(c)
        feedback: That is the pOH. The hydrogen ion concentration gives the pH directly.
      - &natural_log
        id: natural_logarithm
        answer: round(-ln(c), 2)
        feedback: It looks as if you used the natural logarithm, ln. This scale uses the common logarithm, log.
      - &no_log
        id: no_logarithm
        answer: c
        feedback: That is the concentration itself. It still has to be put on the logarithmic scale.
      - id: subtracted_from_neutral
        answer: 7 - c
        feedback: The scale is logarithmic, so the concentration is not subtracted from the neutral value.
    steps:
      - text: Which mathematical function links pH to the hydrogen ion concentration?
        hint: Each unit of pH stands for a tenfold change in concentration.
        keywords: [logarithm]
        wrong_keywords: [square root, natural log]
      - &take_log
        text: Take the logarithm, then change its sign. What is -log({c})?
        hint: The logarithm is the power to which 10 must be raised to give {c}.
        answer: -log10(c)
    solution: "pH = -log[H⁺]. Here log({c}) {is_integer(log10(c)) ? is : is about} {-answer}, so the pH is {answer}."
    teach_back: &negative_log
      references: [I took the negative logarithm of the concentration.]
      keywords: [negative log, negative logarithm, minus log, negative of the exponent, negative of the log]
      wrong_keywords: [natural log]
    step_keywords:
      - &acidic
        asks: [acid or base, acid or a base, acidic or basic, basic or acidic, acidic or alkaline]
        when: c > 10^-7
        keywords: [acid]
        wrong_keywords: [base, neutral]
      - &basic {<<: *acidic, when: c < 10^-7, keywords: [base], wrong_keywords: [acid, neutral]}

  - id: ph_from_hydroxide
    title: pH from the hydroxide ion concentration
    wording:
      - pH
      - &hydroxide "OH ... {c} | hydroxide ... {c} | {c} ... OH | {c} ... NaOH | NaOH ... {c} | {c} ... KOH"
    when: c > 0
    answer: 14 + log10(c)
    errors:
      - id: gave_poh
        answer: -log10(c)
        feedback: That is the pOH. There is another step to reach the pH.
      - id: added_poh
        answer: 14 - log10(c)
        feedback: &sum_is_fixed Check the sign. The pH and the pOH add up to a fixed total.
      - *sign_dropped
    steps:
      - text: Start with the pOH. What is -log({c})?
        answer: -log10(c)
      - text: At 25 °C, pH + pOH = 14. So what is the pH?
        answer: 14 + log10(c)
    solution: "The pOH is -log({c}), which {is_integer(log10(c)) ? is : is about} {14 - answer}. The pH is 14 - {14 - answer} = {answer}."
    teach_back: &from_fourteen
      references: [I used the fact that the pH and the pOH add up to 14.]
      keywords: [subtract from 14, 14 minus, add up to 14, sum to 14]
    step_keywords:
      - {<<: *acidic, when: c < 10^-7}
      - {<<: *basic, when: c > 10^-7}

  - id: poh_from_hydroxide
    title: pOH from the hydroxide ion concentration
    wording: [pOH, *hydroxide]
    when: c > 0
    answer: -log10(c)
    errors:
      - *sign_dropped
      - id: gave_ph
        answer: 14 + log10(c)
        feedback: That is the pH. The hydroxide ion concentration gives the pOH directly.
      - *natural_log
      - *no_log
    steps: [*take_log]
    solution: "pOH = -log[OH⁻]. Here log({c}) {is_integer(log10(c)) ? is : is about} {-answer}, so the pOH is {answer}."
    teach_back: *negative_log

  - id: poh_from_hydrogen
    title: pOH from the hydrogen ion concentration
    wording: [pOH, *hydrogen]
    when: c > 0
    answer: 14 + log10(c)
    errors:
      - id: gave_ph
        answer: -log10(c)
        feedback: That is the pH. There is another step to reach the pOH.
      - {id: added_ph, answer: 14 - log10(c), feedback: *sum_is_fixed}
    steps:
      - text: Start with the pH. What is -log({c})?
        answer: -log10(c)
      - text: At 25 °C, pH + pOH = 14. So what is the pOH?
        answer: 14 + log10(c)
    solution: "The pH is -log({c}), which {is_integer(log10(c)) ? is : is about} {14 - answer}. The pOH is 14 - {14 - answer} = {answer}."
    teach_back: *from_fourteen

  - id: ph_and_poh
    title: pOH from pH, or pH from pOH
    wording: [pH, pOH, "pH ... {p} | pOH ... {p}"]
    answer: 14 - p
    errors:
      - id: same_value
        answer: p
        feedback: The pH and the pOH are equal only in a neutral solution.
      - id: subtracted_from_neutral
        answer: abs(7 - p)
        feedback: That is the distance from neutral. What do the pH and the pOH add up to?
      - {id: added_instead, answer: 14 + p, feedback: *sum_is_fixed}
      - {id: wrong_sign, answer: p - 14, feedback: *sum_is_fixed}
    steps:
      - text: At 25 °C, what do the pH and the pOH add up to?
        hint: Think of neutral water, where they are equal.
        answer: 14
      - text: What is 14 - {p}?
        answer: 14 - p
    solution: At 25 °C the pH and the pOH add up to 14, and 14 - {p} = {answer}.
    teach_back: *from_fourteen

  - id: hydrogen_from_ph
    title: The hydrogen ion concentration from pH
    wording: ["pH ... {p}", H | H3O | H₃O | hydrogen | hydronium]
    answer: 10^(-p)
    errors:
      - id: minus_sign_dropped
        answer: 10^p
        feedback: Check the sign of the exponent. A higher pH means a lower concentration.
      - id: gave_hydroxide
        answer: 10^(p - 14)
        feedback: That is the hydroxide ion concentration. The pH gives the hydrogen ion concentration directly.
      - id: took_logarithm
        answer: -log10(p)
        feedback: The pH is already a logarithm. To get the concentration, undo it.
    steps:
      - text: To undo the logarithm, 10 is raised to a power. For a pH of {p}, what is the exponent?
        hint: pH = -log[H⁺], so mind the sign.
        answer: -p
    solution: "The concentration is 10 raised to the power {-p}, which {is_integer(p) ? is : is about} {answer} M."
    teach_back: &antilog
      references: [I undid the logarithm by raising 10 to a negative power.]
      keywords:
        [take the antilog, use the antilog, antilog of, inverse log, 10 to the negative, 10 to the minus,
         10 to the power]
    step_keywords:
      - {<<: *acidic, when: p < 7}
      - {<<: *basic, when: p > 7}

  - id: hydroxide_from_ph
    title: The hydroxide ion concentration from pH
    wording: ["pH ... {p}", OH | hydroxide]
    answer: 10^(p - 14)
    errors:
      - id: gave_hydrogen
        answer: 10^(-p)
        feedback: That is the hydrogen ion concentration. Find the pOH first.
      - id: minus_sign_dropped
        answer: 10^(14 - p)
        feedback: Check the sign of the exponent. A higher pOH means a lower concentration.
    steps:
      - text: First, what is the pOH?
        hint: At 25 °C, pH + pOH = 14.
        answer: 14 - p
      - text: To undo the logarithm, 10 is raised to a power. For a pOH of {14 - p}, what is the exponent?
        answer: p - 14
    solution: "The pOH is 14 - {p} = {14 - p}. The concentration is 10 raised to the power {p - 14}, which {is_integer(p) ? is : is about} {answer} M."
    teach_back: *antilog

step_keywords:
  - {asks: [low pH mean, pH below 7, pH less than 7], unless: [ions, concentration], keywords: [acid], wrong_keywords: [base]}
  - {asks: [high pH mean, pH above 7, pH greater than 7], unless: [ions, concentration], keywords: [base], wrong_keywords: [acid]}

synonyms:
  - [acid, acidic]
  - [base, basic, alkaline, alkali]
  - [logarithm, log, log10]
  - [hydrogen ion, hydronium, proton]

glossary:
  - terms: [pH]
    text: The pH measures how acidic a solution is, on a logarithmic scale. The lower the pH, the more acidic it is.
  - terms: [pOH]
    text: The pOH is like the pH, but it is worked out from the hydroxide ion concentration.
  - terms: ["[H+]", "[H⁺]", H+, H3O+, hydrogen ion, hydronium]
    text: The symbol [H⁺] stands for the concentration of hydrogen ions, in moles per litre.
  - terms: ["[OH-]", "[OH⁻]", OH-, hydroxide]
    text: The symbol [OH⁻] stands for the concentration of hydroxide ions, in moles per litre.
  - terms: [M, molar, molarity, concentration]
    text: Concentration is the amount of a substance in a given volume. M stands for moles per litre.
  - terms: [log, logarithm]
    text: The common logarithm of a number is the power to which 10 must be raised to give that number.

tests:
  - text: If [H+] = 0.001 M, what is the pH?
    answer: 3
    shape: ph_from_hydrogen
    errors: {-3: minus_sign_dropped, 11: gave_poh, 0.001: no_logarithm, 5: none}
  - {text: 'Find the pH when $[H^+] = 3.2 \times 10^{-4}$ M.', answer: 3.49, errors: {-3.49: minus_sign_dropped, 10.51: gave_poh}}
  - {text: "What is the pH of 0.01 M HCl?", answer: 2, shape: ph_from_hydrogen}
  - {text: "If [OH-] = 1e-4 M, what is the pH?", answer: 10, shape: ph_from_hydroxide, errors: {4: gave_poh}}
  - {text: "What is the pOH if [OH⁻] = 1 × 10⁻⁵ M?", answer: 5, shape: poh_from_hydroxide, errors: {9: gave_ph}}
  - {text: "What is the pOH when [H+] = 0.01 M?", answer: 12, shape: poh_from_hydrogen, errors: {2: gave_ph}}
  - {text: "A solution has a pH of 4.5. What is its pOH?", answer: 9.5, shape: ph_and_poh, errors: {2.5: subtracted_from_neutral}}
  - {text: "What is [H+] in a solution of pH 5?", answer: 1e-5, shape: hydrogen_from_ph, errors: {1e-9: gave_hydroxide}}
  - {text: "The pH is 3.5. Find the hydrogen ion concentration.", answer: 3.2e-4, errors: {3.2e-11: gave_hydroxide}}
  - {text: "The pH is 11. What is [OH-]?", answer: 0.001 M, shape: hydroxide_from_ph, errors: {1e-11: gave_hydrogen}}
