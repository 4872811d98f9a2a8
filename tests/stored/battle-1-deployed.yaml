version: 1
edition: '3.0'
topography: littoral
size: 15.0
scale: 15mm
features:
  - kind: waterway
    quarter: 4
    outline:
      - [0.0, 0.0]
      - [0.0, 15.0]
      - [1.5754, 15.0]
      - [1.4924, 14.5]
      - [1.3578, 14.0]
      - [1.2119, 13.5]
      - [1.1131, 13.0]
      - [1.1115, 12.5]
      - [1.2249, 12.0]
      - [1.4282, 11.5]
      - [1.6636, 11.0]
      - [1.8657, 10.5]
      - [1.9893, 10.0]
      - [2.0263, 9.5]
      - [2.004, 9.0]
      - [1.9672, 8.5]
      - [1.9536, 8.0]
      - [1.9756, 7.5]
      - [2.0185, 7.0]
      - [2.0533, 6.5]
      - [2.0569, 6.0]
      - [2.0271, 5.5]
      - [1.9837, 5.0]
      - [1.9549, 4.5]
      - [1.9577, 4.0]
      - [1.9835, 3.5]
      - [1.9986, 3.0]
      - [1.9599, 2.5]
      - [1.8394, 2.0]
      - [1.6425, 1.5]
      - [1.4119, 1.0]
      - [1.2116, 0.5]
      - [1.1, 0.0]
    beach:
      - [1.5754, 15.0]
      - [1.4924, 14.5]
      - [1.3578, 14.0]
      - [1.2119, 13.5]
      - [1.1131, 13.0]
      - [1.1115, 12.5]
      - [1.2249, 12.0]
      - [1.4282, 11.5]
      - [1.6636, 11.0]
      - [1.8657, 10.5]
      - [1.9893, 10.0]
      - [2.0263, 9.5]
      - [2.004, 9.0]
      - [1.9672, 8.5]
      - [1.9536, 8.0]
      - [1.9756, 7.5]
      - [2.0185, 7.0]
      - [2.0533, 6.5]
      - [2.0569, 6.0]
      - [2.0271, 5.5]
      - [1.9837, 5.0]
      - [1.9549, 4.5]
      - [1.9577, 4.0]
      - [1.9835, 3.5]
      - [1.9986, 3.0]
      - [1.9599, 2.5]
      - [1.8394, 2.0]
      - [1.6425, 1.5]
      - [1.4119, 1.0]
      - [1.2116, 0.5]
      - [1.1, 0.0]
      - [1.687, 0.0]
      - [1.7848, 0.5]
      - [1.9357, 1.0]
      - [2.0938, 1.5]
      - [2.2324, 2.0]
      - [2.3485, 2.5]
      - [2.4528, 3.0]
      - [2.5542, 3.5]
      - [2.65, 4.0]
      - [2.7269, 4.5]
      - [2.7706, 5.0]
      - [2.7765, 5.5]
      - [2.7524, 6.0]
      - [2.7142, 6.5]
      - [2.6761, 7.0]
      - [2.6432, 7.5]
      - [2.6112, 8.0]
      - [2.5709, 8.5]
      - [2.515, 9.0]
      - [2.4407, 9.5]
      - [2.3493, 10.0]
      - [2.2432, 10.5]
      - [2.1259, 11.0]
      - [2.0057, 11.5]
      - [1.8997, 12.0]
      - [1.8333, 12.5]
      - [1.8318, 13.0]
      - [1.9055, 13.5]
      - [2.0389, 14.0]
      - [2.1899, 14.5]
      - [2.305, 15.0]
  - kind: river
    quarter: 4
    line:
      - [1.75, 4.9936]
      - [2.0, 5.0459]
      - [2.25, 5.1135]
      - [2.5, 5.1915]
      - [3.5, 5.5287]
      - [4.0, 5.6713]
      - [4.25, 5.7295]
      - [4.5, 5.7779]
      - [4.75, 5.8164]
      - [5.0, 5.8451]
      - [5.25, 5.8647]
      - [5.5, 5.8762]
      - [6.0, 5.8803]
      - [7.0, 5.8588]
      - [7.5, 5.8557]
      - [9.0, 5.879]
      - [9.5, 5.8628]
      - [9.75, 5.8432]
      - [10.0, 5.8146]
      - [10.25, 5.7763]
      - [10.5, 5.728]
      - [10.75, 5.67]
      - [11.0, 5.603]
      - [11.5, 5.4468]
      - [12.25, 5.1896]
      - [12.5, 5.1098]
      - [12.75, 5.0393]
      - [13.0, 4.9824]
      - [13.25, 4.9438]
      - [13.5, 4.9283]
      - [13.75, 4.9408]
      - [14.0, 4.9856]
      - [14.25, 5.0665]
      - [14.5, 5.1856]
      - [14.75, 5.3435]
      - [15.0, 5.5379]
    width: 0.6
  - kind: fort
    quarter: 1
    outline:
      - [4.104, 13.236]
      - [4.104, 10.564]
      - [5.896, 10.564]
      - [5.896, 13.236]
    gates:
      - [5.0, 10.564]
  - kind: wood
    quarter: 3
    outline:
      - [13.857, 3.267]
      - [13.821, 3.476]
      - [13.725, 3.674]
      - [13.581, 3.856]
      - [13.403, 4.022]
      - [13.197, 4.173]
      - [12.962, 4.309]
      - [12.693, 4.421]
      - [12.391, 4.496]
      - [12.066, 4.523]
      - [11.736, 4.498]
      - [11.421, 4.425]
      - [11.132, 4.318]
      - [10.873, 4.189]
      - [10.64, 4.047]
      - [10.423, 3.896]
      - [10.221, 3.735]
      - [10.034, 3.559]
      - [9.873, 3.364]
      - [9.756, 3.15]
      - [9.705, 2.923]
      - [9.735, 2.698]
      - [9.853, 2.49]
      - [10.049, 2.314]
      - [10.297, 2.178]
      - [10.566, 2.076]
      - [10.835, 1.994]
      - [11.097, 1.916]
      - [11.363, 1.836]
      - [11.65, 1.762]
      - [11.967, 1.715]
      - [12.302, 1.718]
      - [12.632, 1.782]
      - [12.927, 1.906]
      - [13.171, 2.072]
      - [13.364, 2.26]
      - [13.519, 2.454]
      - [13.65, 2.649]
      - [13.758, 2.848]
      - [13.833, 3.055]
discarded: []
defender:
  edge: north
  army: {name: Carthaginians, topography: littoral, aggression: '3', list: '1xCv (Gen), 1xCv or LH, 1xLH, 1xEl or
      Cv, 3xSp, 2x4Wb or 4Ax, 1x4Ax, 2xPs'}
  camp:
    - [8.5, 15.0]
    - [6.5, 15.0]
    - [6.5, 14.0]
    - [8.5, 14.0]
  elements:
    - type: Cv
      front: [12.5, 10.5]
      facing: 180.0
      depth: 0.75
    - type: Cv
      front: [11.5, 10.5]
      facing: 180.0
      depth: 0.75
    - type: Sp
      front: [10.5, 10.5]
      facing: 180.0
      depth: 0.375
    - type: Sp
      front: [9.5, 10.5]
      facing: 180.0
      depth: 0.375
    - type: Sp
      front: [8.5, 10.5]
      facing: 180.0
      depth: 0.375
    - type: Cv
      general: true
      front: [7.5, 10.5]
      facing: 180.0
      depth: 0.75
    - type: LH
      front: [6.5, 10.5]
      facing: 180.0
      depth: 0.75
    - type: 4Ax
      front: [3.5, 10.5]
      facing: 180.0
      depth: 0.5
    - type: 4Ax
      front: [2.5, 10.5]
      facing: 180.0
      depth: 0.5
    - {type: 4Wb, place: fort}
    - {type: Ps, place: landing}
    - {type: Ps, place: landing}
  weights: {combat: 1.5}
  score:
    total: 560.0
    plain_line: 445.0
    optimal: true
    gap: 0.0
    terms:
      - {name: combat, weight: 1.5, points: 120.0, text: "In a first round against the enemy's list, the line may
          expect 0.9 kills for 0.3 losses."}
      - {name: ground, weight: 1.0, points: -2.0, text: The whole line has good going ahead.}
      - {name: groups, weight: 1.0, points: -135.0, text: '3 groups, so about 3 PIPs to advance.'}
      - {name: order, weight: 1.0, points: 130.0, text: '4 pairs of neighbours of one type, and 0 in a second rank.'}
      - {name: command, weight: 1.0, points: 0.0, text: All are within the general's range.}
      - {name: flanks, weight: 1.0, points: 396.0, text: "A front of 9 BW, of which 9 face the enemy's likely line;
          0 ends of heavy troops in the air."}
      - {name: reserve, weight: 1.0, points: 0.0, text: None.}
      - {name: camp, weight: 1.0, points: 51.0, text: 'A camp, 1 in the fort and 2 held back to land.'}
  groups:
    - elements: [1, 2]
      name: 2 × Cv on the left wing
      reason: "Against the enemy's list: 20% to destroy and 5% to be destroyed; good going ahead; ends the line
        on the left."
    - elements: [3, 4, 5]
      name: 3 × Sp on the left
      reason: "Against the enemy's list: 3% to destroy and 0% to be destroyed; with flank support; good going ahead."
    - elements: [6]
      name: Cv general in the centre
      reason: "Against the enemy's list: 20% to destroy and 0% to be destroyed; good going ahead."
    - elements: [7]
      name: LH in the centre
      reason: "Against the enemy's list: 4% to destroy and 5% to be destroyed; good going ahead; ends the line on
        the right."
    - elements: [8, 9]
      name: 2 × 4Ax on the right wing
      reason: "Against the enemy's list: 8% to destroy and 5% to be destroyed; good going ahead; ends the line on
        the left; its right rests on terrain."
    - elements: [10]
      name: 4Wb in the fort
      reason: A fort must have a garrison.
    - elements: [11, 12]
      name: 2 × Ps held back to land
      reason: Lands as one group anywhere on the waterway in its first bound.
invader:
  edge: south
  army:
    name: Republican Romans
    topography: arable
    aggression: '3'
    list: 1xCv (Gen), 1xCv, 5x4Bd, 2xSp, 1x4Ax, 2xPs
    allies:
      - {name: Thracians, topography: hilly, aggression: '1', list: '1xCv (Gen), 2xLH, 6x3Ax, 1x3Wb or 3Ax, 2xPs'}
  camp:
    - [6.5, 0.0]
    - [8.5, 0.0]
    - [8.5, 1.0]
    - [6.5, 1.0]
  elements:
    - type: Cv
      ally: true
      front: [2.5, 4.5]
      facing: 0.0
      depth: 0.75
    - type: Cv
      front: [3.5, 4.5]
      facing: 0.0
      depth: 0.75
    - type: 4Bd
      front: [4.5, 4.5]
      facing: 0.0
      depth: 0.375
    - type: 4Bd
      front: [5.5, 4.5]
      facing: 0.0
      depth: 0.375
    - type: Sp
      front: [6.5, 4.5]
      facing: 0.0
      depth: 0.375
    - type: Sp
      front: [7.5, 4.5]
      facing: 0.0
      depth: 0.375
    - type: 4Bd
      front: [8.5, 4.5]
      facing: 0.0
      depth: 0.375
    - type: 4Bd
      front: [9.5, 4.5]
      facing: 0.0
      depth: 0.375
    - type: 4Ax
      front: [10.5, 4.5]
      facing: 0.0
      depth: 0.5
    - type: 3Ax
      ally: true
      front: [11.5, 4.5]
      facing: 0.0
      depth: 0.5
    - type: 3Ax
      ally: true
      front: [12.5, 4.5]
      facing: 0.0
      depth: 0.5
    - type: Cv
      general: true
      front: [8.0, 2.5]
      facing: 0.0
      depth: 0.75
  wishes: [general in reserve]
  weights: {combat: 1.5}
  score:
    total: 650.0
    plain_line: 474.5
    optimal: true
    gap: 0.0
    terms:
      - {name: combat, weight: 1.5, points: 3.0, text: 'In a first round against the troops opposite, the line may
          expect 0.4 kills for 0.4 losses.'}
      - {name: ground, weight: 1.0, points: 55.0, text: 'Bad or rough going lies before 2 elements of the line,
          and suits 2.'}
      - {name: groups, weight: 1.0, points: -90.0, text: '2 groups, so about 2 PIPs to advance.'}
      - {name: order, weight: 1.0, points: 173.0, text: '6 pairs of neighbours of one type, and 0 in a second rank.'}
      - {name: command, weight: 1.0, points: -1.0, text: All are within the general's range.}
      - {name: flanks, weight: 1.0, points: 440.0, text: "A front of 11 BW, of which 9 face the enemy's line; 0
          ends of heavy troops in the air."}
      - {name: reserve, weight: 1.0, points: 76.0, text: 1 element in the second line.}
      - {name: camp, weight: 1.0, points: -6.0, text: A camp.}
  groups:
    - elements: [1, 2]
      name: Cv (ally), Cv on the left wing
      reason: 'Against 4Ax: 6% to destroy and 6% to be destroyed; good going ahead; the river is in its way; its
        left rests on terrain.'
    - elements: [3, 4]
      name: 2 × 4Bd on the left
      reason: 'Outflanks 4Ax and LH: 8% to destroy and 1% to be destroyed; good going ahead; the river is in its
        way.'
    - elements: [5, 6]
      name: 2 × Sp in the centre
      reason: 'Against LH and Cv: 0% to destroy and 1% to be destroyed; with flank support; good going ahead; the
        river is in its way.'
    - elements: [7, 8]
      name: 2 × 4Bd in the centre
      reason: 'Against Sp: 0% to destroy and 0% to be destroyed; good going ahead; the river is in its way.'
    - elements: [9, 10, 11]
      name: 4Ax, 2 × 3Ax (ally) on the right wing
      reason: 'Against Sp and Cv: 4% to destroy and 9% to be destroyed; heads for the wood, which suits it; the
        river is in its way; ends the line on the right.'
    - elements: [12]
      name: Cv general in reserve
      reason: The general commands from behind the line; quick enough to reach a gap or a flank.
  notes: ['The invader may take the north, south or west edge: it may not be opposite the waterway. He takes the
        south. By an estimate of how much better the ground suits him than the defender, the edges score south +302,
        north −351 and west −1078.']
base_edges: [north, south, west]
seed: 4
rolls:
  - {kind: waterway, die: 4, quarter: 4, placed: true, text: 'Waterway: rolled 4, quarter 4 (south-west).'}
  - {kind: river, die: 4, quarter: 4, placed: true, text: 'River: rolled 4, quarter 4 (south-west).'}
  - {kind: fort, die: 1, quarter: 1, placed: true, text: 'Fort: rolled 1, quarter 1 (north-west).'}
  - {kind: wood, die: 3, quarter: 3, placed: true, text: 'Wood: rolled 3, quarter 3 (south-east).'}
optimal: true
