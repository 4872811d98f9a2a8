version: 2
edition: '3.0'
size: 15.0
scale: 15mm
features:
  - kind: waterway
    quarter: 1
    outline:
      - [0.0, 0.0]
      - [1.0, 0.0]
      - [1.0, 15.0]
      - [0.0, 15.0]
  - kind: river
    quarter: 1
    line:
      - [0.0, 12.0]
      - [15.0, 12.0]
    width: 0.5
defender:
  edge: south
  camp:
    - [6.0, 0.0]
    - [8.0, 0.0]
    - [8.0, 1.0]
    - [6.0, 1.0]
  elements:
    - type: 3Kn
      general: true
      front: [7.0, 10.0]
      facing: 0.0
      depth: 0.75
    - type: 4Lb
      front: [9.0, 6.25]
      facing: 0.0
      depth: 0.5
    - type: 3Ax
      front: [1.5, 7.0]
      facing: 90.0
      depth: 0.5
    - type: 3Ax
      front: [1.5, 8.0]
      facing: 90.0
      depth: 0.5
invader:
  edge: north
  elements:
    - {type: 4Bw, depth: 0.5, place: lost}
    - type: Cv
      general: true
      front: [9.0, 10.0]
      facing: 180.0
      depth: 0.75
    - type: 4Bd
      front: [12.0, 8.0]
      facing: 180.0
      depth: 0.375
play:
  bound: 4
  to_move: invader
  phase: pips
  river: 4
  start:
    defender:
      - type: 3Kn
        general: true
        front: [7.0, 5.5]
        facing: 0.0
        depth: 0.75
      - type: 4Lb
        front: [9.0, 5.5]
        facing: 0.0
        depth: 0.5
      - {type: 3Ax, place: landing}
      - {type: 3Ax, place: landing}
    invader:
      - type: 4Bw
        front: [7.0, 9.0]
        facing: 180.0
        depth: 0.5
      - type: Cv
        general: true
        front: [9.0, 9.0]
        facing: 180.0
        depth: 0.75
      - type: 4Bd
        front: [11.0, 9.0]
        facing: 180.0
        depth: 0.375
  log:
    - move: land
      elements: 3 4
      landing: [1.5 7.0 90.0, 1.5 8.0 90.0]
    - {pips: 3}
    - {move: advance, elements: 1, distance: 1.0}
    - {move: single, elements: 2, to: 9.0 6.25 0.0}
    - {end: moves}
    - {aim: 2, side: defender, at: 2}
    - {shoot: 1, side: invader, at: 1, dice: 1 4}
    - {shoot: 2, side: defender, at: 2, dice: 3 3}
    - {end: bound}
    - {pips: 1}
    - {river: 4}
    - {end: moves}
    - {shoot: 1, side: invader, at: 1, dice: 2 2}
    - {shoot: 2, side: defender, at: 2, dice: 4 2, long_recoil: true}
    - {end: bound}
    - place:
        - {side: invader, element: 3, to: 12.0 8.0 180.0}
    - progress: {bound: 3, pips: 2, river: 4}
    - {move: advance, elements: 1, distance: 2.5}
    - {end: moves}
    - {combat: 1, against: 1, dice: 4 2}
    - {end: bound}
base_edges: [north, south, west]
