version: 2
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
