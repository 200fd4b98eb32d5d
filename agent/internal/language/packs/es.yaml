code: es
name: Spanish
drops_subject: true
statements_ask: true
letters: áéíóúñü¿¡
stop: >-
  a al algunas algunos ambas ambos cada como cómo con cual cuál cuales cuáles cuando cuándo cuánta cuántas cuanto cuánto cuantos cuántos cuantas dame de debo del desde
  dime donde dónde e el él ella ellas ello ellos en entre era eran es esa ese eso esta está están este esto explica fue fueron ha han hasta hay
  la las le les lo los me mi mis muy más ni no nombra o para pero por puede pueden puedo que qué quien quién quiénes se ser si sí sin sobre son su sus
  también te tiene tienen tu tú u un una uno unos unas y ya yo
borrowed: al como con dame de del e el en era es ha han hay la las le les lo los mi o para por que se si sin son su te tu un una uno y ya yo ella este
typical: \pL+(ción|ciones|idad|idades|miento|ó) | funcionan? | significa | llaman?
numbers: [uno, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce]
ask: qué | quién(es)? | cuál(es)? | cuándo | (a)?dónde | cómo | cuánt[oa]s? | por qué | ^(que|quien|cual(es)?|cuando|donde|como|cuant[oa]s?|por ?que)
command: >-
  dame | dime | di | da | nombra | menciona | enumera | indica | muestra | muéstrame | busca | encuentra | explica | explícame | describe | resume |
  compara | recomienda | recomiéndame | sugiere | incluye | háblame | cuéntame | necesito | busco
auxiliary: es | son | era | eran | fue | fueron | están? | estaban? | hay | había | han? | tienen? | tenían? | (se )?pueden? | puedo | existen? | deben? | deberían?
and: y | e | así como
or: o | u
article: el | la | los | las | una? | unos | unas | mis?
preposition: a | al | de | del | en | con | sin | para | por | sobre | entre | desde | hasta | durante | según
relative: que | donde | cuy[oa]s?
thing: ello | ellos | ellas
person: él | ella
possessive: sus?
there: allí | ahí | allá
existential: hay | había
own: mis? | nuestr[oa]s?
participle: \pL+(ad|id)[oa]s? | \pL+ó
negation: no | nunca | jamás | ni | sin | ningun[oa] | ningún | tampoco | carecen?
not_negation: no s[oó]lo | sin embargo | sin duda
contrast: pero | sino | aunque | mientras | sin embargo
then: luego | después
indefinite: una?
several: ellos | ellas
adjective: >-
  \pL{3,}(bles?|os[oa]s?|ic[oa]s?) | gratis | gratuit[oa]s? | libres? | código abierto | sin (gluten|conexión) | multiplataforma |
  (barat|segur|liger|rápid|pequeñ|vegan|vegetarian|nativ)[oa]s?
verb: \pL{2,}(ar|er|ir)(l[oa]s?|se)?
pointer: est[aeo] | est[oa]s | dich[oa]s? | es[aeo]
hedge: quizás? | tal vez | posiblemente | probablemente | supuestamente | podrían? | a veces
name_joiner: de | del | la | las | los | van | von | da
abbreviation: sr | sra | dr | dra | vs | ej | p | aprox | núm | ee | uu
month: enero | febrero | marzo | abril | mayo | junio | julio | agosto | septiembre | octubre | noviembre | diciembre
plural: \pL+[aeo]s
cues:
  courtesy: por favor | porfa | (muchas )?gracias$ | gracias[.!] | ^hola[,!]? | (me )?(puedes|podrías) decir(me)? | ^sabes | (quiero|quisiera|me gustaría) saber
  linker: y | luego | después, | además | también | finalmente | por último | pero | si no,
  tag: verdad | cierto | sí o no | verdadero o falso
  naming: c[oó]mo se (llama|llaman|llamaba|dice|escribe)
  life: naci[oó] | muri[oó] | falleció | vivió | se casó | estudió | enterrad[oa] | edad
  wish: quiero | quisiera | me gustaría | voy a
  source: >-
    (s[oó]lo )?(según|usando|con|usa|de) (s[oó]lo )?(la |el )?(documentación( oficial)?|manual oficial)( de [\pL\pN.+#-]*[\pL\pN+#])? |
    (s[oó]lo )?(la )?(documentación oficial|fuentes oficiales)
  source_word: s[oó]lo | según | usando | usa | documentación | manual | fuentes | oficial(es)?
  when: cuándo | ^cuando | qu[eé] (año|fecha|día|mes|siglo)
  quantity: cu[aá]nt[oa]s? | qué tan | qu[eé] (altura|edad|profundidad|longitud|tamaño|distancia|porcentaje) | cu[aá]l es (la|el|su) (altura|población|superficie|longitud|profundidad|precio|peso|distancia|velocidad)
  who: quién(es)? | ^quien
  where: (a)?dónde | ^donde
  which: cu[aá]l(es)? | qué | ^que
  meaning: qu[eé] significa
  explain: explica | explícame | describe | resume | háblame | cuéntame | por ?qu[eé] | c[oó]mo | qu[eé] (causa|provoca|pasa|pasó|ocurre|ocurrió)n?
  how_to: >-
    (cómo|^como) (puedo |se puede |debo )?\pL{2,}(ar|er|ir)(se|l[oa]s?)? | (cómo|^como) (hago|preparo|instalo|creo|configuro|cambio) |
    (cómo|^como) se (hace|prepara|cocina|instala|configura|cambia|usa|limpia|planta)n? | (receta|pasos|instrucciones|comando) (de|para)
  shell: comandos? | terminal | consola
  detail: ingredientes | pasos | paso a paso | cantidades | preparación | instrucciones | exact[oa]s | c[oó]mo (lo hago|se hace)$
  needs: qu[eé] (necesito|se necesita|hace falta) | ingredientes | materiales | requisitos | herramientas
  verbatim: c[oó]mo | de | para
  aftercare: (los |el )?(cuidados?|mantenimiento)( posterior(es)?)?
  manual: documentación
  include: incluyendo | incluye | incluid[oa]s
  along: (junto )?con | incluyendo
  step: pasos? | instrucciones | preparación | elaboración | procedimiento
  compare: compara(r)? | comparación (de|entre) | diferencias? (hay )?entre | se diferencian? | ventajas y desventajas de
  versus: vs\.? | versus | frente a | comparad[oa] con
  with: con
  aspects: en cuanto a | en términos de | respecto a | según | por | en | para
  between: entre
  both: amb[oa]s | los dos | las dos
  opinion: tu (propia )?(opinión|favorit[oa]) | opinas | piensas | crees | prefieres | te (parece|gusta)
  recommend: recomienda(s)? | recomiéndame | recomendarías | recomendación | debería | elegirías | me conviene | (cu[aá]l|qu[eé]) es (el |la )?mejor
  better: mejor
  each: cada un[oa]( de ell[oa]s)?
  count_lead: al menos | por lo menos | los | las | sus | son | cu[aá]les | qu[eé] | top
  at_least: al menos | por lo menos | como mínimo | o más
  across: en | entre
  period: segundos | minutos | horas | días | semanas | meses | años | palabras | frases | pasos
  examples: ejemplos | bastan
  couple: un par de
  few: algun[oa]s | vari[oa]s | un[oa]s cuant[oa]s
  group: culturas | tradiciones | países | regiones | religiones | mitologías | pueblos | idiomas | épocas | civilizaciones
  various: diferentes | distint[oa]s | divers[oa]s
  vague: diferentes | (distint|divers|buen|famos|conocid)[oa]s | principales | importantes | mejores | populares
  earlier: primero | antes | más (antigu|viej)[oa]
  later: después | más (joven|reciente|nuev[oa])
  more: más | mayor
  less: menos | menor | más (pequeñ|cort|baj|barat|lent|liger)[oa]
  time: siglos? | lunes | martes | miércoles | jueves | viernes | sábado | domingo | primavera | verano | otoño | invierno | durante | antes | después
  large: docenas? | cien(to)?s? | mil(es)? | millón | millones | mitad | veinte | treinta | (cuar|cincu|ses|set|och|nov)enta
  last_year: (el )?año pasado
  this_year: este año
  next_year: (el )?(próximo año|año que viene)
  website: (sitio|página) web( oficial)?
  rival: alternativas? (a|al|de) | sustitutos? de | a diferencia de | en (lugar|vez) de | similar a | reemplaza a
  meta: est[ae] (artículo|sección|capítulo|página|guía|tutorial) | haz clic | suscríbete | leer más | véase también | artículo principal | más información
labels:
  not_found: No encontrado
  opinion: Opinión
  recommendation: Recomendación
  "yes": Sí
  "no": "No"
  and: "y"
  in: en
  shortfall: las fuentes dan %d de %d
  rests_on: Esto se basa en
  how_to: Cómo %s
  what_is: Cuáles son %s
  of: "%s de %s"
  general: En general
  differences: Qué lo distingue
  define: Qué es %s
  differs: En qué se diferencia %s de %s
  it: ello
  needs: requisitos
  aftercare: Cómo cuidar después %s
