kind: objective
title: Food chains
description: Talk about how the living things in a meadow depend on each other.
scope_boundaries: Plants, animals and what eats what. Not the chemistry of photosynthesis, pets or favourite foods.
time_expectation_minutes: 8
age_group: grades_3-5
sittings: 2
strictness: relaxed
scaffolding: full
pacing:
  challenge: [1, 2]
  soft_limit: 8
initial_prompts:
  - Grass has no mouth. How do you think a plant gets its food?
  - How does a rabbit or a fox get the energy to run and grow?
  - Foxes hunt the rabbits in a meadow. What would happen if all the foxes left?
challenge_prompts:
  - A fox never eats grass. Why might it still need the grass?
  - What would happen in the meadow if it stayed dark for a whole year?
levels: [Got it, Getting there, Just starting]
rubric:
  - id: plants
    title: Knows where a food chain starts
    skills: [producers]
    expectations:
      - Plants make their own food using sunlight.
    misconceptions:
      - Plants get their food by eating soil.
    examples:
      - { text: The leaves catch the sunshine and turn it into sugar., verdict: correct }
      - { text: They need the sun., verdict: partial }
      - { text: They suck their dinner out of the mud., verdict: contradictory }
      - { text: Plants are green., verdict: incorrect }
    simpler_prompts:
      - Where would you put a pot plant to help it grow well?
  - id: animals
    title: Knows what keeps animals going
    skills: [consumers]
    expectations:
      - Animals get energy by eating plants or other animals.
    misconceptions:
      - Animals get their energy from sleeping.
    simpler_prompts:
      - What does a rabbit spend most of its day doing?
  - id: change
    title: Predicts what one change does to the rest
    dimension: reasoning
    weight: 2
    skills: [interdependence]
    expectations:
      - Without foxes there would be more rabbits.
      - There would be less grass because the rabbits would eat it.
    misconceptions:
      - Nothing else would change if the foxes left.
    prompts:
      - The foxes have been gone for a year. What does the ground in the meadow look like now?
    simpler_prompts:
      - Pretend you are a rabbit and nobody is chasing you. How is your life different?
