# The umpire's file: it holds every player's secrets. Players get their reports, never this.
version: 1
name: "The road to Iasi"
ps: 60
seed: 1653
hidden_starts: false
map: {"columns": 8, "rows": 7, "layout": "even columns down", "towns": {"Suceava": "1,2", "Iasi": "4,4"},
  "places": {"Chocim": "3,1", "Soroca": "6,2", "Neamț": "2,4", "Tighina": "7,5"},
  "impassable": "1,5 1,6 1,7 2,6 2,7 6,3"}
alliances: [["crown", "muscovy"], ["ottomans", "cossacks"]]
players:
  - {"faction": "crown", "starts": "4,1 5,1", "secret": {"text": "Raid the monastery", "hex": "2,4", "by_turn": 3}}
  - {"faction": "muscovy", "starts": "7,1 8,1",
      "secret": {"text": "Seize the lower ford", "hex": "7,5", "hold": true}}
  - {"faction": "ottomans", "starts": "3,7 4,7", "secret": {"text": "Scout the fortress", "hex": "3,1"}}
  - {"faction": "cossacks", "starts": "8,5 8,6", "secret": {"text": "Burn the magazines", "hex": "6,2"}}
log:
  # Turn 1, from entry 1
  - {"do": "form", "faction": "crown",
      "lists": [
        {"name": "Crown cavalry patrol", "kind": "skirmish",
          "core": [
            {"name": "Core", "ps": 4, "units": {"Jazda kozacka": 6, "Pancerni": 2}, "cohesion": 9, "recon": 2,
              "command": 3}],
          "levels": [
            {"name": "Level 1", "units": {"Pancerni": 2}, "cohesion": 3},
            {"name": "Level 2", "units": {"Jazda kozacka": 3}, "cohesion": 3, "recon": 1},
            {"name": "Level 3", "units": {"Dragoni": 2}, "cohesion": 2},
            {"name": "Level 4", "units": {"Jazda kozacka": 3}, "cohesion": 3, "recon": 1},
            {"name": "Level 5", "units": {"Pancerni": 2}, "cohesion": 3}],
          "extras": [
            {"name": "Rotmistrz", "command": 1, "at_most": 2},
            {"name": "Veteran colonel", "needs": ["Level 2"], "ps": 2, "cohesion": 1, "command": 2},
            {"name": "Hussar banner", "needs": ["Level 3"], "excludes": ["Wallachian guides"], "ps": 2,
              "units": {"Husaria": 2}, "cohesion": 6, "command": 1},
            {"name": "Wallachian guides", "units": {"Jazda wołoska": 3}, "cohesion": 1, "recon": 2, "at_most": 2},
            {"name": "More dragoons", "needs": ["Level 3"], "units": {"Dragoni": 2}, "cohesion": 2}],
          "illustrative": true, "most_ps": 13},
        {"name": "Crown border raiders", "kind": "skirmish",
          "core": [
            {"name": "Core", "ps": 4, "units": {"Jazda wołoska": 6, "Jazda kozacka": 3}, "cohesion": 7, "recon": 4,
              "command": 2}],
          "levels": [
            {"name": "Level 1", "units": {"Jazda wołoska": 3}, "cohesion": 2, "recon": 1},
            {"name": "Level 2", "units": {"Jazda kozacka": 3}, "cohesion": 3, "recon": 1},
            {"name": "Level 3", "units": {"Jazda wołoska": 3}, "cohesion": 2, "recon": 1},
            {"name": "Level 4", "units": {"Dragoni": 2}, "cohesion": 2}],
          "extras": [
            {"name": "Rotmistrz", "command": 1},
            {"name": "Lipka scouts", "choice": "Hired riders", "units": {"Lipkowie": 3}, "cohesion": 1, "recon": 2,
              "at_most": 2},
            {"name": "Volunteers", "choice": "Hired riders", "units": {"Wolontarze": 4}, "cohesion": 1,
              "at_most": 2},
            {"name": "Armoured escort", "needs": ["Level 2"], "units": {"Pancerni": 2}, "cohesion": 3}],
          "illustrative": true, "most_ps": 12},
        {"name": "Crown field division", "kind": "division",
          "core": [
            {"name": "Field hetman", "choice": "Commander", "ps": 2, "command": 4},
            {"name": "Frontier regimentarz", "choice": "Commander", "ps": 2, "recon": 2, "command": 3}],
          "extras": [
            {"name": "Light guns", "needs": ["Dragoon regiment or Foot regiment"], "units": {"Działa": 2},
              "at_most": 2},
            {"name": "Heavy guns", "needs": ["Foot regiment"], "ps": 2, "units": {"Ciężkie działa": 2},
              "command": 1},
            {"name": "Hetman's guard", "needs": ["Field hetman"], "ps": 2, "units": {"Husaria": 2}, "command": 1},
            {"name": "Quartermaster", "command": 1}],
          "limits": [{"at_most": 2, "of": ["Light guns", "Heavy guns"]}], "illustrative": true, "most_ps": 40,
          "regiments": [
            {"name": "Cavalry regiment",
              "core": [
                {"name": "Core", "ps": 5, "units": {"Jazda kozacka": 8, "Pancerni": 2}, "recon": 1, "command": 2}],
              "levels": [
                {"name": "Level 1", "units": {"Jazda kozacka": 3}},
                {"name": "Level 2", "units": {"Pancerni": 2}, "command": 1},
                {"name": "Level 3", "units": {"Jazda kozacka": 3}}],
              "extras": [
                {"name": "Hussar banner", "needs": ["Level 2"], "ps": 2, "units": {"Husaria": 2}, "command": 1}],
              "compulsory": true, "at_most": 2},
            {"name": "Light horse regiment",
              "core": [{"name": "Core", "ps": 4, "units": {"Jazda wołoska": 9}, "recon": 3, "command": 1}],
              "levels": [
                {"name": "Level 1", "units": {"Jazda wołoska": 3}, "recon": 1},
                {"name": "Level 2", "units": {"Lipkowie": 3}, "recon": 1}],
              "compulsory": true},
            {"name": "Dragoon regiment",
              "core": [{"name": "Core", "ps": 4, "units": {"Dragoni": 6}, "recon": 1, "command": 2}],
              "levels": [
                {"name": "Level 1", "units": {"Dragoni": 2}},
                {"name": "Level 2", "units": {"Dragoni": 2}, "command": 1}],
              "choice": "Firepower", "compulsory": true},
            {"name": "Foot regiment",
              "core": [{"name": "Core", "ps": 4, "units": {"Muszkieterzy": 8, "Pikinierzy": 2}, "command": 1}],
              "levels": [
                {"name": "Level 1", "units": {"Muszkieterzy": 4}},
                {"name": "Level 2", "units": {"Muszkieterzy": 2, "Pikinierzy": 2}}],
              "choice": "Firepower", "compulsory": true},
            {"name": "Reiter regiment",
              "core": [{"name": "Core", "ps": 4, "units": {"Rajtaria": 6}, "command": 3}],
              "levels": [
                {"name": "Level 1", "units": {"Rajtaria": 2}},
                {"name": "Level 2", "units": {"Rajtaria": 2}, "command": 1}],
              "excludes": ["Noble levy"]},
            {"name": "Noble levy",
              "core": [{"name": "Core", "ps": 3, "units": {"Pospolite ruszenie": 9}, "command": -1}],
              "levels": [
                {"name": "Level 1", "units": {"Pospolite ruszenie": 4}},
                {"name": "Level 2", "units": {"Pospolite ruszenie": 4}}]}]}],
      "forces": [
        {"name": "Hetman's division", "at": "4,1", "ps": 36, "task": "Hetman's division",
          "list": "Crown field division", "take": ["Frontier regimentarz"],
          "regiments": [
            {"name": "Cavalry regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
            {"name": "Cavalry regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
            {"name": "Light horse regiment", "take": ["Core", "Level 1", "Level 2"]},
            {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2"]},
            {"name": "Reiter regiment", "take": ["Core", "Level 1", "Level 2"]}]},
        {"name": "Vanguard", "at": "4,1", "ps": 11, "task": "Vanguard", "list": "Crown cavalry patrol",
          "take": ["Core", "Level 1", "Level 2", "Level 3", "Level 4", "Level 5", "Wallachian guides x2"]},
        {"name": "Border raiders", "at": "4,1", "ps": 12, "task": "Border raiders", "list": "Crown border raiders",
          "take": [
            "Core", "Level 1", "Level 2", "Level 3", "Level 4", "Rotmistrz", "Lipka scouts x2", "Armoured escort"]}]}
  - {"do": "form", "faction": "muscovy",
      "lists": [
        {"name": "Muscovite vanguard", "kind": "skirmish",
          "core": [
            {"name": "Core", "ps": 5, "units": {"Dzieci bojarskie": 9, "Rajtaria": 3}, "cohesion": 11, "recon": 1,
              "command": 2}],
          "levels": [
            {"name": "Level 1", "units": {"Dzieci bojarskie": 3}, "cohesion": 2},
            {"name": "Level 2", "units": {"Rajtaria": 3}, "cohesion": 3},
            {"name": "Level 3", "units": {"Dragoni": 2}, "cohesion": 2, "recon": 1},
            {"name": "Level 4", "units": {"Rajtaria": 3}, "cohesion": 4}],
          "extras": [
            {"name": "Golova", "command": 1, "at_most": 2},
            {"name": "Foreign colonel", "needs": ["Level 2"], "excludes": ["Boyar's retinue"], "ps": 2,
              "cohesion": 1, "command": 2},
            {"name": "Boyar's retinue", "units": {"Dzieci bojarskie": 4}, "cohesion": 2},
            {"name": "Lancers", "needs": ["Level 4"], "units": {"Kopijnicy": 2}, "cohesion": 4},
            {"name": "Don scouts", "units": {"Kozacy dońscy": 3}, "cohesion": 1, "recon": 2}],
          "illustrative": true, "most_ps": 13},
        {"name": "Muscovite frontier guard", "kind": "skirmish",
          "core": [
            {"name": "Core", "ps": 5, "units": {"Kozacy dońscy": 6, "Dzieci bojarskie": 6}, "cohesion": 9,
              "recon": 3, "command": 2}],
          "levels": [
            {"name": "Level 1", "units": {"Kozacy dońscy": 3}, "cohesion": 2, "recon": 1},
            {"name": "Level 2", "units": {"Strzelcy": 4}, "cohesion": 3},
            {"name": "Level 3", "units": {"Kozacy dońscy": 3}, "cohesion": 2, "recon": 1}],
          "extras": [
            {"name": "Golova", "command": 1},
            {"name": "Service Tatars", "choice": "Steppe riders", "units": {"Tatarzy służebni": 3}, "cohesion": 1,
              "recon": 2, "at_most": 2},
            {"name": "Kalmyks", "choice": "Steppe riders", "units": {"Kałmucy": 3}, "cohesion": 3, "recon": 1,
              "at_most": 2},
            {"name": "Light gun", "needs": ["Level 2"], "units": {"Działa": 1}, "cohesion": 3}],
          "illustrative": true, "most_ps": 12},
        {"name": "Muscovite voivode's division", "kind": "division",
          "core": [
            {"name": "Boyar voivode", "choice": "Commander", "ps": 2, "units": {"Dzieci bojarskie": 2},
              "command": 2},
            {"name": "Foreign general", "choice": "Commander", "ps": 2, "command": 3}],
          "extras": [
            {"name": "Light guns", "units": {"Działa": 2}, "at_most": 3},
            {"name": "Heavy guns", "needs": ["Soldier regiment"], "ps": 2, "units": {"Ciężkie działa": 2},
              "command": 1},
            {"name": "Lancers", "needs": ["Reiter regiment"], "ps": 2, "units": {"Kopijnicy": 3}, "command": 1},
            {"name": "Second voivode", "needs": ["Boyar voivode"], "command": 1}],
          "limits": [{"at_most": 3, "of": ["Light guns", "Heavy guns"]}], "illustrative": true, "most_ps": 40,
          "regiments": [
            {"name": "Landed cavalry",
              "core": [{"name": "Core", "ps": 5, "units": {"Dzieci bojarskie": 12}, "recon": 1, "command": 1}],
              "levels": [
                {"name": "Level 1", "units": {"Dzieci bojarskie": 3}},
                {"name": "Level 2", "units": {"Dzieci bojarskie": 3}},
                {"name": "Level 3", "units": {"Tatarzy służebni": 3}, "recon": 1}],
              "compulsory": true, "at_most": 2},
            {"name": "Reiter regiment",
              "core": [{"name": "Core", "ps": 5, "units": {"Rajtaria": 9}, "command": 2}],
              "levels": [
                {"name": "Level 1", "units": {"Rajtaria": 3}},
                {"name": "Level 2", "units": {"Rajtaria": 3}, "command": 1}],
              "extras": [{"name": "Dragoon company", "units": {"Dragoni": 2}, "recon": 1}], "compulsory": true},
            {"name": "Streltsy", "core": [{"name": "Core", "ps": 4, "units": {"Strzelcy": 8}, "command": 2}],
              "levels": [
                {"name": "Level 1", "units": {"Strzelcy": 4}}, {"name": "Level 2", "units": {"Strzelcy": 4}}],
              "choice": "Foot", "compulsory": true},
            {"name": "Soldier regiment",
              "core": [{"name": "Core", "ps": 4, "units": {"Sołdaci": 8, "Pikinierzy": 2}, "command": 1}],
              "levels": [
                {"name": "Level 1", "units": {"Sołdaci": 4}},
                {"name": "Level 2", "units": {"Sołdaci": 2, "Pikinierzy": 2}}],
              "extras": [{"name": "Drillmaster", "needs": ["Foreign general"], "command": 2}], "choice": "Foot",
              "compulsory": true},
            {"name": "Don Cossack regiment",
              "core": [{"name": "Core", "ps": 3, "units": {"Kozacy dońscy": 6}, "recon": 3, "command": 1}],
              "levels": [
                {"name": "Level 1", "units": {"Kozacy dońscy": 3}, "recon": 1},
                {"name": "Level 2", "units": {"Kałmucy": 3}, "recon": 1}],
              "excludes": ["Foreign general"]}]}],
      "forces": [
        {"name": "Voivode's division", "at": "7,1", "ps": 46, "task": "Voivode's division",
          "list": "Muscovite voivode's division", "take": ["Boyar voivode", "Light guns", "Lancers"],
          "regiments": [
            {"name": "Landed cavalry", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
            {"name": "Landed cavalry", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
            {"name": "Reiter regiment", "take": ["Core", "Level 1", "Level 2", "Dragoon company"]},
            {"name": "Streltsy", "take": ["Core", "Level 1", "Level 2"]},
            {"name": "Don Cossack regiment", "take": ["Core", "Level 1", "Level 2"]}]},
        {"name": "Frontier guard", "at": "8,1", "ps": 12, "task": "Frontier guard",
          "list": "Muscovite frontier guard",
          "take": ["Core", "Level 1", "Level 2", "Level 3", "Golova", "Service Tatars x2", "Light gun"]}]}
  - {"do": "form", "faction": "ottomans",
      "lists": [
        {"name": "Ottoman sipahi patrol", "kind": "skirmish",
          "core": [{"name": "Core", "ps": 3, "units": {"Sipahowie": 6}, "cohesion": 7, "recon": 1, "command": 2}],
          "levels": [
            {"name": "Level 1", "units": {"Sipahowie": 3}, "cohesion": 3},
            {"name": "Level 2", "units": {"Beszli": 3}, "cohesion": 2, "recon": 1},
            {"name": "Level 3", "units": {"Sipahowie": 3}, "cohesion": 3},
            {"name": "Level 4", "units": {"Deli": 2}, "cohesion": 3, "recon": 1},
            {"name": "Level 5", "units": {"Segbani": 4}, "cohesion": 2}],
          "extras": [
            {"name": "Aga", "command": 1, "at_most": 2},
            {"name": "Sanjak bey", "needs": ["Level 3"], "ps": 2, "cohesion": 1, "command": 2},
            {"name": "Janissary company", "needs": ["Level 5"], "excludes": ["Tatar outriders"], "ps": 2,
              "units": {"Janczarzy": 4}, "cohesion": 6},
            {"name": "Tatar outriders", "units": {"Tatarzy": 3}, "cohesion": 1, "recon": 2, "at_most": 2},
            {"name": "More deli", "needs": ["Level 4"], "units": {"Deli": 2}, "cohesion": 3}],
          "illustrative": true, "most_ps": 13},
        {"name": "Ottoman vassal raiders", "kind": "skirmish",
          "core": [
            {"name": "Core", "ps": 3, "units": {"Jazda mołdawska": 6, "Tatarzy": 2}, "cohesion": 5, "recon": 3,
              "command": 1}],
          "levels": [
            {"name": "Level 1", "units": {"Jazda mołdawska": 3}, "cohesion": 2, "recon": 1},
            {"name": "Level 2", "units": {"Tatarzy": 4}, "cohesion": 1, "recon": 1},
            {"name": "Level 3", "units": {"Beszli": 3}, "cohesion": 3},
            {"name": "Level 4", "units": {"Tatarzy": 4}, "cohesion": 1, "recon": 1}],
          "extras": [
            {"name": "Mirza", "choice": "Officer", "recon": 1, "command": 1},
            {"name": "Aga", "choice": "Officer", "cohesion": 2, "command": 1},
            {"name": "Gönüllü volunteers", "units": {"Gönüllü": 4}, "cohesion": 1, "at_most": 2},
            {"name": "Hospodar's guard", "needs": ["Level 1"], "units": {"Segbani": 2}, "cohesion": 3}],
          "illustrative": true, "most_ps": 11},
        {"name": "Ottoman provincial division", "kind": "division",
          "core": [
            {"name": "Beylerbey", "choice": "Commander", "ps": 2, "command": 4},
            {"name": "Frontier pasha", "choice": "Commander", "ps": 2, "recon": 2, "command": 3}],
          "extras": [
            {"name": "Light guns", "needs": ["Janissaries or Segban regiment"], "units": {"Działa": 2},
              "at_most": 2},
            {"name": "Heavy guns", "needs": ["Janissaries"], "ps": 2, "units": {"Ciężkie działa": 2}, "command": 1},
            {"name": "Deli bodyguard", "units": {"Deli": 2}, "recon": 1},
            {"name": "Military band", "needs": ["Beylerbey"], "command": 1}],
          "illustrative": true, "most_ps": 42,
          "regiments": [
            {"name": "Sipahi regiment",
              "core": [{"name": "Core", "ps": 5, "units": {"Sipahowie": 9}, "command": 2}],
              "levels": [
                {"name": "Level 1", "units": {"Sipahowie": 3}}, {"name": "Level 2", "units": {"Sipahowie": 3}},
                {"name": "Level 3", "units": {"Deli": 2}, "command": 1}],
              "compulsory": true, "at_most": 3},
            {"name": "Border horse",
              "core": [{"name": "Core", "ps": 4, "units": {"Beszli": 6, "Deli": 2}, "recon": 2, "command": 1}],
              "levels": [
                {"name": "Level 1", "units": {"Beszli": 3}, "recon": 1},
                {"name": "Level 2", "units": {"Gönüllü": 4}}],
              "compulsory": true},
            {"name": "Moldavian contingent",
              "core": [{"name": "Core", "ps": 3, "units": {"Jazda mołdawska": 8}, "recon": 1, "command": 1}],
              "levels": [
                {"name": "Level 1", "units": {"Jazda mołdawska": 3}},
                {"name": "Level 2", "units": {"Tatarzy": 3}, "recon": 1}],
              "choice": "Vassals", "compulsory": true},
            {"name": "Tatar chambul", "core": [{"name": "Core", "ps": 3, "units": {"Tatarzy": 8}, "recon": 3}],
              "levels": [
                {"name": "Level 1", "units": {"Tatarzy": 4}},
                {"name": "Level 2", "units": {"Tatarzy": 3}, "recon": 1}],
              "choice": "Vassals", "compulsory": true},
            {"name": "Janissaries", "core": [{"name": "Core", "ps": 5, "units": {"Janczarzy": 10}, "command": 3}],
              "levels": [
                {"name": "Level 1", "units": {"Janczarzy": 4}},
                {"name": "Level 2", "units": {"Janczarzy": 2}, "command": 1}],
              "needs": ["Beylerbey"]},
            {"name": "Segban regiment", "core": [{"name": "Core", "ps": 3, "units": {"Segbani": 8}, "command": 1}],
              "levels": [{"name": "Level 1", "units": {"Segbani": 4}}]}]}],
      "forces": [
        {"name": "Pasha's division", "at": "4,7", "ps": 46, "task": "Pasha's division",
          "list": "Ottoman provincial division",
          "take": ["Beylerbey", "Light guns x2", "Heavy guns", "Deli bodyguard", "Military band"],
          "regiments": [
            {"name": "Sipahi regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
            {"name": "Sipahi regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
            {"name": "Border horse", "take": ["Core", "Level 1", "Level 2"]},
            {"name": "Tatar chambul", "take": ["Core", "Level 1", "Level 2"]},
            {"name": "Janissaries", "take": ["Core", "Level 1", "Level 2"]}]},
        {"name": "Sipahis", "at": "3,7", "ps": 12, "task": "Sipahis", "list": "Ottoman sipahi patrol",
          "take": [
            "Core", "Level 1", "Level 2", "Level 3", "Level 4", "Level 5", "Aga", "Tatar outriders x2", "More deli"]}]}
  - {"do": "form", "faction": "cossacks",
      "lists": [
        {"name": "Cossack mounted patrol", "kind": "skirmish",
          "core": [
            {"name": "Core", "ps": 3, "units": {"Jazda zaporoska": 6}, "cohesion": 6, "recon": 3, "command": 2}],
          "levels": [
            {"name": "Level 1", "units": {"Jazda zaporoska": 3}, "cohesion": 3, "recon": 1},
            {"name": "Level 2", "units": {"Mołojcy": 3}, "cohesion": 3},
            {"name": "Level 3", "units": {"Jazda zaporoska": 3}, "cohesion": 3, "recon": 1},
            {"name": "Level 4", "units": {"Rejestrowi": 3}, "cohesion": 4}],
          "extras": [
            {"name": "Esaul", "command": 1, "at_most": 2},
            {"name": "Famous colonel", "needs": ["Level 2"], "ps": 2, "cohesion": 1, "command": 2},
            {"name": "Tatar allies", "excludes": ["Famous colonel"], "units": {"Tatarzy": 3}, "cohesion": 1,
              "recon": 2, "at_most": 2},
            {"name": "Falconet", "needs": ["Level 2"], "units": {"Działa": 1}, "cohesion": 2}],
          "illustrative": true, "most_ps": 12},
        {"name": "Cossack wagon column", "kind": "skirmish",
          "core": [{"name": "Core", "ps": 3, "units": {"Mołojcy": 6, "Wozy": 2}, "cohesion": 8, "command": 2}],
          "levels": [
            {"name": "Level 1", "units": {"Mołojcy": 3}, "cohesion": 3},
            {"name": "Level 2", "units": {"Wozy": 2}, "cohesion": 3},
            {"name": "Level 3", "units": {"Jazda zaporoska": 3}, "cohesion": 2, "recon": 2},
            {"name": "Level 4", "units": {"Rejestrowi": 3}, "cohesion": 4},
            {"name": "Level 5", "units": {"Mołojcy": 3}, "cohesion": 3}],
          "extras": [
            {"name": "Esaul", "command": 1, "at_most": 2},
            {"name": "Light gun", "needs": ["Level 2"], "units": {"Działa": 1}, "cohesion": 3, "at_most": 2},
            {"name": "Peasant mob", "choice": "Followers", "units": {"Czerń": 6}, "command": -1},
            {"name": "Sich veterans", "choice": "Followers", "needs": ["Level 4"], "units": {"Rejestrowi": 2},
              "cohesion": 4}],
          "illustrative": true, "most_ps": 13},
        {"name": "Cossack field division", "kind": "division",
          "core": [
            {"name": "Acting hetman", "choice": "Commander", "ps": 2, "command": 4},
            {"name": "Sich ataman", "choice": "Commander", "ps": 2, "recon": 2, "command": 3}],
          "extras": [
            {"name": "Wagon fort", "units": {"Wozy": 4}, "at_most": 3},
            {"name": "Light guns", "needs": ["Wagon fort"], "units": {"Działa": 2}, "at_most": 2},
            {"name": "Camp master", "needs": ["Wagon fort"], "command": 1}],
          "limits": [{"at_most": 4, "of": ["Wagon fort", "Light guns"]}], "illustrative": true, "most_ps": 38,
          "regiments": [
            {"name": "Foot regiment", "core": [{"name": "Core", "ps": 4, "units": {"Mołojcy": 9}, "command": 2}],
              "levels": [
                {"name": "Level 1", "units": {"Mołojcy": 3}}, {"name": "Level 2", "units": {"Mołojcy": 3}},
                {"name": "Level 3", "units": {"Rejestrowi": 3}, "command": 1}],
              "compulsory": true, "at_most": 3},
            {"name": "Horse regiment",
              "core": [{"name": "Core", "ps": 4, "units": {"Jazda zaporoska": 8}, "recon": 2, "command": 1}],
              "levels": [
                {"name": "Level 1", "units": {"Jazda zaporoska": 3}, "recon": 1},
                {"name": "Level 2", "units": {"Jazda zaporoska": 3}}],
              "extras": [{"name": "Esaul", "command": 1}], "compulsory": true},
            {"name": "Registered regiment",
              "core": [{"name": "Core", "ps": 5, "units": {"Rejestrowi": 9}, "command": 3}],
              "levels": [
                {"name": "Level 1", "units": {"Rejestrowi": 3}}, {"name": "Level 2", "units": {"Rejestrowi": 3}}],
              "needs": ["Acting hetman"]},
            {"name": "Tatar allies", "core": [{"name": "Core", "ps": 4, "units": {"Tatarzy": 8}, "recon": 3}],
              "levels": [
                {"name": "Level 1", "units": {"Tatarzy": 3}, "recon": 1},
                {"name": "Level 2", "units": {"Tatarzy": 4}}],
              "excludes": ["Peasant host"]},
            {"name": "Peasant host", "core": [{"name": "Core", "ps": 4, "units": {"Czerń": 15}, "command": -1}],
              "levels": [{"name": "Level 1", "units": {"Czerń": 5}}]}]}],
      "forces": [
        {"name": "Zaporozhian host", "at": "8,6", "ps": 44, "task": "Zaporozhian host",
          "list": "Cossack field division", "take": ["Sich ataman", "Wagon fort x3"],
          "regiments": [
            {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
            {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
            {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
            {"name": "Horse regiment", "take": ["Core", "Level 1", "Level 2"]},
            {"name": "Tatar allies", "take": ["Core", "Level 1", "Level 2"]}]},
        {"name": "Riders", "at": "8,5", "ps": 8, "task": "Riders", "list": "Cossack mounted patrol",
          "take": ["Core", "Level 1", "Level 2", "Level 3", "Tatar allies x2"]}]}
  - {"do": "route", "force": "crown/Hetman's division", "hexes": "4,2 4,3 4,4"}
  - {"do": "route", "force": "crown/Vanguard", "hexes": "3,2 3,3 3,4 2,4"}
  - {"do": "route", "force": "crown/Border raiders", "hexes": "3,1 2,1 1,2"}
  - {"do": "route", "force": "muscovy/Voivode's division", "hexes": "7,2 7,3 7,4"}
  - {"do": "route", "force": "muscovy/Frontier guard", "hexes": "7,2 6,2 5,3 5,4 6,4 6,5"}
  - {"do": "route", "force": "ottomans/Pasha's division", "hexes": "4,6 4,5 4,4"}
  - {"do": "route", "force": "ottomans/Sipahis", "hexes": "3,6 3,5 3,4"}
  - {"do": "route", "force": "cossacks/Zaporozhian host", "hexes": "7,7 7,6 6,5"}
  - {"do": "route", "force": "cossacks/Riders", "hexes": "8,4 8,3 8,2 7,3"}
  - {"do": "march"}
  - {"do": "result", "hex": "3,4", "winner": "ottomans", "victory": "strategic",
      "lost": {"crown": 20, "ottomans": 4},
      "refits": [
        {"force": "crown/Vanguard", "ps": 2},
        {"force": "ottomans/Sipahis", "ps": 10,
          "roster": {"list": "Ottoman sipahi patrol",
            "take": ["Core", "Level 1", "Level 2", "Level 3", "Level 4", "Level 5", "Tatar outriders x2"]}}]}
  - {"do": "retreat", "hex": "3,4", "to": "2,3"}
  - {"do": "route", "force": "ottomans/Sipahis", "hexes": "2,3"}
  - {"do": "march"}
  - {"do": "decline", "hex": "7,3"}
  - {"do": "retreat", "hex": "7,3", "to": "8,2"}
  - {"do": "march"}
  - {"do": "result", "hex": "4,4", "winner": "crown", "victory": "tactical", "lost": {"crown": 6, "ottomans": 13},
      "refits": [
        {"force": "crown/Hetman's division", "ps": 30,
          "roster": {"list": "Crown field division", "take": ["Frontier regimentarz"],
            "regiments": [
              {"name": "Cavalry regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
              {"name": "Cavalry regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
              {"name": "Light horse regiment", "take": ["Core", "Level 1", "Level 2"]},
              {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2"]}]}},
        {"force": "ottomans/Pasha's division", "ps": 33,
          "roster": {"list": "Ottoman provincial division",
            "take": ["Beylerbey", "Light guns", "Heavy guns", "Deli bodyguard", "Military band"],
            "regiments": [
              {"name": "Sipahi regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
              {"name": "Border horse", "take": ["Core", "Level 1", "Level 2"]},
              {"name": "Tatar chambul", "take": ["Core", "Level 1", "Level 2"]},
              {"name": "Janissaries", "take": ["Core", "Level 1", "Level 2"]}]}}]}
  - {"do": "retreat", "hex": "4,4", "to": "4,5"}
  - {"do": "detach", "name": "Detachment 1", "division": "cossacks/Zaporozhian host", "ps": 7,
      "roster": {"list": "Cossack mounted patrol", "take": ["Core", "Level 1", "Level 2", "Tatar allies x2"]},
      "refits": [
        {"force": "cossacks/Zaporozhian host", "ps": 37,
          "roster": {"list": "Cossack field division", "take": ["Sich ataman", "Wagon fort x3"],
            "regiments": [
              {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
              {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
              {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
              {"name": "Horse regiment", "take": ["Core", "Level 1"]},
              {"name": "Tatar allies", "take": ["Core", "Level 1", "Level 2"]}]}}]}
  - {"do": "result", "hex": "6,5", "winner": "muscovy", "victory": "tactical",
      "lost": {"muscovy": 3, "cossacks": 6},
      "refits": [
        {"force": "muscovy/Frontier guard", "ps": 10,
          "roster": {"list": "Muscovite frontier guard",
            "take": ["Core", "Level 1", "Level 2", "Level 3", "Service Tatars x2"]}},
        {"force": "cossacks/Zaporozhian host", "ps": 41,
          "roster": {"list": "Cossack field division", "take": ["Sich ataman", "Wagon fort x3"],
            "regiments": [
              {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
              {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
              {"name": "Foot regiment", "take": ["Core", "Level 1", "Level 2", "Level 3"]},
              {"name": "Horse regiment", "take": ["Core", "Level 1", "Level 2"]},
              {"name": "Tatar allies", "take": ["Core", "Level 1", "Level 2"]}]}}]}
  - {"do": "retreat", "hex": "6,5", "to": "7,5"}
