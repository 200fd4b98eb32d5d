code: it
name: Italian
drops_subject: true
statements_ask: true
letters: àèéìòù
stop: >-
  a agli ai al alla alle anche c'è che chi ci ciascuna ciascuno come con cos'è cosa cui da dagli dai dal dalla dammi degli dei del della delle dello devo di
  dimmi dov'è dove e è ed elenca entrambe entrambi era erano essa essi esso fra fu furono gli ha hanno i il in io la le lei lo loro lui ma mi mia mio ne
  negli nei nel nella nelle non o ogni oppure per perché più posso possono può qual quale quali quando quanta quante quanti quanto quello questa questo
  se senza si sia sono spiega stata stato su sua sue sui sul sulla suo suoi ti tra tu tua tuo un una uno
borrowed: ai al alla che chi come con cosa da dal dei del della di dove e ed era fu ha il la le lei lo ma mi mia ne non o per se si su sue ti tu un una uno
typical: \pL+(zion[ei]|ità|ò|iscono|aggio|ggiano) | funziona(no)? | significa | trova(no)? | chiama(no)?
elided: ^(l|d|un|all|dall|dell|nell|sull|quest)['’]
numbers: [uno, due, tre, quattro, cinque, sei, sette, otto, nove, dieci, undici, dodici]
ask: chi | ^che | (in|a|di|da) che | che cosa | (che )?cos['’] | cosa | qual[ei]? | quando | dove | dov['’] | come | quant[oaie] | perch[eé]
command: >-
  dammi | dimmi | elenca(mi)? | nomina | cita | indica(mi)? | mostra(mi)? | trova(mi)? | spiega(mi)? | descrivi | riassumi | confronta | paragona |
  consiglia(mi|ne)? | suggerisci | parlami | cerco | mi servono
auxiliary: è | sono | era | erano | fu | furono | ha | hanno | aveva | (si )?può | possono | posso | esist(e|ono) | c['’]è | ci sono | deve | devono
and: e | ed | nonché
or: o | oppure
article: il | lo | la | i | gli | le | l['’] | un[oa]? | un['’]
preposition: >-
  a | di | da | in | con | su | per | tra | fra | senza | durante | secondo | (a|da|de|ne|su)(l|llo|lla|lle|i|gli) | (a|da|de|ne|su)ll['’] | d['’]
relative: che | cui
thing: ess[oaie]
person: lui | lei
possessive: ((il|la|i|le) )?(su[oae]|suoi|loro)
there: lì | là
existential: c['’](è|era) | ci sono
own: mi[oae] | miei | nostr[oaie]
participle: \pL+(at|it|ut)[oaie]
negation: non | mai | né | senza | nessun[oa]? | priv[oaie]
not_negation: non solo | senza dubbio
contrast: ma | però | sebbene | mentre | tuttavia
then: poi | quindi
indefinite: un[oa]? | un['’]
several: ess[ie]
adjective: >-
  \pL{3,}(bil[ei]|os[oaie]|ici|iche) | gratis | open[- ]source | senza glutine | multipiattaforma | offline | veloc[ei] |
  (gratuit|liber|sicur|legger|piccol|vegan|vegetarian)[oaie]
verb: \pL+(are|ere|ire) | \pL+(ar|er|ir)(l[oaie]|si)
pointer: quest[oaie] | ciò | tal[ei]
hedge: forse | probabilmente | presumibilmente | potrebbe(ro)? | talvolta | a volte | sembra
name_joiner: di | da | de | del | della | dei | van | von
abbreviation: sig | dott | prof | vs | es | ecc | ca | s
month: gennaio | febbraio | marzo | aprile | maggio | giugno | luglio | agosto | settembre | ottobre | novembre | dicembre
plural: \pL{3,}[ie]
cues:
  courtesy: per (favore|piacere) | grazie( mille)?[.!]?$ | ^(ciao|salve)[,!]? | (mi )?(puoi|potresti|sai) dir(e|mi) | (vorrei|voglio) sapere
  linker: e | poi | quindi | inoltre | infine | ma | se no,
  tag: vero | giusto | vero o falso | sì o no
  naming: come si (chiama|chiamano|chiamava|dice|scrive)
  life: nat[oa] | nacque | mort[oa] | morì | visse | vissuto | sposò | studiato | sepolt[oa]
  wish: voglio | vorrei
  source: >-
    (secondo|usando|con|usa) (solo )?(la|il) (documentazione( ufficiale)?|manuale ufficiale)( di [\pL\pN.+#-]*[\pL\pN+#])? |
    (solo )?(la )?(documentazione ufficiale|fonti ufficiali)
  source_word: solo | secondo | usando | usa | documentazione | manuale | fonti | ufficial[ei]
  when: quando | (che|quale) (anno|data|giorno|mese|secolo)
  quantity: quant[oaie] | qual è (la |il |l['’])(su[oa] )?(altezza|lunghezza|profondità|popolazione|superficie|prezzo|peso|distanza|velocità)
  who: chi
  where: dove | dov['’]
  which: qual[ei]? | ^che | cosa
  meaning: cosa (significa|vuol dire)
  explain: spiega(mi)? | descrivi | riassumi | parlami | perch[eé] | come | (che )?cosa (causa|provoca|succede|accadde)
  how_to: >-
    come (posso |si può |faccio ad? )?(\pL+(are|ere|ire)) | come si (fa|fanno|(prepara|cucina|installa|configura|cambia|usa|crea|pianta)(no)?) |
    (ricetta|istruzioni|passaggi|comando) (per|di|del|della|dei)
  shell: comand[oi] | terminale
  detail: ingredienti | passaggi | passi | passo passo | dosi | quantità | procedimento | preparazione | istruzioni | come (si fa|faccio)$
  needs: (che )?cosa (mi )?(serve|occorre) | ingredienti | materiali | requisiti | occorrente
  verbatim: come | per | di | del | della | dei
  aftercare: (la )?(cura|manutenzione)( successiva)?
  manual: documentazione
  include: inclus[oaie] | compres[oaie] | includendo
  along: (insieme a|con)
  step: passaggi | passo | istruzioni | preparazione | procedimento | procedura
  compare: confronta(re)? | paragona | confronto (tra|fra) | differenz[ae] (c['’]è )?(tra|fra) | pro e contro di
  versus: vs\.? | versus | rispetto a
  with: con
  aspects: in termini di | in base a | riguardo a | per | su | in
  between: tra | fra
  both: entramb[ie] | tutt[ie] e due
  opinion: (tua|tuo) (opinione|parere|preferit[oa]) | secondo te | pensi | preferisci | trovi | ti (piace|sembra)
  recommend: consigli(a|ami|ane|eresti)? | dovrei | sceglieresti | mi conviene | qual(e)? è (il |la )?(meglio|migliore)
  better: meglio | migliore
  each: ciascun[oa] | ognun[oa]
  count_lead: almeno | i | gli | le | suoi | sue | sono | quali | top
  at_least: almeno | o più
  across: in | tra | fra | presso
  period: secondi | minuti | ore | giorni | settimane | mesi | anni | parole | frasi | passaggi
  examples: esempi | bastano
  couple: un paio di
  few: alcun[ie]
  group: culture | tradizioni | paesi | regioni | religioni | mitologie | popoli | lingue | epoche | civiltà
  various: divers[ie] | differenti | vari[e]?
  vague: divers[ie] | differenti | varie? | principali | importanti | migliori | (famos|buon|not)[ie] | popolari
  earlier: prima | per prim[oa] | più (antic|vecchi)[oa]
  later: dopo | più (giovane|recente|nuov[oa])
  more: più | maggiore
  less: meno | minore | più (piccol|cort|bass|lent|legger)[oa]
  time: secol[oi] | (lune|marte|mercole|giove|vener)dì | sabato | domenica | primavera | estate | autunno | inverno | durante | prima | dopo
  large: dozzin[ae] | \pL*cento | centinaia | mille | \pL+mila | migliaia | milion[ei] | miliard[oi] | metà | venti | trenta | (quar|cinqu|sess|sett|ott|nov)anta
  last_year: (l['’])?anno scorso | (lo )?scorso anno
  this_year: quest['’]anno
  next_year: (l['’])?anno prossimo | (il )?prossimo anno
  website: sito (web|ufficiale|istituzionale)
  rival: alternativ[ae] (a|al|ad) | a differenza di | invece di | anziché | simile a | sostituisce
  meta: quest[oa] (articolo|sezione|capitolo|pagina|guida|voce) | clicca | iscriviti | leggi (di più|anche) | vedi anche | maggiori informazioni
labels:
  not_found: Non trovato
  opinion: Opinione
  recommendation: Raccomandazione
  "yes": Sì
  "no": "No"
  and: e
  in: in
  shortfall: le fonti ne danno %d su %d
  rests_on: Si basa su
  how_to: Come %s
  what_is: Quali sono %s
  of: "%s di %s"
  general: In generale
  differences: Che cosa lo distingue
  define: Che cos'è %s
  differs: In che cosa %s differisce da %s
  it: esso
  needs: requisiti
  aftercare: Come curare in seguito %s
