# A German platoon comes up the village street. The Russians have dug in on both banks of the mill stream.
version: 2
name: The mill stream
boards: [village]
enemy_nation: russian
friends:
  - {at: H5, stack: "4-6-7 + MMG, 9-1"}
  - {at: G6, stack: "2 x 4-6-7"}
  - {at: J2, stack: "concealed 4-6-7 + LMG"}
  - {at: K9, stack: "broken 4-6-7, 8-0"}
enemies:
  - {at: Z5, stack: "4-4-7 + LMG"}
  - {at: BB4, stack: "4-4-7 + MMG, 8-1"}
  - {at: AA8, stack: "?"}
counters:
  - {at: E4, counter: AFV Pz IVH}
  - {at: Q7, counter: wreck}
  - {at: X4, counter: smoke +2}
  - {at: Z7, counter: wire}
  - {at: Z4, counter: mines 6}
  - {at: AA8, counter: foxhole 1}
  - {at: AA7/BB6, counter: roadblock}
from: H5
to: W5
