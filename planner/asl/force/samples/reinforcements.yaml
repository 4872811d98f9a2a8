# Two platoons come up to the village. The lieutenant starts with the first, but the second has the heavy weapons.
version: 1
name: Reinforcements
boards: [village]
units:
  - {name: Able, unit: 4-6-7, at: B5, to: [M5, N4]}
  - {name: Baker, unit: 4-6-7, at: B5, to: [M5, N4]}
  - {name: Lieutenant, unit: 9-1, at: B5}
  - {name: Charlie, unit: 4-6-7, at: I10, to: S6}
  - {name: Dog, unit: 4-6-7, at: I10, to: S6}
weapons:
  - {name: MMG, pp: 3, at: B5, to: [M5, N4]}
  - {name: HMG, pp: 4, at: I10, to: S6}
  - {name: mortar, pp: 5, at: I10, to: S6}
