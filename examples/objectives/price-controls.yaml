kind: objective
title: What a cap on rents does
description: Use supply and demand to reason about a legal limit on rents.
scope_boundaries: >
  How tenants and landlords respond to a price ceiling, and who gains and loses.
  Not whether any party's housing policy is right, nor mortgages or inflation.
time_expectation_minutes: 12
age_group: grades_9-12
tone: neutral
initial_prompts:
  - text: A city caps rents well under the going rate. How do people on each side of the market respond?
    criterion: responses
  - text: A year later, what is it like to look for somewhere to live in that city?
    criterion: shortage
  - text: Who comes out ahead under the cap, and who does not?
    criterion: winners
challenge_prompts:
  - Suppose the cap were set far above the going rate. What would change?
  - Why might the effects be larger after ten years than after one?
levels:
  - { name: Secure, from: 0.85, description: Reasons it through without help. }
  - { name: Developing, from: 0.4, description: Has part of the argument. }
  - { name: Not yet, from: 0, description: Does not yet reason from supply and demand. }
rubric:
  - id: responses
    title: Predicts how each side responds
    dimension: reasoning
    weight: 2
    skills: [supply-and-demand]
    expectations:
      - text: More people want to rent when rents are lower.
        examples:
          - { text: Cheap flats draw in extra renters., verdict: correct }
          - { text: Renters change what they do., verdict: partial }
          - { text: Demand drops once it is cheaper., verdict: contradictory }
      - text: Landlords offer fewer homes when rents are lower.
        examples:
          - { text: Some owners sell up instead of letting., verdict: correct }
          - { text: Owners would be annoyed., verdict: incorrect }
    misconceptions:
      - A rent cap makes landlords build more homes.
    prompts:
      - If you owned a few flats there, what might you do differently?
    simpler_prompts:
      - Think of a snack that drops to half price. What do shoppers do?
      - If a weekend job suddenly paid half as much, how would that change your plans?
  - id: shortage
    title: Describes the market that results
    weight: 2
    skills: [price-controls]
    expectations:
      - A rent cap causes a shortage of homes.
    misconceptions:
      - A rent cap lets everyone find a cheap home.
      - text: A rent cap is a price floor.
        severity: minor
    prompts:
      - How does the number of people looking compare with the number of places to let?
    simpler_prompts:
      - Picture a big concert with tickets at one dollar. What happens at the box office?
  - id: winners
    title: Weighs who gains and who loses
    dimension: reasoning
    skills: [price-controls]
    expectations:
      - Tenants who already have a home gain by paying less.
      - Newcomers lose because they struggle to find a home.
    prompts:
      - Compare a family that has rented there for years with one that has just arrived. How does each fare?
    simpler_prompts:
      - Would you rather move to this city before the cap or after it?
