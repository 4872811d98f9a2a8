version: 2
faction: crown
lists:
  - name: Dywizja
    core:
      - {name: Hetman, ps: 2}
    extras:
      - {name: Zaległy żołd, ps: -2}
    kind: division
    pu: 8
    regiment_count: [2, 6]
    regiments:
      - name: Jazda
        core:
          - name: Kozacy
            ps: 5
            units: {Jazda kozacka: 6, Pancerni: 3}
            rank: silver
            improvement_cost: 2
        extras:
          - name: Husaria
            ps: 4
            pu: 1
            units: {Husaria: 2}
            rank: gold
            improvement_cost: 4
          - name: Rohatyny
            units: {Pancerni: -3, Pancerni z rohatynami: 3}
        upgrades:
          - name: Weterani
            pu: double
            for: [Kozacy]
            at_most: 1
          - {name: Pistolety, pu: '-1'}
        compulsory: true
        at_most: 6
miniatures: {Jazda kozacka: 36, Pancerni: 18, Husaria: 2}
priorities: {bases: 1.0, quality: 6.0}
ps: 45
sizes:
  skirmish: [4, 13]
  division: [15, 40]
skill: 0
rivalry: 1
assumptions:
  edge: {skirmish: 3, division: 6}
  shares: [70, 55, 40, 30, 20, 15, 10]
  luck: 2
tasks:
  - {name: Suceava, role: town, distance: 3, enemy_distance: 5, deadline: 3, fix: division 20-30}
  - {name: Iași, role: town, distance: 5, enemy_distance: 3, deadline: 3}
enemy_plans:
  - name: one fist
    meets:
      Iași: [division 40]
