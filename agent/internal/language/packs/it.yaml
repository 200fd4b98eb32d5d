code: it
name: Italian
letters: àèéìòù
stop: >-
  a agli ai al alla alle anche c'è che chi ci ciascuna ciascuno come con cos'è cosa cui da dagli dai dal dalla
  dammi degli dei del della delle dello devo di dimmi dov'è dove e è ed elenca entrambe entrambi era erano essa
  essi esso fra fu furono gli ha hanno i il in io la le lei lo loro lui ma mi mia mio ne negli nei nel nella
  nelle non o ogni oppure per perché più posso possono può qual quale quali quando quanta quante quanti quanto
  quello questa questo se senza si sia sono spiega stata stato su sua sue sui sul sulla suo suoi ti tra tu tua
  tuo un una uno
borrowed: >-
  ai al alla che chi come con cosa da dal dei del della di dove e ed era fu ha il la le lei lo ma mi mia ne non
  o per se si su sue ti tu un una uno
typical: \pL+(zion[ei]|ità|ò|iscono|aggio|ggiano) | funziona(no)? | significa | trova(no)? | chiama(no)?
numbers: [uno, due, tre, quattro, cinque, sei, sette, otto, nove, dieci, undici, dodici]
elided: ^(l|d|un|all|dall|dell|nell|sull|quest)['’]
and: e | ed
negation: non | mai | né | senza | nessun[oa]? | priv[oaie]
every: ogni | ciascun[oa]? | tutt[ie]
versus: vs | versus | e | ed | o | oppure | con | contro
openers:
  ask: >-
    chi | ^che | (in|a|di|da) che | che cosa | (che )?cos['’] | cosa | qual[ei]? | quando | dove | dov['’] | come |
    quant[oaie] | perch[eé]
  command: >-
    dammi | dimmi | elenca(mi)? | nomina | cita | indica(mi)? | mostra(mi)? | trova(mi)? | spiega(mi)? | descrivi |
    riassumi | confronta | paragona | consiglia(mi|ne)? | suggerisci | parlami | cerco | mi servono
  auxiliary: >-
    è | sono | era | erano | fu | furono | ha | hanno | aveva | (si )?può | possono | posso | esist(e|ono) |
    c['’]è | ci sono | deve | devono
  preposition: >-
    a | di | da | in | con | su | per | tra | fra | senza | durante | secondo |
    (a|da|de|ne|su)(l|llo|lla|lle|i|gli) | (a|da|de|ne|su)ll['’] | d['’]
  how_to: >-
    come (posso |si può |faccio ad? )?(\pL+(are|ere|ire)) |
    come si (fa|fanno|(prepara|cucina|installa|configura|cambia|usa|crea|pianta)(no)?) |
    (ricetta|istruzioni|passaggi|comando) (per|di|del|della|dei)
labels:
  not_found: Non trovato
  opinion: Opinione
  recommendation: Raccomandazione
  'yes': Sì
  'no': 'No'
  shortfall: le fonti ne danno %d su %d
  closest: Passaggi più vicini
  read_as: Inteso come
  disagree: Le fonti non concordano
  more_sites: Più siti indicano %s
  newer: La pagina più recente indica %s
  even: Nessun valore ha più siti a sostegno né risulta più recente
  as_of: pagina del %s
  part: La fonte potrebbe non elencarli tutti
  unseen: altre righe, perché non è stato possibile leggere %s
  skipped: un valore utilizzabile in %d righe, che sono escluse
  left: '%d documenti, ancora da leggere'
  file: File
  missing: non trovato
  unreadable: illeggibile
  years: anni
  today: oggi
  about: circa
