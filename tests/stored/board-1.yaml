version: 1
name: Crossroads
columns: 9
rows: 10
terrain: {woods: [H6], grain: [G8], brush: [], orchard: [], rubble: []}
levels: {1: [D4]}
roads: {paved: [[A5, B5, C6]], dirt: []}
hexsides: {wall: [F8/F9], hedge: [], bocage: [], cliff: []}
buildings:
  - {material: stone, hexes: [H9, G9]}
  - {material: wooden, hexes: [H3, H2], stairs: [H3]}
bypass: {H9: [H10, G10]}
