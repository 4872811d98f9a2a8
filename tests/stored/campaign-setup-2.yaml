version: 2
name: "Mołdawia"
ps: 60
hidden_starts: false
ps_alone: true
least_ps: {"skirmish": 3, "division": 15}
adjacent_retreat: true
map: {"columns": 7, "rows": 7, "layout": "even columns down", "towns": {"Suceava": "1,2", "Iasi": "4,4"}, "places": {},
  "impassable": ""}
alliances: [["crown", "muscovy"], ["ottomans", "cossacks"]]
players:
  - {"faction": "crown", "starts": "3,2"}
  - {"faction": "ottomans", "starts": "3,3"}
