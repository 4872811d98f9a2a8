version: 1
name: Hill tribes
edition: '3.0'
topography: hilly
aggression: '1'
list: 1xCv//4Bd (Gen), 6x3Ax or Ps, 5x3Wb or (3x4Bd + 2x3Bw)
allies:
  - {name: Horse tribes, topography: steppe, aggression: '4', list: '1xCv (Gen), 11xLH'}
