# The umpire's file: it holds every player's secrets. Players get their reports, never this.
version: 2
name: "The Moldavian campaign"
ps: 60
seed: 7
hidden_starts: false
map: {"columns": 8, "rows": 7, "layout": "even columns down", "towns": {"Suceava": "1,2", "Iasi": "4,4"},
  "places": {"Chocim": "3,1", "Soroca": "6,2", "Neamț": "2,4", "Tighina": "7,5"},
  "impassable": "1,5 1,6 1,7 2,6 2,7 6,3"}
alliances: [["crown", "muscovy"], ["ottomans", "cossacks"]]
players:
  - {"faction": "crown", "starts": "4,1 5,1"}
  - {"faction": "muscovy", "starts": "7,1 8,1"}
  - {"faction": "ottomans", "starts": "3,7 4,7"}
  - {"faction": "cossacks", "starts": "8,5 8,6"}
log:
  # Turn 1, from entry 1
  - {"do": "form", "faction": "crown",
      "lists": [
        {"name": "Dywizja", "kind": "division", "core": [{"name": "Hetman", "ps": 2}],
          "extras": [{"name": "Zaległy żołd", "ps": -2}], "pu": 8, "regiment_count": [2, 6],
          "regiments": [
            {"name": "Jazda",
              "core": [
                {"name": "Kozacy", "ps": 5, "units": {"Jazda kozacka": 6, "Pancerni": 3}, "rank": "silver",
                  "improvement_cost": 2}],
              "extras": [
                {"name": "Husaria", "ps": 4, "pu": 1, "units": {"Husaria": 2}, "rank": "gold",
                  "improvement_cost": 4},
                {"name": "Rohatyny", "units": {"Pancerni": -3, "Pancerni z rohatynami": 3}}],
              "upgrades": [
                {"name": "Weterani", "pu": "double", "for": ["Kozacy"], "at_most": 1},
                {"name": "Pistolety", "pu": "-1"}],
              "compulsory": true, "at_most": 6}]}],
      "priorities": {"bases": 1.0, "quality": 6.0},
      "forces": [
        {"name": "Main", "at": "4,1", "list": "Dywizja", "take": ["Zaległy żołd"],
          "regiments": [
            {"name": "Jazda", "take": ["Husaria", "Rohatyny", "Weterani (Kozacy)", "Pistolety (Husaria)"]},
            {"name": "Jazda"}]}]}
