code: es
name: Spanish
letters: áéíóúñü¿¡
stop: >-
  a al algunas algunos ambas ambos cada como cómo con cual cuál cuales cuáles cuando cuándo cuánta cuántas
  cuanto cuánto cuantos cuántos cuantas dame de debo del desde dime donde dónde e el él ella ellas ello ellos en
  entre era eran es esa ese eso esta está están este esto explica fue fueron ha han hasta hay la las le les lo
  los me mi mis muy más ni no nombra o para pero por puede pueden puedo que qué quien quién quiénes se ser si sí
  sin sobre son su sus también te tiene tienen tu tú u un una uno unos unas y ya yo
borrowed: >-
  al como con dame de del e el en era es ha han hay la las le les lo los mi o para por que se si sin son su te
  tu un una uno y ya yo ella este
typical: \pL+(ción|ciones|idad|idades|miento|ó) | funcionan? | significa | llaman?
numbers: [uno, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce]
and: y | e
negation: no | nunca | jamás | ni | sin | ningun[oa] | ningún | tampoco | carecen?
every: cada | tod[oa]s
versus: vs | versus | y | e | o | u | que | con | frente | contra
openers:
  ask: >-
    qué | quién(es)? | cuál(es)? | cuándo | (a)?dónde | cómo | cuánt[oa]s? | por qué |
    ^(que|quien|cual(es)?|cuando|donde|como|cuant[oa]s?|por ?que)
  command: >-
    dame | dime | di | da | nombra | menciona | enumera | indica | muestra | muéstrame | busca | encuentra |
    explica | explícame | describe | resume | compara | recomienda | recomiéndame | sugiere | incluye | háblame |
    cuéntame | necesito | busco
  auxiliary: >-
    es | son | era | eran | fue | fueron | están? | estaban? | hay | había | han? | tienen? | tenían? |
    (se )?pueden? | puedo | existen? | deben? | deberían?
  preposition: a | al | de | del | en | con | sin | para | por | sobre | entre | desde | hasta | durante | según
  how_to: >-
    (cómo|^como) (puedo |se puede |debo )?\pL{2,}(ar|er|ir)(se|l[oa]s?)? |
    (cómo|^como) (hago|preparo|instalo|creo|configuro|cambio) |
    (cómo|^como) se (hace|prepara|cocina|instala|configura|cambia|usa|limpia|planta)n? |
    (receta|pasos|instrucciones|comando) (de|para)
labels:
  not_found: No encontrado
  opinion: Opinión
  recommendation: Recomendación
  'yes': Sí
  'no': 'No'
  shortfall: las fuentes dan %d de %d
  closest: Pasajes más cercanos
  read_as: Entendido como
  disagree: Las fuentes discrepan
  more_sites: Más sitios dan %s
  newer: La página más reciente da %s
  even: Ningún valor tiene más sitios detrás ni consta como más reciente
  as_of: página del %s
  part: Puede que la fuente no los nombre todos
  unseen: más registros, porque no se pudo leer %s
  skipped: un valor utilizable en %d filas, que quedan fuera
  left: '%d documentos, que quedan por leer'
  file: Archivo
  missing: no encontrado
  unreadable: ilegible
  years: años
  today: hoy
  about: unos
