version: 1
name: The ford
edition: "3.0"
topography: littoral
size: 15
scale: 15mm
features:
  - kind: waterway
    quarter: 3
    outline: [[0, 0], [15, 0], [15, 2], [0, 1.5]]
    beach: [[0, 1.5], [15, 2], [15, 2.5], [0, 2.5]]
  - {kind: river, quarter: 1, line: [[6, 15], [5.5, 9], [6.5, 5], [6, 1.5]], width: 0.75}
  - {kind: difficult hill, name: Beacon, quarter: 2, centre: [11.5, 11.5], size: [4.5, 3.5], angle: 30}
  - {kind: fort, quarter: 2, outline: [[10.75, 11], [12.25, 11], [12.25, 12], [10.75, 12]], gates: [[11.5, 11]]}
discarded: []
base_edges: [east, south, west]
seed: 7
rolls:
  - {kind: waterway, die: 3, quarter: 3, placed: true, text: "Waterway: rolled 3, quarter 3 (south-east)."}
