# Two ridges and the pass between them, with hedgerow fields in the east. Our own design.
version: 1
name: Hills
columns: 33
rows: 10
terrain:
  woods: [A2, B1, B2, B8, B9, C2, C3, C9, D2, E8, F7, F8, G8, G9, H8, K7, L1, L2, L7, L8, M2, M3, M8, N1, N2, 
        N10, S7, T1, T2, T7, U2, U7, U8, V7, V8, X4, X5, AA1, BB0, BB1, EE9, FF8, FF9, GG9]
  crag: [H4, I4, J5, K4, U4, V4]
  brush: [D7, D8, E3, E4, F2, M6, M7, N6, N7, O8, R2, S2, W7, W8, X7]
  shellholes: [I5, P4, R5, T5]
  orchard: [CC3, CC8, DD2, DD3, DD7]
  grain: [B6, B7, C7, AA8, AA9, BB7, BB8, EE2, EE3, FF2, FF3]
  gully: [M6, N6, O7, O8, P8, P9, Q10, R9, S9]
  dry stream: [F1, F2, G1]
  sunken road: [BB4, CC5, DD5]
  bridge: [Q10]
levels:
  1: [E5, E6, E7, F3, F4, F5, F6, F7, G3, G7, G8, H7, H8, I3, I8, J2, J7, K3, K6, K7, K8, L2, L3, L5, L6, L7, 
        M3, M4, M5, N4, N5, R4, R5, S3, S4, S5, S6, S7, T3, T7, U3, U8, V3, V6, V7, W4, W5, W6, W7, X3, X4, X5,
    X6, Y5]
  2: [G4, G6, H3, H5, H6, I6, I7, J3, J6, K4, L4, T4, T5, T6, U4, U6, U7]
  3: [G5, H4, I4, I5, J4, J5, K5, U5, V4, V5]
roads:
  dirt:
    - [B5, C6, D6, D7, D8, E9, F9, G10, H9, I10, J9, K9, L9, M10]
    - [I10, I11]
    - [B5, C5, C4, D3, E3, F3, G3, H2, I2, I1, I0]
    - [I2, J2, K3, L3, M4, N3, O3, P3, Q4]
    - [Q0, Q1, P1, P2, P3]
    - [Q4, Q5, Q6, Q7, Q8, Q9, Q10, Q11]
    - [Q4, R3, S3, T3, U3, V2, W2, X1, Y2, Z2, AA3, AA4, BB4, CC5, DD5, EE6, FF5]
    - [Y0, Y1, Y2]
    - [AA4, AA5, Z5, Z6, Y7, Y8, Y9, Y10, Y11]
    - [A5, B5, A6]
    - [GG5, FF5, GG6]
  path:
    - [Q7, R7, S7, T7, U7, U6]
hexsides:
  cliff: [J5/K6, J6/K6, J6/K7, K5/K6, K5/L5, V5/W5, V5/W6, V4/W5, G5/F4, G5/F5]
  wall: [R4/S4, R4/S5, R4/R5, H5/I6, H6/I6, H6/I7]
  bocage: [AA8/AA7, AA8/Z8, AA8/Z7, AA9/Z9, AA9/Z8, BB7/BB6, BB7/CC7, BB7/CC8, BB7/AA7, BB8/CC8, BB8/CC9, 
        CC3/CC2, CC3/CC4, CC3/BB3, CC3/BB2, DD2/DD1, DD2/CC2, DD3/EE4, DD3/DD4, DD3/CC4, EE2/DD1, EE3/EE4, 
        FF3/FF4, FF3/EE4, CC8/CC7, CC8/DD8, DD7/CC7, DD7/DD6, DD7/EE7, DD7/EE8, DD7/DD8]
  hedge: [B6/A7, C7/C8, B7/C8, B7/B8, B7/A7, B7/A8]
buildings:
  - material: stone
    hexes: [P5, P6]
  - material: stone
    hexes: [BB5, BB6]
  - material: stone
    hexes: [R4]
  - material: stone
    hexes: [H6]
  - material: wooden
    hexes: [R6]
  - material: wooden
    hexes: [Z3]
  - material: wooden
    hexes: [Z7]
  - material: wooden
    hexes: [CC4]
  - material: wooden
    hexes: [K10]
  - material: wooden
    hexes: [D5]
bypass:
  A2: [A1, A3]
  B1: [B0, C1, A1]
  B2: [B3, A3]
  B8: [B7, C8, A9, A8]
  B9: [C10, B10, A10, A9]
  C2: [C1, D1]
  C3: [D3, C4, B3]
  C9: [C8, D8, D9, C10]
  D2: [D1, E2]
  D5: [D4, E5, E6, D6, C6, C5]
  E8: [E7, E9, D8, D7]
  F7: [G7, E7]
  F8: [F9, E9]
  G8: [G7, H7]
  G9: [H9, F9]
  H6: [H5, I6, I7, H7, G7, G6]
  H8: [H7, I8, I9, H9]
  K7: [K6, L6, K8, J7, J6]
  K10: [K9, L9, L10, K11, J10, J9]
  L1: [L0, M1, K2, K1]
  L2: [L3, K3, K2]
  L7: [L6, M7, K8]
  L8: [M9, L9, K9, K8]
  M3: [N3, M4, L3]
  M8: [M7, N7, N8, M9]
  N1: [N0, O1, O2, M1]
  N2: [O2, O3, N3]
  N10: [N9, O10, M10]
  P5: [P4, Q5, Q6, O6, O5]
  P6: [Q6, Q7, P7, O7, O6]
  R4: [R3, S4, S5, R5, Q5, Q4]
  R6: [R5, S6, S7, R7, Q7, Q6]
  S7: [S6, T6, S8, R7, R6]
  T1: [T0, U1, S1]
  T2: [U3, T3, S3, S2]
  T7: [T6, T8, S8]
  U2: [U1, V1, V2, U3]
  U7: [U6, V6, T6]
  U8: [U9, T8]
  V7: [W7]
  V8: [W9, V9, U9]
  X4: [X3, Y4, Y5, W5, W4]
  X5: [Y6, X6, W6, W5]
  Z3: [Z2, AA3, AA4, Z4, Y4, Y3]
  Z7: [Z6, AA7, AA8, Z8, Y8, Y7]
  AA1: [AA0, AA2, Z1]
  BB0: [CC1]
  BB1: [CC1, CC2, BB2, AA2]
  BB5: [BB4, CC5, CC6, AA6, AA5]
  BB6: [CC6, CC7, BB7, AA7, AA6]
  CC4: [CC3, DD3, DD4, CC5, BB4, BB3]
  EE9: [EE8, EE10, DD9]
  FF8: [FF7, GG8, EE8]
  FF9: [GG10, FF10, EE10]
  GG9: [GG10]
