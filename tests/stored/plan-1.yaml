version: 1
name: Up to the crossroads
boards: [village]
rules: asl
weather: [mud]
turns: 3
enemies:
  - {at: T8, stack: 4-6-7 + LMG}
friends:
  - {at: J5, stack: 2 squads}
smoke: [N5]
units:
  - {name: First squad, unit: 4-6-7, at: I6, to: [L6, L7]}
  - {name: Sergeant, unit: 8-1, at: I6}
weapons:
  - {name: HMG, pp: 4, at: I6, to: L6}
