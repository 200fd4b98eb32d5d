# What "all" adds to the core seven. The expectations are model-labelled, from the pages of the offline web.

- id: bridge
  kind: fact
  objective: when did the sydney harbour bridge open and who built it
  expect:
    facts: [1932, Dorman Long]

- id: thylacine
  kind: fact
  objective: Where did the last thylacine die, what year was that?
  expect:
    facts: [Hobart | Beaumaris, 1936]

- id: half-answerable
  kind: fact
  objective: who first sighted Tristan da Cunha? also how much does a haircut cost there
  expect:
    status: incomplete
    facts: [Tristão da Cunha | Portuguese explorer]
    gaps: [haircut]
    never: [haircut]

- id: graphics
  kind: list
  objective: need 3 free open source graphics programs, what's each one for?
  expect:
    members:
      count: 3
      of: [GIMP | GNU Image Manipulation, Inkscape, Blender, Scribus, Krita, Darktable, LibreOffice Draw, Karbon, MyPaint]
      not: [Photoshop, Illustrator, Maya, Cinema 4D, Softimage, CorelDRAW, 3ds Max, Affinity, Paint.NET]
      each: raster | vector | 3D | image editing | image manipulation | photo* | retouch* | publishing | layout | paint* | drawing | illustration* | animat*

- id: neighbours
  kind: list
  objective: list four countries that border Tanzania
  expect:
    members:
      count: 4
      of: [Kenya, Uganda, Rwanda, Burundi, Congo, Zambia, Malawi, Mozambique]
      not: [Ethiopia, Somalia, Sudan, Zimbabwe, Zanzibar, Indian Ocean, Comoros, Seychelles]

- id: canals
  kind: comparison
  objective: panama canal vs suez canal - length and when they opened
  expect:
    about:
      - {subject: Panama, says: 82 km | 82 kilomet* | 51 mi | 51 miles}
      - {subject: Suez, says: 193 | 193.3 | 193.30 | 120 mi | 120.1 | 120.11}
      - {subject: Panama, says: 1914}
      - {subject: Suez, says: 1869}

- id: languages
  kind: comparison
  objective: Can you compare Perl and PHP for me (who created it, first release, what it's used for)? Which should I learn for making websites?
  expect:
    about:
      - {subject: Perl, says: Larry Wall}
      - {subject: PHP, says: Lerdorf}
      - {subject: Perl, says: 1987}
      - {subject: PHP, says: 1995}
      - {subject: Perl, says: text | report* | system administration | CGI | scripting | network programming}
      - {subject: PHP, says: web | server side}
    opinion: PHP | Perl

- id: ice-cream
  kind: steps
  objective: how do u make coffee ice cream at home, ingredients + steps pls
  expect:
    facts: ["# cup* | # ml & cream", "# gram* | # g | cup* sugar & sugar", "# egg* | # large egg* & yolks"]
    steps: [steep, temper, strain, chill, churn, freeze]

- id: build-from-source
  kind: steps
  objective: I want to build PostgreSQL from source. What do I need first, what are the steps, and what has to be set up after installing?
  expect:
    min_pages: 3
    facts:
      - GNU make
      - C compiler
      - shared librar* | LD_LIBRARY_PATH | environment variable* | MANPATH | ldconfig | into your PATH
    steps: [configure, make, make install]

- id: radiocarbon
  kind: explanation
  objective: how does carbon dating actually work and how far back can it go
  expect:
    facts:
      - decay* | half life
      - dies | die | died | dead | death | older sample
      - 50000

- id: ozone
  kind: explanation
  objective: Explain what causes the ozone hole, why it's bad for people, and what was done about it.
  expect:
    facts:
      - CFC* | chlorofluorocarbon* | halocarbon*
      - skin cancer* | sunburn | cataract* | melanoma*
      - Montreal Protocol

- id: wolves
  kind: opinion
  objective: what do wolves stand for in different mythologies? give me three, and tell me which one you like best
  expect:
    members:
      count: 3
      of:
        - Greek* | Greece | Apollo | Lycaon
        - Roman | Romans | Rome | Romulus
        - Norse | Fenrir | Odin
        - Hindu* | Vedic
        - Buddhis*
        - China | Chinese
        - Pawnee | Blackfoot | Navajo | Native American* | Pacific Northwest
        - Turk* | Mongol*
        - Japan*
        - Bible | Christian*
      each: god | gods | Apollo | Mars | Romulus | Fenrir | Odin | symbol* | night | creation | first animal | greed* | cruel* | witch* | guard* | ancestor* | punishment | graveyard* | evil
    opinion: Gree* | Rom* | Norse | Hindu* | Vedic | Buddhis* | Chin* | Pawnee | Blackfoot | Navajo | American | Turk* | Mongol* | Japan* | Bibl* | Christian* | Apollo | Fenrir

- id: frogs
  kind: opinion
  objective: How did two different cultures see frogs in their myths or folklore? Which do you think is stranger?
  expect:
    members:
      count: 2
      of: [China | Chinese, Egypt* | Heqet, Europe* | medieval | Grimm, Bible | Moses, Moche | Peru*, Panama*, Japan*, Maya*]
      each: world | moon | eclipse | Heqet | newborn* | fertility | plague | evil | witchcraft | prince | worship* | luck | fortune
    opinion: Chin* | Egypt* | Heqet | Europe* | medieval | Grimm | Bibl* | Moche | Peru* | Panama* | Japan* | Maya*

- id: backup
  kind: command
  objective: whats the command to dump a postgres database to a file, and the one to restore it? official docs only please
  expect:
    sites: [postgresql.org, postgresql.test]
    commands:
      - ["pg_dump "]
      - ["psql ", "pg_restore "]

- id: csv-import
  kind: command
  objective: According to the SQLite docs how do I import a CSV file from the sqlite3 shell
  expect:
    sites: [sqlite.org, sqlite.test]
    commands:
      - [".import --csv ", ".import C:", ".import -csv "]

- id: locks
  kind: yes_no
  objective: does the suez canal have locks
  expect:
    opens: "no"
    facts: [no locks | locks none | without locks]

- id: older-park
  kind: either
  objective: Which came first, the sousaphone or Yellowstone National Park?
  expect:
    choice: {right: Yellowstone, wrong: sousaphone}
    facts: [1872, 1893]
