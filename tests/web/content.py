"""What the tests publish."""

LESSON = """# Halves

## Splitting a whole

A half is one of two equal parts of a whole, and it is written $\\frac{1}{2}$. Two halves always make one whole again.

```python
def half(whole):
    return whole / 2  # one of two equal parts
```

| Whole | Half |
|---|--:|
| 10 | 5 |

```question
How many halves make a whole?
- [x] Exactly two
- [ ] Exactly four
```

```question
How do the two halves compare?
- [x] Exactly equal
- [ ] Slightly different
```

```question
What is half of ten?
- [x] Exactly five
- [ ] Exactly twenty
```
"""


def sums(dozen):
    return f"""title: Counting
problems:
  - id: eggs
    type: none
    text: How many eggs make a dozen?
    correct_answer: {dozen}
    skills: [counting]
    known_errors: [{{answer: 6, misconception_id: half_a_dozen}}]
  - {{id: legs, type: none, text: How many legs has a spider?, correct_answer: 8, skills: [counting]}}
"""


EXAM_ANSWERS = [
    "Hi! I'm ready.",
    "A plant uses the light from the sun to make food for itself in its leaves.",
    "They have to eat to get their energy. Rabbits eat plants and foxes eat other animals.",
    "If the foxes went away everything would stay just the same.",
]
