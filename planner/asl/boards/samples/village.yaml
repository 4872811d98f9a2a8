# A farming village at a crossroads, with a mill stream to the east. Our own design.
version: 1
name: Village
columns: 33
rows: 10
terrain:
  woods: [A2, A3, A8, B1, B2, B7, B8, C2, C3, C8, C9, D1, D2, D8, D9, E2, E9, E10, F9, G2, K9, L0, L1, M1, M2, 
        N1, T8, T9, U9, U10, V9, V10, Z0, Z1, Z8, Z9, AA1, AA2, AA9, EE2, EE3, EE7, FF1, FF2, FF3, FF7, GG3]
  grain: [E6, E7, F1, F2, F6, F7, G3, G4, G7, H2, H3, H4, K2, K3, K4, L2, L3, L4, L8, L9, M3, M4, M8, M9, N8, 
        N9, T1, T2, U1, U2, V1, V2, V6, V7, W6, W7, W8]
  orchard: [N2, N3, O2, O3, R8, S7, S8, T6, T7, X3, X4, Y3, Y4]
  graveyard: [P2, P3, Q3]
  brush: [C7, D7, J8, J9, Z3, AA3, AA8, BB8, DD3, DD4]
  marsh: [DD8, DD9, EE8, EE9]
  water: [CC1, CC2, DD1]
  stream: [AA4, AA5, BB2, BB3, BB5, BB6, BB7, CC8, CC9]
  bridge: [BB6]
  lumberyard: [CC4]
  shellholes: [J5, K5]
levels:
  1: [B1, B2, B3, C2, C4, D1, D3, E2, E3, S9, T8, T9, U8, U9, V8, V9, W9]
  2: [C3, D2]
roads:
  paved:
    - [L6, M6, N5, O5, P5, Q6, R5, S5, T4, U4]
    - [R3, R4, R5]
    - [Q6, Q7, P7]
  dirt:
    - [B5, C5, D4, E4, F4, G5, H5, I6, J6, K7, L6]
    - [U4, V4, W5, X5, Y6, Z6, AA7, BB6, CC6, DD5, EE5, FF5]
    - [I0, I1, I2, I3, I4, I5, I6]
    - [Q0, Q1, Q2, R2, R3]
    - [Y0, Y1, Y2, X2, W3, V3, V4]
    - [I6, I7, H7, H8, I9, I10, I11]
    - [P7, P8, Q9, Q10, Q11]
    - [Y6, Y7, X7, X8, Y9, Y10, Y11]
    - [A5, B5, A6]
    - [GG5, FF5, GG6]
  path:
    - [D4, D3, D2, C2, B1]
hexsides:
  wall: [P2/P1, P2/Q2, P2/O3, P2/O2, P3/O4, P3/O3, P4/O4, Q3/Q2, Q3/R2, Q3/R3, Q4/R3, Q4/R4, H6/G7, H6/H7, 
        G6/G7, G6/F6, G6/F5]
  hedge: [N2/M3, N3/M3, N3/M4, N4/M4, N4/M5, T6/U6, T6/U7, T7/U7, T7/U8, T7/T8, S8/T8, S8/S9, R8/S9, R8/R9, 
        E6/D5, E6/D6, E6/E5, X3/W4, X4/W4, X4/W5, X4/Y5, X4/X5, Y4/Y5, Y4/Z4, L8/L7, L8/K8, M8/L7, M8/M7, 
        M8/N7, N8/N7]
buildings:
  - material: stone
    hexes: [P4, Q4]
    stairs: [P4]
  - material: stone
    hexes: [S4, T3]
  - material: wooden
    hexes: [N6, O6]
  - material: stone
    hexes: [R6, S6]
  - material: wooden
    hexes: [G6, H6]
  - material: stone
    hexes: [BB4]
  - material: wooden
    hexes: [O4]
  - material: wooden
    hexes: [M5]
  - material: wooden
    hexes: [O7]
  - material: wooden
    hexes: [S3]
  - material: wooden
    hexes: [T5]
  - material: wooden
    hexes: [U5]
  - material: wooden
    hexes: [P6]
  - material: wooden
    hexes: [R7]
  - material: wooden
    hexes: [E3]
  - material: wooden
    hexes: [Z5]
  - material: wooden
    hexes: [CC5]
  - material: wooden
    hexes: [Z1]
  - material: wooden
    hexes: [J2]
  - material: stone
    hexes: [Q5]
  - material: stone
    hexes: [N4]
  - material: stone
    hexes: [U3]
bypass:
  A2: [A1]
  A3: [B3, A4]
  A8: [A7, A9]
  B1: [B0, A1]
  B7: [B6, C7, A7]
  B8: [B9, A9]
  C2: [C1]
  C3: [D3, C4, B3]
  C8: [C7, D7]
  C9: [C10, B9]
  D1: [D0, E1, C1]
  D2: [E3, D3]
  D8: [D7, E8]
  D9: [D10]
  E2: [E1, F1, F2, E3]
  E3: [E2, F2, F3, E4, D3, D2]
  E9: [E8, F8]
  E10: [F10, E11, D10]
  F9: [G9, G10, F10]
  G2: [G1, H1, H2, G3, F2, F1]
  G6: [G5, H5, G7, F6, F5]
  H6: [H5, I6, I7, H7, G7]
  J2: [J1, K2, K3, J3, I3, I2]
  K9: [K8, L8, L9, K10, J9]
  L0: [K1]
  L1: [L2, K2, K1]
  M1: [M0, N0]
  M2: [N2, L2]
  M5: [M4, N4, N5, M6, L5, L4]
  N1: [N0, O1, O2, N2]
  N4: [N3, O4, O5, N5, M5, M4]
  N6: [N5, O7, N7, M7, M6]
  O4: [O3, P3, P4, O5, N4, N3]
  O6: [O5, P5, P6, O7, N5]
  O7: [O6, P6, P7, O8, N7, N6]
  P4: [P3, Q5, P5, O5, O4]
  P6: [P5, Q6, Q7, P7, O7, O6]
  Q4: [Q3, R3, R4, Q5, P3]
  Q5: [Q4, R4, R5, Q6, P5, P4]
  R6: [R5, S7, R7, Q7, Q6]
  R7: [R6, S7, S8, R8, Q8, Q7]
  S3: [S2, T2, T3, S4, R3, R2]
  S4: [S3, T4, S5, R4, R3]
  S6: [S5, T5, T6, S7, R5]
  T3: [T2, U3, U4, T4, S3]
  T5: [T4, U5, U6, T6, S6, S5]
  T8: [T7, U8, S9, S8]
  T9: [T10, S10, S9]
  U3: [U2, V2, V3, U4, T3, T2]
  U5: [U4, V4, V5, U6, T5, T4]
  U9: [U8, V8]
  U10: [T10]
  V9: [V8, W9, W10]
  V10: [W10]
  Z0: [Y1]
  Z1: [Z2, Y2, Y1]
  Z5: [Z4, AA5, AA6, Z6, Y6, Y5]
  Z8: [Z7, AA8, Y9, Y8]
  Z9: [AA10, Y10, Y9]
  AA1: [AA0, BB0]
  AA2: [BB1, BB2, AA3, Z2]
  AA9: [AA8, BB8, BB9, AA10]
  BB4: [BB3, CC4, CC5, BB5, AA5, AA4]
  CC5: [CC4, DD4, DD5, CC6, BB5, BB4]
  EE2: [EE1]
  EE3: [DD2]
  EE7: [FF6, EE8, DD7, DD6]
  FF1: [FF0, GG1, GG2, EE1]
  FF2: [GG2]
  FF3: [GG4, FF4, EE4]
  FF7: [FF6, GG7, FF8, EE8]
  GG3: [GG2]
bypass_in_woods:
  Z1: [Z0, AA1, AA2]
