version: 2
edition: '3.0'
topography: littoral
size: 15.0
scale: 15mm
features:
  - kind: waterway
    quarter: 1
    outline:
      - [0.0, 0.0]
      - [0.0, 15.0]
      - [2.7087, 15.0]
      - [2.7864, 14.5]
      - [2.6925, 14.0]
      - [2.4261, 13.5]
      - [2.056, 13.0]
      - [1.6896, 12.5]
      - [1.4234, 12.0]
      - [1.3008, 11.5]
      - [1.3011, 11.0]
      - [1.3627, 10.5]
      - [1.4258, 10.0]
      - [1.4673, 9.5]
      - [1.5082, 9.0]
      - [1.5906, 8.5]
      - [1.7406, 8.0]
      - [1.9417, 7.5]
      - [2.1373, 7.0]
      - [2.2611, 6.5]
      - [2.2779, 6.0]
      - [2.2081, 5.5]
      - [2.1207, 5.0]
      - [2.095, 4.5]
      - [2.1751, 4.0]
      - [2.3409, 3.5]
      - [2.515, 3.0]
      - [2.6022, 2.5]
      - [2.5389, 2.0]
      - [2.3257, 1.5]
      - [2.0251, 1.0]
      - [1.727, 0.5]
      - [1.5031, 0.0]
    beach:
      - [2.7087, 15.0]
      - [2.7864, 14.5]
      - [2.6925, 14.0]
      - [2.4261, 13.5]
      - [2.056, 13.0]
      - [1.6896, 12.5]
      - [1.4234, 12.0]
      - [1.3008, 11.5]
      - [1.3011, 11.0]
      - [1.3627, 10.5]
      - [1.4258, 10.0]
      - [1.4673, 9.5]
      - [1.5082, 9.0]
      - [1.5906, 8.5]
      - [1.7406, 8.0]
      - [1.9417, 7.5]
      - [2.1373, 7.0]
      - [2.2611, 6.5]
      - [2.2779, 6.0]
      - [2.2081, 5.5]
      - [2.1207, 5.0]
      - [2.095, 4.5]
      - [2.1751, 4.0]
      - [2.3409, 3.5]
      - [2.515, 3.0]
      - [2.6022, 2.5]
      - [2.5389, 2.0]
      - [2.3257, 1.5]
      - [2.0251, 1.0]
      - [1.727, 0.5]
      - [1.5031, 0.0]
      - [1.9685, 0.0]
      - [2.205, 0.5]
      - [2.5674, 1.0]
      - [2.9702, 1.5]
      - [3.2867, 2.0]
      - [3.4143, 2.5]
      - [3.3309, 3.0]
      - [3.1084, 3.5]
      - [2.8743, 4.0]
      - [2.7422, 4.5]
      - [2.7514, 5.0]
      - [2.8498, 5.5]
      - [2.9286, 6.0]
      - [2.8888, 6.5]
      - [2.6991, 7.0]
      - [2.4121, 7.5]
      - [2.1315, 8.0]
      - [1.9506, 8.5]
      - [1.9008, 9.0]
      - [1.9405, 9.5]
      - [1.9909, 10.0]
      - [1.9935, 10.5]
      - [1.9544, 11.0]
      - [1.9446, 11.5]
      - [2.0562, 12.0]
      - [2.3388, 12.5]
      - [2.7569, 13.0]
      - [3.1947, 13.5]
      - [3.5081, 14.0]
      - [3.5965, 14.5]
      - [3.4531, 15.0]
  - kind: marsh
    quarter: 3
    outline:
      - [13.281, 1.338]
      - [13.501, 1.412]
      - [13.694, 1.545]
      - [13.831, 1.744]
      - [13.893, 1.999]
      - [13.877, 2.288]
      - [13.791, 2.584]
      - [13.655, 2.866]
      - [13.492, 3.123]
      - [13.321, 3.358]
      - [13.151, 3.58]
      - [12.979, 3.801]
      - [12.795, 4.026]
      - [12.585, 4.244]
      - [12.345, 4.435]
      - [12.084, 4.571]
      - [11.818, 4.636]
      - [11.568, 4.626]
      - [11.344, 4.557]
      - [11.149, 4.448]
      - [10.978, 4.315]
      - [10.826, 4.161]
      - [10.7, 3.981]
      - [10.612, 3.769]
      - [10.574, 3.528]
      - [10.587, 3.268]
      - [10.638, 3.005]
      - [10.711, 2.744]
      - [10.794, 2.481]
      - [10.889, 2.209]
      - [11.014, 1.926]
      - [11.185, 1.649]
      - [11.409, 1.409]
      - [11.671, 1.237]
      - [11.947, 1.15]
      - [12.207, 1.14]
      - [12.439, 1.178]
      - [12.648, 1.23]
      - [12.849, 1.271]
      - [13.059, 1.3]
  - kind: road
    quarter: 1
    line:
      - [4.4398, 15.0]
      - [4.4256, 14.5]
      - [4.4146, 13.75]
      - [4.4067, 11.25]
      - [4.3902, 10.0]
      - [4.3529, 8.75]
      - [4.2583, 6.25]
      - [4.2248, 5.0]
      - [4.2133, 4.0]
      - [4.2054, 1.25]
      - [4.1944, 0.5]
      - [4.1802, 0.0]
    width: 0.5
discarded:
  - {kind: wood, quarter: 3}
defender:
  edge: south
  army: {name: Athenians, topography: littoral, aggression: '2', list: '1xSp (Gen), 6xSp, 1xCv, 1xLH or Ps, 1x4Ax,
      2xPs'}
  camp:
    - [6.5, 0.0]
    - [8.5, 0.0]
    - [8.5, 1.0]
    - [6.5, 1.0]
  elements:
    - type: Sp
      place: landing
      lands_at: [2.7302, 7.0, 0.0]
    - type: Ps
      place: landing
      lands_at: [3.7302, 7.0, 0.0]
    - type: Ps
      place: landing
      lands_at: [4.7302, 7.0, 0.0]
    - type: LH
      front: [3.0, 4.5]
      facing: 0.0
      depth: 0.75
    - type: Cv
      front: [4.0, 4.5]
      facing: 0.0
      depth: 0.75
    - type: Sp
      front: [5.0, 4.5]
      facing: 0.0
      depth: 0.375
    - type: Sp
      front: [6.0, 4.5]
      facing: 0.0
      depth: 0.375
    - type: Sp
      general: true
      front: [7.0, 4.5]
      facing: 0.0
      depth: 0.375
    - type: Sp
      front: [8.0, 4.5]
      facing: 0.0
      depth: 0.375
    - type: Sp
      front: [9.0, 4.5]
      facing: 0.0
      depth: 0.375
    - type: Sp
      front: [10.0, 4.5]
      facing: 0.0
      depth: 0.375
    - type: 4Ax
      front: [11.0, 4.5]
      facing: 0.0
      depth: 0.5
  score:
    total: 511.0
    plain_line: 342.0
    optimal: true
    gap: 0.0
    terms:
      - {name: combat, weight: 1.0, points: 31.0, text: "In a first round against the enemy's list, the line may expect 0.8 kills for 0.4 losses."}
      - {name: ground, weight: 1.0, points: 10.0, text: 'Bad or rough going lies before 1 element of the line, and
          suits 1.'}
      - {name: groups, weight: 1.0, points: -51.0, text: '3 groups, so about 3 PIPs to advance. In bad going only
          psiloi can move abreast.'}
      - {name: order, weight: 1.0, points: 55.0, text: '5 pairs of neighbours of one type, and 0 in a second rank.'}
      - {name: command, weight: 1.0, points: 9.0, text: 'The general is 0.5 BW from the middle, with all within
          his range.'}
      - {name: flanks, weight: 1.0, points: 353.0, text: "A front of 9 BW, of which 8 face the enemy's likely line; 0 ends of heavy troops in the air."}
      - {name: reserve, weight: 1.0, points: 0.0, text: None.}
      - {name: camp, weight: 1.0, points: 104.0, text: A camp that can be lost and 3 held back to land.}
  by_play:
    chance: 0.0
    margin: 0.2775
    games: 10
    set_ups: 2
    seed: 1
    reasons: [The usual set-up did best., 'It has Cv on the left wing. Instead, the runner-up has Cv in reserve.',
      'In the trials it won 14% of 7 games, and the runner-up won 29% of 7 games.', 'Of its own elements, 3.9 fell
          in a game against 3.1; it did better above all with the LH (0.1 against 0.3).', "Of the enemy's elements, 1.7 fell in a game against 1.4; it did better above all with the Ps (0.9 against 0.0) and the Cv (0.6 against 0.4)."]
  groups:
    - elements: [4]
      name: LH on the left wing
      reason: "Against the enemy's list: 6% to destroy and 10% to be destroyed; good going ahead; its left rests on terrain."
    - elements: [5]
      name: Cv on the left wing
      reason: "Against the enemy's list: 24% to destroy and 4% to be destroyed; good going ahead."
    - elements: [6, 7, 8, 9, 10, 11]
      name: 5 × Sp, Sp general in the centre
      reason: "Against the enemy's list: 7% to destroy and 4% to be destroyed; with flank support; good going ahead."
    - elements: [12]
      name: 4Ax on the right wing
      reason: "Against the enemy's list: 9% to destroy and 4% to be destroyed; heads for the marsh, which suits it; ends the line on the right."
    - elements: [1, 2, 3]
      name: Sp, 2 × Ps held back to land
      reason: Lands from the waterway as one group in its first bound.
invader:
  edge: north
  army: {name: Macedonians, topography: arable, aggression: '4', list: '1x3Kn (Gen), 1xCv, 1xLH or Cv, 6x4Pk, 1x4Ax,
      1xPs, 1xPs or Art'}
  camp:
    - [8.5, 15.0]
    - [6.5, 15.0]
    - [6.5, 14.0]
    - [8.5, 14.0]
  elements:
    - type: 4Ax
      front: [11.0, 10.5]
      facing: 180.0
      depth: 0.5
    - type: 4Pk
      front: [10.0, 10.5]
      facing: 180.0
      depth: 0.375
    - type: 4Pk
      front: [9.0, 10.5]
      facing: 180.0
      depth: 0.375
    - type: 4Pk
      front: [8.0, 10.5]
      facing: 180.0
      depth: 0.375
    - type: 3Kn
      general: true
      front: [7.0, 10.5]
      facing: 180.0
      depth: 0.75
    - type: Ps
      front: [6.0, 10.5]
      facing: 180.0
      depth: 0.5
    - type: Ps
      front: [5.0, 10.5]
      facing: 180.0
      depth: 0.5
    - type: Cv
      front: [4.0, 10.5]
      facing: 180.0
      depth: 0.75
    - type: Cv
      front: [3.0, 10.5]
      facing: 180.0
      depth: 0.75
    - type: 4Pk
      front: [10.0, 10.875]
      facing: 180.0
      depth: 0.375
    - type: 4Pk
      front: [9.0, 10.875]
      facing: 180.0
      depth: 0.375
    - type: 4Pk
      front: [8.0, 10.875]
      facing: 180.0
      depth: 0.375
  score:
    total: 511.0
    plain_line: 104.0
    optimal: true
    gap: 0.0
    terms:
      - {name: combat, weight: 1.0, points: 36.0, text: 'In a first round against the troops opposite, the line
          may expect 0.6 kills for 0.2 losses.'}
      - {name: ground, weight: 1.0, points: 0.0, text: The whole line has good going ahead.}
      - {name: groups, weight: 1.0, points: -1.0, text: '1 group, so about 1 PIP to advance.'}
      - {name: order, weight: 1.0, points: 113.0, text: '4 pairs of neighbours of one type, and 3 in a second rank.'}
      - {name: command, weight: 1.0, points: 9.0, text: 'The general is 0.5 BW from the middle, with all within
          his range.'}
      - {name: flanks, weight: 1.0, points: 360.0, text: "A front of 9 BW, of which 9 face the enemy's line; 0 ends of heavy troops in the air."}
      - {name: reserve, weight: 1.0, points: 0.0, text: None.}
      - {name: camp, weight: 1.0, points: -6.0, text: A camp that can be lost.}
  by_play:
    chance: 1.0
    margin: 0.2775
    games: 10
    set_ups: 2
    seed: 1
    reasons: [The usual set-up did best., 'It has 2 × Ps on the right. Instead, the runner-up has 2 × Ps on the
          left.', 'In the trials it won 86% of 7 games, and the runner-up won 71% of 7 games.', 'Of its own elements,
          1.7 fell in a game against 2.3; it did better above all with the 4Pk (0.0 against 0.9) and the 4Ax (0.1
          against 0.6).', "Of the enemy's elements, 3.9 fell in a game against 3.3; it did better above all with the general (0.6 against 0.1) and the Sp (2.0 against 1.7)."]
  groups:
    - elements: [1]
      name: 4Ax on the left wing
      reason: 'Against 4Ax: 6% to destroy and 6% to be destroyed; good going ahead; ends the line on the left.'
    - elements: [2, 3, 4, 10, 11, 12]
      name: 6 × 4Pk in the centre
      reason: 'Against Sp: 3% to destroy and 0% to be destroyed; with rear support; good going ahead.'
    - elements: [5]
      name: 3Kn general in the centre
      reason: 'Against Sp: 28% to destroy and 6% to be destroyed; good going ahead.'
    - elements: [6, 7]
      name: 2 × Ps on the right
      reason: 'Against Sp: 0% to destroy and 0% to be destroyed; good going ahead.'
    - elements: [8, 9]
      name: 2 × Cv on the right wing
      reason: 'Against Cv and LH: 11% to destroy and 4% to be destroyed; good going ahead; its right rests on terrain.'
base_edges: [north, south]
seed: 3
rolls:
  - {kind: waterway, die: 6, quarter: 1, placed: true, text: "Waterway: rolled 6, the invader's pick: we took quarter 1 (north-west)."}
  - {kind: marsh, die: 5, quarter: 3, placed: true, text: "Marsh: rolled 5, the defender's pick: we took quarter 3 (south-east)."}
  - {kind: wood, die: 3, quarter: 3, placed: false, text: 'Wood: rolled 3, quarter 3 (south-east). At 4.6 × 3.5
      BW it does not fit there, so it is discarded.'}
  - {kind: road, die: 1, quarter: 1, placed: true, text: 'Road: rolled 1, quarter 1 (north-west).'}
optimal: true
