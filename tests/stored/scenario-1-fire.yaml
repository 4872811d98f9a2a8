version: 1
boards: [village]
enemies:
  - {at: P4@1, stack: 2-2-8 + MMG(4-10 4pp)}
  - {at: T8, stack: "4-6-7 + LMG, 8-1"}
smoke: [N5]
stack: 4-4-7, 9-1
from: H5
to: W5
turns: 5
safest: true
sight: false
