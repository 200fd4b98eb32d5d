# By the code of the question's language. A pattern that is left out matches nothing.
en:
  count: how many | count | number of
  total: total | sum | add up | altogether | combined
  largest: largest | biggest | highest | greatest | most | maximum
  smallest: smallest | lowest | least | fewest | minimum
  records: >-
    (in|on|from|of) (the|this|my|that|our) (\pL+ ){0,2}(table|list|catalog(ue)?|spreadsheet|sheet|file|csv) |
    (in|on|from|of) (the|this|my|that|our) (\pL+ ){0,2}(ledger|inventory|register|log|page|site|folder|library|files|documents) |
    listed | rows | entries | records | in all | in total | (is|are) there | all
  neutral: >-
    placed | made | sold | bought | recorded | spent | spend | got | received | come | comes | contains? | shown | offered | available
  which: which | what(['’]?s)?
  negation: not | no | never | neither | nor | cannot | \pL+n['’]t | non | without | lacks? | lacking | no longer | none
  article: a | an | the | my | your | our | some
  below: under | below | (less|fewer|cheaper|lighter|shorter|smaller|lower|slower) than | before | earlier than
  at_most: at most | up to | (no|not) (more|heavier|longer) than | (a )?max(imum)?( of)? | within
  above: >-
    over | above | (more|greater|heavier|longer|larger|bigger|higher|taller|deeper|faster|dearer) than | after | later than | exceed(s|ing)?
  no_less: at least | (no|not) (less|fewer) than | (a )?min(imum)?( of)? | since
  or_less: or (less|fewer|under|below|lower|earlier)
  or_more: or (more|over|above|higher|later)
  between: between | out of
  and: and | as well as | plus
  measures:
    - noun: prices? | costs? | fees? | fares?
      more: (more|most) (expensive|costly) | dear(er|est) | prici(er|est)
      less: cheap(er|est) | (less|least) expensive
      dimensions: [euros, dollars, sterling]
    - noun: weights? | weighs? | mass
      more: heavi(er|est)
      less: light(er|est)
      dimensions: [mass]
    - noun: populations? | inhabitants | residents
      more: (more|most) populous
      less: (less|least) populous
    - noun: areas? | size
      more: larger | bigger
      less: smaller
      dimensions: [area]
    - noun: heights? | elevations? | altitudes? | tall
      more: tall(er|est) | higher
      less: lower
      dimensions: [length]
    - noun: lengths? | distances? | long
      more: long(er|est)
      less: short(er|est)
      dimensions: [length, duration]
    - noun: depths? | deep
      more: deep(er|est)
      less: shallow(er|est)
      dimensions: [length]
    - noun: widths? | wide
      more: wide(r|st)
      less: narrow(er|est)
      dimensions: [length]
    - noun: speeds?
      more: fast(er|est)
      less: slow(er|est)
      dimensions: [speed]
    - noun: years? | dates?
      more: new(er|est) | young(er|est) | later
      less: old(er|est) | earli(er|est)
      dimensions: [year]
de:
  which: welche[mnrs]? | was
  negation: nicht | kein(e[mnrs]?)? | nie(mals)? | weder | ohne
  article: der | die | das | den | dem | des | ein(e[mnrs]?)? | mein(e[mnr]?)?
  below: unter | (weniger|leichter|billiger|kürzer) als
  at_most: höchstens | bis zu | maximal
  above: über | (mehr|schwerer|länger|größer) als
  no_less: mindestens
  between: zwischen
  and: und | sowie
es:
  which: cu[aá]l(es)? | qué | ^que
  negation: no | nunca | jamás | ni | sin | ningun[oa] | ningún | tampoco | carecen?
  article: el | la | los | las | una? | unos | unas | mis?
  below: menos de | por debajo de
  at_most: como máximo | hasta
  above: más de | por encima de
  no_less: al menos | como mínimo
  between: entre
  and: y | e | así como
fr:
  which: quel(le)?s? | lequel | laquelle | lesquel(le)?s | qu['’]est-ce qui
  negation: pas | non | jamais | ni | sans | aucune?
  article: le | la | les | l['’] | une? | des | mon | ma | mes
  below: moins de | sous
  at_most: au plus | jusqu['’]à
  above: plus de
  no_less: au moins
  between: entre
  and: et | ainsi que
it:
  which: qual[ei]? | ^che | cosa
  negation: non | mai | né | senza | nessun[oa]? | priv[oaie]
  article: il | lo | la | i | gli | le | l['’] | un[oa]? | un['’]
  below: meno di | sotto
  at_most: al massimo | fino a
  above: più di | oltre
  no_less: almeno
  between: tra | fra
  and: e | ed | nonché
nl:
  which: welke? | wat
  negation: niet | geen | nooit | noch | zonder
  article: de | het | een | mijn
  below: onder | (minder|lichter|goedkoper) dan
  at_most: hoogstens | maximaal
  above: boven | (meer|zwaarder|langer) dan
  no_less: minstens | minimaal
  between: tussen
  and: en | evenals
pt:
  which: qual | quais | ^(o )?que
  negation: não | nunca | jamais | nem | sem | nenhuma?
  article: o | a | os | as | um | uma | uns | umas | meus? | minhas?
  below: menos de | abaixo de
  at_most: no máximo | até
  above: mais de | acima de
  no_less: pelo menos | no mínimo
  between: entre
  and: e | bem como
