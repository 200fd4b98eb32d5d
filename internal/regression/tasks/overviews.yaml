# The key points are model-labelled, from the pages of the offline web, and were listed before the first run.

- id: recovery-plan
  kind: overview
  objective: Tell me about the Marshall Plan
  expect:
    facts: [Europe*]
    key_points:
      - 1948 & aid | enacted | signed
      - 13.3 billion | 13 billion | 17 billion
      - rebuild | trade barriers | spread of communism
      - United Kingdom | Britain & largest | 26
      - Soviet | Molotov | Stalin & refused | reject* | blocked
      - Truman & signed
      - Harvard | speech & Marshall
      - 1951 & Mutual Security | replaced | ended
      - debat* | critic* | half a percent
      - pre war levels | prewar levels | fastest period of growth | 35 higher

- id: vector-editor
  kind: overview
  objective: What should I know before using Inkscape?
  expect:
    facts: [vector]
    key_points:
      - free & open source & vector graphics editor
      - SVG | Scalable Vector Graphics & main format | primary format
      - Windows & macOS & Linux
      - 2003 & Sodipodi
      - shapes & rectangles | ellipses
      - tracing & raster
      - path | paths & edit | effects | Bézier
      - import | export & PDF | EPS | PNG
      - PC Magazine | TechRadar | InfoWorld

- id: seals
  kind: overview
  objective: Give me an overview of pinnipeds
  expect:
    facts: [seal*]
    key_points:
      - carnivorous | semiaquatic & mammals
      - walrus* | Odobenidae & Otariidae | eared & Phocidae | earless
      - 34 & species
      - Baikal & elephant seal
      - flippers
      - blubber & warm* | insulat* | fat
      - fish & feed | eat | diet | prey
      - polygyn* | more than one female
      - hunted | hunting & protected | commercial
      - sharks | orcas | killer whales & predator* | prey*
