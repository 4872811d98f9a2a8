version: 1
name: Mill lane
source: drawn for the tests
columns: 9
rows: 10
first_hex: A1
terrain:
  woods: [H6, B8]
  grain: [G8]
  gully: [B1, B2, B3]
  bridge: [B2]
levels: {1: [D4]}
roads:
  paved: [[A5, B5, C6]]
  dirt: [[A2, B2, C3]]
hexsides: {wall: [F8/F9], hedge: [D7/D8]}
buildings:
  - {material: stone, hexes: [H9, G9]}
  - {material: wooden, hexes: [H3, H2], stairs: [H3]}
  - {material: stone, hexes: [E1, E2, F1], floors: 1, floors_in: {E2: 0}, material_in: {F1: wooden}, gaps: [E2/F1]}
  - {material: stone, hexes: [B8]}
bypass: {H9: [H10, G10]}
bypass_in_woods: {B8: [B7]}
bypass_in_doubt: {H6: [H5]}
hexside_levels: {1: [A9/A10]}
under_bridges: {-1: [B2]}
