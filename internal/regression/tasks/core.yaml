# The core seven. Their expectations are model-labelled, and are meant to hold on the live web too.

- id: mountain
  kind: fact
  objective: What is the tallest mountain in Africa, and how tall is it in metres and in feet?
  expect:
    facts:
      - Kilimanjaro
      - 5895 | 5 895 & m | metres | meters
      - 19341 | 19340 | 19 341 & ft | feet

- id: office
  kind: list
  objective: Name three free, open-source alternatives to Microsoft Office and say what each is best at.
  expect:
    members:
      count: 3
      of:
        - LibreOffice | Libre Office
        - OpenOffice | Open Office
        - OnlyOffice
        - Calligra
        - Collabora
        - CryptPad
        - NeoOffice
        - Feng Office
        - Siag
        - Etherpad
        - EtherCalc
        - AbiWord
        - Gnumeric
        - Nextcloud
      not:
        - WPS
        - FreeOffice | SoftMaker
        - Google
        - Zoho
        - Polaris
        - iWork
        - Dropbox
        - Office Online | Office 365 | Microsoft 365
        - WordPerfect
        - Yozo
      each: >-
        best | ideal | great | good | excel* | strong* | better | powerful | popular | compatib* | collaborat* |
        interface | feature* | support* | lightweight | fast | easy | easier | privacy | private | encrypt* | secur* |
        format | formats | tools | applications | apps | programs | components | word process* | spreadsheet* |
        graphic* | cloud | online | tablet* | stable | mature | modern | extension* | management

- id: databases
  kind: comparison
  objective: Compare SQLite and PostgreSQL on setup, handling many simultaneous users and features, and recommend one for a small hobby project.
  expect:
    about:
      - subject: SQLite & setup | set up | install* | configur*
        says: zero config* | serverless | no setup | no config* | no install* | no admin* | no server | self contained | embed* | single file | disk file | installed | separate server | easy | simple
      - subject: PostgreSQL | Postgres & setup | set up | install* | configur*
        says: install* | initdb | initializ* | initialis* | configur* | server process | client server | cluster | set up
      - subject: SQLite & users | concurren* | simultaneous*
        says: writer* | concurren* | lock* | simultaneous* | one write | multi user | multiple users
      - subject: PostgreSQL | Postgres & users | concurren* | simultaneous*
        says: MVCC | multiversion | multi version | concurren* | simultaneous* | connections
      - subject: SQLite & feature*
        says: ACID | transaction* | JSON | full text | full featured | trigger* | index* | zero config* | self contained | data type* | SQL | cross platform | footprint
      - subject: PostgreSQL | Postgres & feature*
        says: ACID | transaction* | JSON* | full text | trigger* | index* | extensi* | extended | replication | foreign keys | data type* | SQL standard | complex queries | stored procedure*
    opinion: SQLite | PostgreSQL | Postgres

- id: sourdough
  kind: steps
  objective: How do I make a sourdough starter from scratch? Give the quantities and what to do each day.
  expect:
    steps:
      - "day 1 | day one | start | begin | mix | combine | stir & flour & water & # g | # gram* | # cup* | # oz | # ounce* | # tablespoon* | # tbsp"
      - day 2 | day two | second day | next day | previous day | 24 hours
      - "feed* | discard* | add | another & flour & # g | # gram* | # cup* | # oz | # ounce* | # tablespoon* | # tbsp"
      - day 3 | days 3 | day three | third day | day 4 | repeat*

- id: photosynthesis
  kind: explanation
  objective: "Explain how photosynthesis works: its inputs and outputs, its two main stages, and where in the cell each takes place."
  expect:
    facts:
      - carbon dioxide | CO2
      - water | H2O
      - sunlight | light energy | solar energy | energy of light | energy from sun
      - oxygen | O2
      - glucose | sugar* | carbohydrate*
    about:
      - subject: light dependent | light reaction*
        says: thylakoid*
      - subject: Calvin | light independent | dark reaction*
        says: stroma

- id: owls
  kind: opinion
  objective: What do owls symbolise in at least three different cultures? Then give your own opinion on which view is the most interesting.
  expect:
    members:
      count: 3
      of:
        - Greek* | Greece | Athen* | modern West | Western
        - Roman | Romans | Rome | Pliny | Ovid | Virgil
        - Hindu* | India | Lakshmi | Laxmi | Bengal*
        - Native American* | Apache | Seminole | Cherokee | Hopi | Navajo | Pawnee | Ojibwe | Pueblo | Lakota | Yakama
        - Aztec* | Maya | Mayan* | Mesoamerica* | Mexic*
        - Kikuyu | Kenya | Africa* | Swahili | Zulu
        - Mongol*
        - Japan* | Ainu
        - China | Chinese
        - Sumer* | Akkad* | Babylon* | Mesopotamia*
        - Egypt*
        - Celt*
        - Arab* | Middle East*
        - Maori | Aborigin*
      each: >-
        wisdom | wise | knowledge | death | dead | omen* | luck* | fortune | wealth | prosperity | protect* | evil |
        witch* | sorcer* | underworld | messenger* | spirit* | vigilance | victory | Lilith | danger | destruction |
        guardian* | auspicious | vahana
    opinion: >-
      Gree* | Athen* | West* | Rom* | Hindu* | India* | Lakshmi | Bengal* | American* | Apache | Seminole | Cherokee |
      Hopi | Navajo | Pawnee | Ojibwe | Pueblo | Lakota | Yakama | Aztec* | Maya* | Mesoamerica* | Mexic* | Kikuyu |
      Kenya* | Africa* | Swahili | Zulu | Mongol* | Japan* | Ainu | Chin* | Sumer* | Akkad* | Babylon* | Mesopotamia* |
      Egypt* | Celt* | Arab* | Middle East* | Maori | Aborigin*

- id: venv
  kind: command
  objective: Using the official Python documentation, show how to create a virtual environment, activate it on Windows and on macOS or Linux, and install a package with pip.
  expect:
    sites: [python.org, python.test]
    commands:
      - ["-m venv "]
      - ['\Scripts\activate', '\Scripts\Activate']
      - ["/bin/activate"]
      - ["pip install "]
