version: 1
unit: cm
pieces:
  - 2 woods 16 x 12
  - {kind: gentle hill, size: 7 x 5 in, name: Old Baldy}
  - {kind: plough, size: [16, 10], shape: rectangle, count: 2}
  - hamlet 120 x 100 mm
  - marsh 30 x 16 cm
  - road 60 x 2
  - river 70 x 3
