version: 1
name: Wojsko koronne
faction: crown
ps: 40
lists:
  - name: Podjazd
    kind: skirmish
    illustrative: true
    most_ps: 7
    core: [{name: Core, ps: 3, units: {Jazda wołoska: 4, Pancerni: 1}, cohesion: 6, recon: 1, command: 2}]
    levels: [{name: Level 1, units: {Pancerni: 2}, cohesion: 3}]
    extras:
      - {name: Rotmistrz, command: 1, at_most: 2}
      - {name: Husaria, ps: 2, units: {Husaria: 1}, cohesion: 5, needs: [Level 1], excludes: [Rotmistrz]}
  - name: Dywizja
    kind: division
    regiment_count: [2, 3]
    core:
      - {name: Hetman, choice: Dowódca, ps: 2, command: 4}
      - {name: Regimentarz, choice: Dowódca, command: 2}
    extras: [{name: Działa, units: {Działa: 1}, needs: [Piechota], at_most: 2}]
    limits: [{at_most: 2, of: [Działa, Piechota]}]
    regiments:
      - name: Jazda
        compulsory: true
        at_most: 2
        core: [{name: Core, ps: 5, units: {Pancerni: 6}, recon: 1, command: 1}]
        levels: [{name: Level 1, units: {Jazda wołoska: 3}, recon: 1}]
      - name: Piechota
        core: [{name: Core, ps: 4, units: {Piechota: 8}, command: 1}]
miniatures: {Pancerni: 9, Jazda wołoska: 7, Piechota: 8}
priorities: {bases: 1, recon: 2.5, units: {Husaria: 4}}
forces:
  - name: Główna
    ps: 14
    task: Suceava
    list: Dywizja
    take: [Hetman]
    regiments:
      - {name: Jazda, take: [Core, Level 1]}
      - {name: Piechota, take: [Core]}
  - {name: Straż, list: Podjazd, take: [Core, Level 1, Rotmistrz x2]}
