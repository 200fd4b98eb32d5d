# Typed results. The expected values are model-labelled, from the pages of the offline web.

- id: typed-bridge
  kind: flat
  objective: Get me the key facts on the Sydney Harbour Bridge
  schema: |
    {"type": "object", "required": ["opened", "length_m", "lanes", "builder"], "additionalProperties": false,
     "properties": {"opened": {"type": "string", "format": "date"}, "length_m": {"type": "number"},
       "lanes": {"type": "integer", "minimum": 1}, "builder": {"type": "string"}}}
  expect:
    data: {opened: "1932-03-19", length_m: 1149, lanes: 8, builder: Dorman Long}

- id: typed-writer
  kind: nested
  objective: Charles Dickens
  schema: |
    {"type": "object", "required": ["name", "birth", "death"],
     "properties": {"name": {"type": "string"}, "birth": {"$ref": "#/$defs/event"}, "death": {"$ref": "#/$defs/event"},
       "shoe_size": {"type": "number"}},
     "$defs": {"event": {"type": "object", "required": ["year", "place"],
       "properties": {"year": {"type": "integer"}, "place": {"type": "string"}}}}}
  expect:
    data: {name: Dickens, birth: {year: 1812, place: Portsmouth}, death: {year: 1870, place: Higham}, shoe_size: null}

- id: typed-program
  kind: enum
  objective: Tell me about Inkscape
  schema: |
    {"type": "object", "required": ["isOpenSource", "license", "operatingSystems"],
     "properties": {"isOpenSource": {"type": "boolean"}, "license": {"enum": ["MIT", "GPL", "Apache", "proprietary"]},
       "operatingSystems": {"type": "array", "items": {"type": "string"}},
       "firstReleased": {"type": "integer", "description": "Year of the initial release"}}}
  expect:
    data: {isOpenSource: true, license: GPL, operatingSystems: [FreeBSD, Linux, macOS, Windows], firstReleased: 2003}

- id: typed-mountain
  kind: described
  objective: What is the highest mountain in Africa?
  schema: |
    {"type": "object", "required": ["name", "height_ft"],
     "properties": {"name": {"type": "string"}, "height_ft": {"type": "integer"},
       "country": {"type": "string", "enum": ["Kenya", "Uganda", "Tanzania", "Ethiopia"]}}}
  expect:
    data: {name: Kilimanjaro, height_ft: 19341 | 19340 | 19321, country: Tanzania}

- id: typed-troupe
  kind: array
  objective: Who were the members of Monty Python, and when was the group formed?
  schema: |
    {"type": "object", "required": ["members", "formed"],
     "properties": {"members": {"type": "array", "items": {"type": "string"}, "uniqueItems": true}, "formed": {"type": "integer"}}}
  expect:
    data: {members: [Graham Chapman, John Cleese, Terry Gilliam, Eric Idle, Terry Jones, Michael Palin], formed: 1969}

- id: typed-rivals
  kind: array
  objective: Compare GIMP and Scribus
  schema: |
    {"type": "array", "items": {"type": "object", "required": ["name", "initial_release"],
      "properties": {"name": {"type": "string"}, "initial_release": {"type": "string", "format": "date"}}}}
  expect:
    data: [{name: GIMP, initial_release: "1998-06-02"}, {name: Scribus, initial_release: "2001-06-16"}]

- id: typed-creator
  kind: nested
  objective: I need some details about the Python programming language
  schema: |
    {"type": "object", "required": ["creator"],
     "properties": {"creator": {"type": "object", "required": ["name"],
       "properties": {"name": {"type": "string"}, "born": {"type": "string", "format": "date"}, "nationality": {"type": "string"}}}}}
  expect:
    data: {creator: {name: Guido van Rossum, born: "1956-01-31", nationality: Dutch}}

- id: typed-prose
  kind: flat
  objective: the thylacine
  schema: |
    {"type": "object", "required": ["extinct", "last_died"],
     "properties": {"extinct": {"type": "boolean"},
       "last_died": {"type": "integer", "description": "In what year did the last known one die?"},
       "scientific_name": {"type": "string", "description": "its binomial name"}}}
  expect:
    data: {extinct: true, last_died: 1936, scientific_name: Thylacinus cynocephalus}

- id: typed-company
  kind: nullable
  objective: When was Nintendo founded and by whom?
  schema: |
    {"type": "object", "required": ["founder", "founding_year", "canteen_chef"], "additionalProperties": false,
     "properties": {"founder": {"type": "string"}, "founding_year": {"type": "integer"},
       "canteen_chef": {"anyOf": [{"type": "string"}, {"type": "null"}]}}}
  expect:
    status: incomplete
    data: {founder: Fusajiro Yamauchi, founding_year: 1889, canteen_chef: null}

- id: typed-country
  kind: enum
  objective: What are the capital and currency of Mauritius?
  schema: |
    {"type": "object", "required": ["capital", "currency"],
     "properties": {"capital": {"type": "string"}, "currency": {"type": ["string", "null"]},
       "ocean": {"enum": ["Atlantic", "Pacific", "Indian", "Arctic"], "description": "The ocean that it lies in"}}}
  expect:
    data: {capital: Port Louis, currency: rupee, ocean: Indian}
