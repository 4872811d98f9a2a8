version: 2
boards: ['4:A-P:flip, 2', 'NUL, 3']
changes:
  terrain: [grain to brush]
  boards:
    '2':
      overlays: [o5 H4 G4, x7 N3]
      terrain: [no stairwells]
stack: russian 4-4-7
from: 4H5
to: 2C3, south
best_odds: true
no_quarter: true
