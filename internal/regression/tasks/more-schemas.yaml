# Further schemas, mostly over prose. The expected values are model-labelled, from the pages of the offline web.

- id: typed-city
  kind: flat
  objective: Give me the population, area and river of Warsaw
  schema: |
    {"type": "object", "required": ["population"],
     "properties": {"population": {"type": "integer"}, "area_km2": {"type": "number"}, "river": {"type": "string"},
       "is_capital": {"type": "boolean"}}}
  expect:
    data: {population: 1740000, area_km2: 516.9, river: Vistula, is_capital: true}

- id: typed-forest
  kind: flat
  objective: how big is the amazon rainforest and which country has most of it
  schema: |
    {"type": "object", "properties": {"area": {"type": "number", "description": "Area covered by the rainforest, in square kilometres"},
      "main_country": {"type": "string", "description": "Country that contains the majority of the forest"}}}
  expect:
    data: {area: 5500000, main_country: Brazil}

- id: typed-treaty
  kind: nested
  objective: Treaty of Versailles
  schema: |
    {"type": "object", "required": ["dates"],
     "properties": {"dates": {"type": "object", "properties": {"signed": {"type": "string", "format": "date"},
       "effective": {"type": "string", "format": "date"}}}, "languages": {"type": "array", "items": {"type": "string"}},
       "page_count": {"type": ["integer", "null"]}}}
  expect:
    data: {dates: {signed: "1919-06-28", effective: "1920-01-10"}, languages: [French, English], page_count: null}

- id: typed-engine
  kind: array
  objective: Who wrote the Godot game engine, and what language is it written in?
  schema: |
    {"type": "object", "required": ["authors", "language"],
     "properties": {"authors": {"type": "array", "items": {"type": "string"}, "minItems": 1},
       "language": {"type": "string", "enum": ["C++", "Rust", "Java", "Go"]}}}
  expect:
    data: {authors: [Juan Linietsky, Ariel Manzur], language: C++}

- id: typed-state
  kind: nested
  objective: Find Alabama's capital, largest city and the year it became a state.
  schema: |
    {"type": "object", "required": ["state", "capital", "largest_city", "statehood_year"],
     "properties": {"state": {"type": "string"}, "capital": {"type": "string"}, "largest_city": {"type": "string"},
       "statehood_year": {"type": "integer"}}}
  expect:
    data: {state: Alabama, capital: Montgomery, largest_city: Huntsville | Birmingham, statehood_year: 1819}

- id: typed-programs
  kind: array
  objective: For Inkscape, GIMP and Godot, give the year of first release
  schema: |
    {"type": "object", "required": ["programs"], "properties": {"programs": {"type": "array", "items": {"type": "object",
      "required": ["program", "year"], "properties": {"program": {"type": "string"}, "year": {"type": "integer"}}}}}}
  expect:
    data: {programs: [{program: Inkscape, year: 2003}, {program: GIMP, year: 1998 | 1996}, {program: Godot, year: 2014}]}
