# The umpire's file: it holds every player's secrets. Players get their reports, never this.
version: 2
name: "Mołdawia"
ps: 60
seed: 7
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
log:
  # Turn 1, from entry 1
  - {"do": "form", "faction": "crown",
      "forces": [
        {"name": "Main body", "kind": "division", "at": "3,2", "ps": 40},
        {"name": "Straż", "kind": "skirmish", "at": "3,2", "ps": 11, "task": "Iasi"}]}
  - {"do": "form", "faction": "ottomans",
      "forces": [{"name": "Raiders", "kind": "skirmish", "at": "3,3", "ps": 14}]}
  - {"do": "detach", "name": "Detachment 1", "division": "crown/Main body", "ps": 8, "ps_alone": true}
  - {"do": "route", "force": "crown/Straż", "hexes": "3,3"}
  - {"do": "route", "force": "ottomans/Raiders"}
  - {"do": "march"}
  - {"do": "result", "hex": "3,3", "winner": "ottomans", "victory": "strategic", "lost": {"crown": 17},
      "cohesion": {"crown": 25}, "ps_lost": {"ottomans": 3}}
  - {"do": "retreat", "hex": "3,3", "to": "3,4"}
  - {"do": "ps-alone", "force": "crown/Straż", "least_ps": 5}
  - {"do": "route", "force": "ottomans/Raiders", "hexes": "3,4"}
  - {"do": "march"}
  - {"do": "end"}
