version: 1
name: The machine gun covers the road
boards: [village]
turns: 2
friends:
  - {at: I6, stack: '4-6-7 + LMG, 4-4-7 + MMG, 8-1, 7-0'}
  - {at: J6, stack: 2-4-7}
stacks:
  - {at: I6, to: [L6], stay: '4-4-7 + MMG, 7-0'}
  - J6=K7,L6
