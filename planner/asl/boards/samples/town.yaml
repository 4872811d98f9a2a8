# A market town with a factory quarter, a canal and an airstrip. Our own design.
version: 1
name: Town
columns: 33
rows: 10
terrain:
  woods: [A2, A9, B1, B2, B8, B9, L9, N0, R1, T10, U9, V9, FF1, FF2, GG2]
  orchard: [C3, D2, D3, S8, S9, T8, T9]
  graveyard: [K8, K9, L8]
  rubble: [N7, O4, U5, V6]
  shellholes: [O5, T6, DD7]
  lumberyard: [W2, X2, X3]
  runway: [BB9, CC9, DD8, EE8, FF7]
  water: [Z8, AA2, AA3, AA4, AA5, AA6, AA7, AA8]
  deep stream: [D1, D7, D8, D9, E2, E3, E4, E5, E6, E7, E10]
  bridge: [E5, AA5]
  marsh: [C1, C2]
  grain: [CC2, DD1, DD2, DD3, EE2, EE3]
  brush: [E2, E9, E10, F1, F2, F8, F9]
levels:
  1: [A8, A9, B7, B8, B9, C8, C9]
roads:
  paved:
    - [B5, C6, D5, E5, F4, G4, H4, I5, J5, K6, L5, M5, N5, O6, P5, Q5, R5, S6, T5, U6, V5, W5, X5, Y6, Z5, AA5,
      BB4, CC5, DD5, EE6, FF5]
    - [I0, I1, I2, I3, I4, I5, I6, I7, I8, I9, I10, I11]
    - [Q0, Q1, Q2, Q3, Q4, Q5]
    - [O6, P6, Q7, R6, S6]
    - [Q7, Q8, Q9, Q10, Q11]
    - [Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11]
    - [I2, J2, K3, L2, M2, N2, O3, P2, Q2, R2, S3, T3, U4, V4, W5]
    - [I7, J7, K7, L7, M8, N8, O9, P8, Q8]
    - [R6, S7, T7, U8, V7, W8, X8, Y9]
    - [A5, B5, A6]
    - [GG5, FF5, GG6]
hexsides:
  wall: [K8/L7, K9/L9, K9/K10, L8/L7, L8/M8, L8/M9, L8/L9, W2/X1, W2/W1, W2/V1, X2/X1, X2/Y2, X2/Y3, X3/Y3, 
        X3/Y4]
  hedge: [C3/C4, C3/B3, D3/C4, D3/D4, S8/R7, S8/R8, S9/R8, S9/R9, S9/S10]
  rowhouse: [J3/J4, K4/L3, L3/M3, G5/H5, L6/M6, M6/N6, R3/S4, S4/T4, O7/P7]
buildings:
  - material: stone
    hexes: [J3, J4]
  - material: stone
    hexes: [K4, L3, M3]
  - material: stone
    hexes: [G5, H5]
  - material: stone
    hexes: [L6, M6, N6]
  - material: stone
    hexes: [R3, S4, T4]
  - material: stone
    hexes: [O7, P7]
  - material: stone
    hexes: [N3, N4, M4]
    stairs: [N4]
  - material: stone
    hexes: [P3, P4]
    stairs: [P4]
  - material: stone
    hexes: [U2, U3, V2, V3, T2]
    factory: [U2, U3, V2, V3, T2]
    floors: 0
  - material: stone
    hexes: [W6, W7, X6, X7]
    factory: [W6, W7, X6, X7]
    floors: 0
  - material: stone
    hexes: [R4, S5]
    marketplace: [S5]
  - material: stone
    hexes: [J8, J9]
    stairs: [J8]
  - material: wooden
    hexes: [G2, H2]
  - material: wooden
    hexes: [L1, M1]
  - material: wooden
    hexes: [O1, P1]
  - material: wooden
    hexes: [H7, H8]
  - material: wooden
    hexes: [CC6, DD6]
  - material: stone
    hexes: [K5]
  - material: stone
    hexes: [J6]
  - material: stone
    hexes: [Q6]
  - material: stone
    hexes: [X4]
  - material: stone
    hexes: [Z4]
  - material: stone
    hexes: [Z6]
  - material: stone
    hexes: [R7]
  - material: stone
    hexes: [O8]
  - material: stone
    hexes: [U7]
  - material: wooden
    hexes: [G3]
  - material: wooden
    hexes: [H3]
  - material: wooden
    hexes: [F5]
  - material: wooden
    hexes: [G6]
  - material: wooden
    hexes: [J1]
  - material: wooden
    hexes: [K2]
  - material: wooden
    hexes: [O2]
  - material: wooden
    hexes: [S2]
  - material: wooden
    hexes: [M7]
  - material: wooden
    hexes: [M9]
  - material: wooden
    hexes: [N9]
  - material: wooden
    hexes: [P9]
  - material: wooden
    hexes: [R9]
  - material: wooden
    hexes: [W9]
  - material: wooden
    hexes: [X9]
  - material: wooden
    hexes: [Z2]
  - material: wooden
    hexes: [C5]
  - material: wooden
    hexes: [BB5]
  - material: wooden
    hexes: [CC4]
  - material: wooden
    hexes: [BB8]
  - material: wooden
    hexes: [W4]
  - material: wooden
    hexes: [G8]
  - material: wooden
    hexes: [H6]
  - material: wooden
    hexes: [L4]
  - material: wooden
    hexes: [T1]
  - material: wooden
    hexes: [S1]
  - material: wooden
    hexes: [Z3]
  - material: wooden
    hexes: [H9]
  - material: wooden
    hexes: [V8]
  - material: wooden
    hexes: [W3]
bypass:
  A2: [A1, A3]
  A9: [A8]
  B1: [B0, C1, A1]
  B2: [C2, C3, A3]
  B8: [B7, C8, C9, A8]
  B9: [C9, C10, B10, A10]
  C5: [C4, D4, D5, C6, B5, B4]
  F5: [F4, G5, G6, F6, E6, E5]
  G2: [G1, H1, G3, F2, F1]
  G3: [G2, H2, H3, G4, F3, F2]
  G5: [G4, H4, G6, F5, F4]
  G6: [G5, H5, H6, G7, F6, F5]
  G8: [G7, H7, H8, G9, F8, F7]
  H2: [H1, I2, I3, H3, G3]
  H3: [H2, I3, I4, H4, G4, G3]
  H5: [H4, I5, I6, H6, G6]
  H6: [H5, I6, I7, H7, G7, G6]
  H7: [H6, I7, I8, G8, G7]
  H8: [I8, I9, H9, G9, G8]
  H9: [H8, I9, I10, H10, G10, G9]
  J1: [J0, K1, K2, J2, I2, I1]
  J3: [J2, K3, K4, I4, I3]
  J4: [K4, K5, J5, I5, I4]
  J6: [J5, K6, K7, J7, I7, I6]
  J8: [J7, K8, K9, I9, I8]
  J9: [K9, K10, J10, I10, I9]
  K2: [K1, L1, L2, K3, J2, J1]
  K4: [K3, L4, K5, J4, J3]
  K5: [K4, L4, L5, K6, J5, J4]
  L1: [L0, M2, L2, K2, K1]
  L3: [L2, M4, L4, K3]
  L4: [L3, M4, M5, L5, K5, K4]
  L6: [L5, M7, L7, K7, K6]
  L9: [L8, M9, M10, L10, K9]
  M1: [M0, N0, N1, M2, L0]
  M3: [M2, N2, N3, M4, L2]
  M4: [M3, M5, L4, L3]
  M6: [M5, N5, M7, L5]
  M7: [M6, N6, N7, M8, L7, L6]
  M9: [M8, N8, N9, M10, L9, L8]
  N0: [O1, N1, M1]
  N3: [N2, O3, O4, M3]
  N4: [O4, O5, N5, M5]
  N6: [N5, O6, O7, N7, M7]
  N9: [N8, O9, O10, N10, M10, M9]
  O1: [O0, P0, O2, N1, N0]
  O2: [O1, P1, P2, O3, N2, N1]
  O7: [O6, P6, O8, N7, N6]
  O8: [O7, P7, P8, O9, N8, N7]
  P1: [P0, Q1, Q2, P2, O2]
  P3: [P2, Q3, Q4, O4, O3]
  P4: [Q4, Q5, P5, O5, O4]
  P7: [P6, Q7, Q8, P8, O8]
  P9: [P8, Q9, Q10, P10, O10, O9]
  Q6: [Q5, R5, R6, Q7, P6, P5]
  R1: [R0, S1, S2, R2, Q2, Q1]
  R3: [R2, S3, R4, Q4, Q3]
  R4: [R3, S4, R5, Q5, Q4]
  R7: [R6, S7, S8, R8, Q8, Q7]
  R9: [R8, S9, S10, R10, Q10, Q9]
  S1: [S0, T0, T1, S2, R1, R0]
  S2: [S1, T1, T2, S3, R2, R1]
  S4: [S3, T3, S5, R4]
  T1: [T0, U1, U2, T2, S2, S1]
  T2: [T1, T3, S3, S2]
  T4: [T3, U4, U5, T5, S5]
  T10: [T9, U10]
  U2: [U1, V1, T1]
  U3: [U4, T3]
  U7: [U6, V6, V7, U8, T7, T6]
  U9: [U8, V8, T9, T8]
  V2: [V1, W2, W3]
  V3: [W3, W4, V4, U4]
  V8: [V7, W8, W9, V9, U9, U8]
  V9: [V8, W9, W10, V10]
  W3: [W2, X2, X3, W4, V3, V2]
  W4: [W3, X3, X4, W5, V4, V3]
  W6: [W5, X5, V6, V5]
  W7: [W8, V7, V6]
  W9: [W8, X8, X9, W10, V9, V8]
  X4: [X3, Y4, Y5, X5, W5, W4]
  X6: [X5, Y6, Y7]
  X7: [Y7, Y8, X8, W8]
  X9: [X8, Y9, Y10, X10, W10, W9]
  Z2: [Z1, Z3, Y3, Y2]
  Z3: [Z2, Z4, Y4, Y3]
  Z4: [Z3, Z5, Y5, Y4]
  Z6: [Z5, Z7, Y7, Y6]
  BB5: [BB4, CC5, CC6, BB6]
  BB8: [BB7, CC8, CC9, BB9, AA9]
  CC4: [CC3, DD3, DD4, CC5, BB4, BB3]
  CC6: [CC5, DD5, CC7, BB6, BB5]
  DD6: [DD5, EE6, EE7, DD7, CC7]
  FF1: [FF0, GG1, EE2, EE1]
  FF2: [GG3, FF3, EE3, EE2]
  GG2: [GG1, GG3]
