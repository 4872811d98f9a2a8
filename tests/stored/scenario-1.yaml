version: 1
name: Łąka
boards: [board-1.yaml]
rules: asl
weather: [rain]
season: autumn
streams: dry
changes:
  hexes:
    H7: {terrain: [brush], level: 1}
  hexsides:
    H7/H8: {barrier: hedge}
enemies: [{at: I8}]
friends: [{at: H8, stack: 3 squads}]
smoke: [H6]
stack: 4-6-7 + HMG, 9-1
from: I9
to: H5
turns: 3
advance: false
cx: false
