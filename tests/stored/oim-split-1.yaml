version: 1
lists_file: oim-lists-1.csv
priorities: scouting
ps: 30
sizes: {skirmish: [3, 7], division: [10, 19]}
skill: 1
rivalry: 0
cautious: true
assumptions:
  edge: {skirmish: 2, division: 5}
  shares: [80, 60, 50, 40, 30, 20, 10]
  luck: 0
tasks:
  - {name: Suczawa, role: town, distance: 3, enemy_distance: 5, deadline: 3, fix: division 10-12 whole, own: division 12}
  - {name: Iași, role: town, distance: 5, enemy_distance: 3, deadline: 3, forbid: [division]}
  - {name: Chocim, role: secret, distance: 5, enemy_distance: 4, deadline: 2, own: skirmish 3}
enemy_plans:
  - {name: one, weight: 2.5, meets: {Suczawa: [division 10]}, ally_takes: [Iași]}
