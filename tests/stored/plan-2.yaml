version: 2
name: The machine gun covers the road
boards: [village]
nation: russian
friends:
  - {at: I6, stack: '4-6-7 + LMG, 4-4-7 + MMG, 8-1, 7-0'}
  - {at: J6, stack: 2-4-7}
counters:
  - {at: K7, counter: foxhole 2}
turns: 2
units:
  - name: Scout
    unit: 2-3-7
    at: H5
    to: [J5]
stacks:
  - at: I6
    to: [L6]
    stay: 4-4-7 + MMG, 7-0
  - at: J6
    to: [K7, L6]
