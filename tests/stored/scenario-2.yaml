version: 2
boards: [village]
nation: russian
enemy_nation: finnish
enemies:
  - {at: P4, stack: pinned first-fired 6-4-8 + LMG (r)}
  - {at: R4, stack: "?"}
friends:
  - {at: H5, stack: "concealed 4-4-7 + MMG, broken(7) DM 3-2-8"}
waiting:
  - {stack: 2 x 4-4-7, entry: north}
  - {stack: 9-1}
counters:
  - {at: H5, counter: foxhole 2}
  - {at: I5, counter: wire}
  - {at: C3, counter: mines 8}
  - {at: C5/C6, counter: roadblock}
  - {at: K2-K4, counter: fire lane 2}
  - {at: W5, counter: enemy moving finnish AFV T-26 M33}
  - {at: W7, counter: other 1+3+5 Pillbox}
wire_roll: 2
warnings: [It is night.]
from: H5
to: J4, south
