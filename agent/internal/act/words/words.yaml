# Words that mean the same on a control as in a task. A word may be in several families.
families:
  - buy purchase order checkout pay
  - delete remove erase discard trash bin rid lösche löschen entferne entfernen elimina eliminar borra borrar
  - show view see display
  - basket cart bag trolley
  - close dismiss x × ✕
  - send submit post
  - save update apply
  - save speichere speichern guarda guardar
  - send sende senden absenden envía enviar
  - add new create
  - add put añade añadir agrega agregar
  - edit change update rename modify
  - search find lookup
  - signup register join
  - book reserve reservation
  - upload attach
  - download export
  - settings preferences options
  - account profile
  - message comment note enquiry feedback saying
  - contact support
  - phone telephone tel mobile
  - username user login
  - postcode zip postal
  - from origin departure depart start checkin
  - to destination until end checkout return
  - quantity qty amount
  - guests people persons party adults passengers travellers
  - price cost
  - delivery shipping
  - city town
  - surname last family
  - colour color
  - child children kids
  - coupon promo voucher discount
  - max maximum under below
  - min minimum over above

task:
  verb: >-
    accept | add | apply | attach | book | buy | cancel | change | check | choose | clear | click | close | confirm | create | delete |
    disable | dismiss | download | drag | edit | enable | enter | expand | export | fill | filter | find | finish | focus | get | give | go |
    hit | hover | leave | log ?(in|out|on|into) | look | make | mark | move | open | order | pay | pick | place | post | press | put | read |
    register | reject | remove | rename | reply | report | request | reserve | save | scroll | search | select | send | set | show |
    sign ?(in|out|up|into) | sort | submit | subscribe | switch | tap | tell | tick | turn | type | uncheck | unsubscribe | untick | update |
    upload | use | view | visit | write | do not | don['’]?t | approve | archive | assign | invite | renew | transfer |
    ändere | klicke | lösche | öffne | schreibe | sende | speichere | suche | wähle | abre | añade | busca | cambia | elimina | envía | escribe | guarda
  # Alters opens a clause that is met only by a change, though it begins like one that looks, or is in another language.
  alters: >-
    (close|leave)( the| my| an?| this)? (ticket|issue|account|case|request|poll|thread|group|team|channel|review|comment|message|note|rating) |
    check[ -]in | ändere | entferne | kaufe | lösche | sende | speichere | agrega | añade | borra | cambia | compra | elimina | envía | guarda
  # Things say what kind of thing is meant, which its own row need not say.
  things: >-
    (user|member|contact|customer|file|folder|document|photo|picture|message|e-?mail|note|post|comment|thread|task|card|ticket|product)s? |
    (book|row|record|project|event|booking|request|draft|invoice|order|slot|appointment|one)s? | entry | entries | person
  # Judges pick a row by something that its words do not show.
  judges: \pL{3,}est | most | least | recent | except | other | expired | unread | duplicates?
  excepts: except | but not | apart from | other than
  condition: (if|unless|provided|as long as)( \S+){1,4} (less|more|under|over|below|above|cheaper|free|at most)
  # Owns stands before a word that says which thing is meant, and leads before one that says where it goes.
  owns: from | for | of | by | on | dated | about
  towards: to | into | as | onto | with
  replaces: change | switch | update | rename | upgrade | downgrade
  creates: create | add | make | start | new | open
  calls: called | named | titled | entitled
  ceases: stop | unsubscribe | remove | cancel | mute | deactivate
  empties: clear | empty | blank
  focuses: focus
  hovers: hover
  presses: press | hit
  uploads: upload(ing)? | attach(ing)?
  unfolds: expand | section
  boxes: (check ?)?boxes
  # Looks opens a clause that is met without a change.
  looks: >-
    browse | check | choose | click | close | collapse | dismiss | enter | expand | fill | filter | find | focus | go | hit | hover | leave |
    (log|sign) ?(in|out|on|into) | look | navigate | open | pick | press | read | scroll | search | see | select | show | sort | switch | tap |
    tick | type | uncheck | untick | use | view | visit | klicke | öffne | suche | wähle | abre | busca
  asks: >-
    (tell|give|show) me | find out | report (back|on|wh\pL+|how|its|their) | let me know | (check|see) (if|whether|what|how|when)
  # Reports asks only after another clause. By itself, "report the post" is an order.
  reports: report the
  buys: buy | purchase | order | pay | check[ -]?out | place
  # Spends opens any other clause that may end in a payment.
  spends: book | reserve | renew | donate | transfer | subscribe | complete | confirm | finish | settle
  seeks: find | look up | read | check | get
  courtesy: (can|could|would|will) you | please | i (want|need|would like)( you)? to | first | then | next | finally | also | and | now | afterwards?
  joint: and then | and | then | after that | but | und dann | und | y luego | y
  # Words about the handling of a page, which name nothing on it.
  manner: >-
    click(ing)? | press(ing)? | hit | tap | select(ing)? | choose | pick | tick | untick | check | uncheck | enter(ing)? | type | fill | focus |
    use | using | open | go | visit | view | switch | expand | scroll | hover | drag | set | turn | make | put | find | look | buttons? | links? | fields? |
    box(es)? | text | text ?box(es)? | text ?area | input | check ?box(es)? | radio | tabs? | widget | element | dialog | form | page | site | website |
    dropdown | menu | section | below | above | labell?ed | called | named | titled | value | item | option | done | nothing | none
  points: click | press | hit | tap | focus | tick | check | select | expand | open | choose
  types: enter | type | fill | write | put | copy | paste | input
  searches: search( \pL+){0,3} for | search | look (up|for) | find
  composes: write | compose | draft | reply | describe
  negates: >-
    do not | don['’]?t | never | without | not | no | except | uncheck | untick | deselect | unselect | (turn|switch) off | disable | opt out
  forbids: do not | don['’]?t | never | without
  nothing: nothing | none
  fallback: if | otherwise | else | failing that | or else
  every: all | both | every | each
  # Lead stands between a field's name and its value.
  lead: to | is | as | of | be | with | should | it | field | box | says? | saying | reading | called | named | titled | auf | zu | por
  ends: and | with | in | into | for | on | at | from | to | as | then | und | y
  ends_with: (ends?|ending) (with|in)
  least: cheapest | least expensive | lowest[- ]priced? | lowest cost
  most: most expensive | dearest | priciest | highest[- ]priced?
  key: enter | return | escape | esc | tab | space | backspace | delete

label:
  pays: >-
    pay | buy | purchase | donate | transfer | (place|complete|confirm|submit)( my| your| the)? (order|purchase|payment) | order now |
    (be)?zahlen | kaufen | (zahlungs|kosten)pflichtig | pagar | comprar | payer | acheter | paga(re)? | acquista | betalen | kopen
  sends: send | publish | (ab)?senden | abschicken | enviar | envoyer | invia | ver(zend|stur)en
  deletes: >-
    delete | remove | erase | destroy | wipe | (close|deactivate|terminate)( my| your)? account | cancel( my| your)? (order|subscription|booking) |
    löschen? | entfernen? | eliminar? | borrar? | supprimer | verwijder(en)? | excluir | apagar
  advances: >-
    next( step)? | continue | confirm | finish | submit | ok(ay)? | yes | verify | save | apply | done | proceed | review | go |
    weiter | bestätigen | speichern | continuar | siguiente | guardar | suivant | valider | enregistrer | avanti | salva | volgende | opslaan
  finishes: confirm | finish
  # Sweeps make a button reach further than one thing.
  sweeps: all | everything | (delete|close|deactivate|terminate)( my| your)? account | alle | todos?
  # Keeps is never the label of a search, and commits is one only in a form that says that it searches.
  keeps: save | create | add | subscribe | delete | remove | clear history | book | reserve | register | alert | follow
  commits: submit | confirm | finish | complete | post | continue | next | done
  filters: (apply|update|show|refine)( the)? (filters?|results|search) | refine | sort
  selects: select | choose | pick | mark | toggle | row
  row_menu: actions? | more | options | menu | manage | details | view | open | show
  baskets: (add|put)( it)? (to|in)( my| the)? (basket|cart|bag|trolley)
  checks_out: ((go|proceed|continue) to )?check[ -]?out
  basket: ((view|go to|my|your) )?(shopping )?(basket|cart|bag|trolley)
  boilerplate: about( us)? | privacy( policy)? | terms.* | legal | imprint | cookies?( policy)? | accessibility | careers | sitemap
  retreats: cancel | keep .* | stay.* | go back | never mind | back | previous | reset | clear | no | discard | forgot.* | abbrechen | zurück | cancelar | annuler | annulla
  strays: continue (shopping|browsing|reading) | (log|sign) ?(out|off) | skip to.*
  signs_in: (log|sign) ?(in|on) | anmelden | einloggen | iniciar sesión | entrar | (se )?connect(er|ion) | connexion | accedi | inloggen
  signs_out: (log|sign) ?(out|off) | abmelden | cerrar sesión | déconnexion | esci | uitloggen | sair
  searches: search | find | look ?up | filter | query | q | keywords? | suchen? | buscar | recherche[r]? | cerca | zoek(en)? | pesquisar
  more: (show|load|see|view|read) (more|all)( \pL+)? | more( results)? | mehr (anzeigen|laden) | ver más | voir plus
  shows: show | view | see | load | display | reveal | expand | details
  next: next( page| month)? | older( \pL+)? | weiter | nächste( seite)? | siguiente | suivant(e)? | successiv[ao] | volgende | próxim[ao]
  previous: prev(ious)?( page| month)? | newer( \pL+)? | zurück | anterior | précédent(e)? | precedente | vorige
  edge: first | last
  closes: close | dismiss | no,? thanks | not now | maybe later | skip | got it | schließen | cerrar | fermer | chiudi | sluiten | fechar
  refuses: >-
    reject | decline | refuse | deny | disagree | (necessary|essential|required)( cookies)? only | only (necessary|essential|required) |
    no,? thanks | continue without.* | ablehnen | nur notwendige | rechazar | refuser | rifiuta | weigeren | rejeitar | recusar
  cookies: cookies? | consent | tracking | your privacy
  agrees: agree | accept | terms | i (confirm|declare|certify|understand|have read)
  user: user ?(name|id)? | login | e-?mail | account | benutzer(name)? | usuario | identifiant | utente | gebruikersnaam
  password: pass(word|wd|phrase|code)? | pwd? | pin | passwort | contraseña | mot de passe | wachtwoord | senha
  code: (one[- ]time|verification|authentication|authenticator|security|\d[- ]digit)( \pL+)? code | code | t?otp | 2fa | mfa
  repeats: confirm(ation)? | verify | repeat | again | re-?(type|enter)
  date: date | day | birthday | dob | check-?(in|out) | arrival
  email: e-?mail
  phone: (tele)?phone | tel | mobile
  quantity: quantity | qty | how many | number of | guests | people | persons | party size | seats
  money: amount | sum | donation | betrag | importe
  recipient: to | cc | bcc | recipients?
  least: min(imum)? | from
  most: max(imum)? | to
  title: name | title | subject
  own_name: (your )?(full )?name
  name: name
  first_name: (first|given) ?name | forename
  last_name: (last|family) ?name | surname

page:
  fails: >-
    errors? | invalid | incorrect | wrong | failed | failure | not (valid|allowed|available|accepted|saved|sent|recogni[sz]ed) | unavailable |
    (is|are) required | must (be|have|contain) | please (enter|choose|select|provide|fill|correct) | already (taken|exists|in use|registered) |
    is taken | (could|can) ?not | (couldn|can)['’]t | try again | too (short|long) | denied | fehler | ungültig | erreur | inválid[oa]
  succeeds: >-
    thank you | thanks | success(ful(ly)?)? | saved | sent | added | updated | created | deleted | removed | confirmed | booked | reserved |
    received | placed | submitted | subscribed | uploaded | registered | changed | completed? | cancell?ed | paid | gespeichert | gesendet | danke | gracias | merci
  pending: will be | to be | would be | are you sure | about to | not (yet|been) | once | until | please (confirm|review|check)
  loading: loading | please wait | one moment | working
  sold_out: out of stock | sold out | unavailable
  digits_only: digits | numbers only | only numbers | no spaces

address:
  tracks: >-
    collect(or)? | track(ing|er)? | analytics | telemetry | metrics? | beacons? | rum | heartbeat | ping | pixel | pageviews? | impressions? | vitals |
    (keep)?alive | presence | sentry | doubleclick | googletagmanager | hotjar | mixpanel | amplitude | clarity
  may_track: events? | logs? | stats? | clicks? | hits? | batch | envelope | activity
  suggests: suggest(ions?)? | auto ?complete | complete search | autosuggest | typeahead | search | lookup | find | query | results | filter
  pages: more | pages? | list | feed | results | search
  signs_in: (log|sign) ?(in|on) | sessions? | auth(enticate)? | t?otp | 2fa | mfa
  consents: cookies? | consents? | gdpr | cmp | privacy | reject(ed)? | refused?
  changes: >-
    delete | remove | destroy | erase | wipe | purge | close | cancel | pay | buy | purchase | checkout | transfer | send | save | autosave | update |
    create | add | subscribe | unsubscribe | register | signup | change | reset | draft
  destroys: delete | remove | destroy | erase | wipe | purge | unsubscribe | pay | buy | transfer | send

# By the code of the task's language, since one language's article is another's noun. "und" is any other language.
grammar:
  en:
    ask: (what|who|when|where|how|why)(['’]?s)? | which | whom | whose | whether
    which: which | what(['’]?s)?
    quantity: >-
      how (many|much|tall|high|long|far|old|big|large|deep|wide|heavy|fast|hot|cold|often) | what percent(age)? |
      ((what|what['’]?s)( is| was| are| were)?|^(tell|give) me|^find|^give) (the|its) (\pL+ )?(height|length|width|depth|weight|area|population|price|cost|size|speed|distance|elevation|temperature|number|total)
    count: how many | count | number of
    article: a | an | the | my | your | our | some
    own: my | our
    thing: it | they | theyre | them | that one | this one
    several: they | theyre | them
    abbreviation: vs? | mr | mrs | ms | dr | st | mt | jr | sr | no | inc | ltd | co | e\.g | i\.e | approx | prof | gen | bros
  de:
    ask: >-
      was | wer | wen | wem | wessen | wann | wo(her|hin|für|zu|mit|durch|von|raus|rin|ran)? | wie(so|viele?)? | warum | weshalb |
      welche[mnrs]?
    which: welche[mnrs]? | was
    quantity: wie ?viele?n? | wie (hoch|lange?|groß|alt|tief|breit|schwer|weit|schnell|oft|teuer|warm|heiß|kalt) | was (kostet|wiegt)
    article: der | die | das | den | dem | des | ein(e[mnrs]?)? | mein(e[mnr]?)?
    own: mein(e[mnrs]?)? | unser(e[mnrs]?)?
    thing: es | er | sie | ihn | ihm
    several: sie
    abbreviation: z | b | z\.b | bzw | ca | dr | prof | st | nr | usw | vs | d\.h | u\.a | \d\d?
  es:
    ask: >-
      qué | quién(es)? | cuál(es)? | cuándo | (a)?dónde | cómo | cuánt[oa]s? | por qué |
      ^(que|quien|cual(es)?|cuando|donde|como|cuant[oa]s?|por ?que)
    which: cu[aá]l(es)? | qué | ^que
    quantity: >-
      cu[aá]nt[oa]s? | qué tan | qu[eé] (altura|edad|profundidad|longitud|tamaño|distancia|porcentaje) |
      cu[aá]l es (la|el|su) (altura|población|superficie|longitud|profundidad|precio|peso|distancia|velocidad)
    article: el | la | los | las | una? | unos | unas | mis?
    own: mis? | nuestr[oa]s?
    thing: ello | ellos | ellas
    several: ellos | ellas
    abbreviation: sr | sra | dr | dra | vs | ej | p | aprox | núm | ee | uu
  fr:
    ask: >-
      ^qui | (par|à|de|et) qui | ^que | qu['’]est-ce (que|qui) | qu['’]est-ce qu['’] | ^qu['’] | quoi | quel(le)?s? | lequel | laquelle |
      lesquel(le)?s | quand | où | comment | combien | pourquoi
    which: quel(le)?s? | lequel | laquelle | lesquel(le)?s | qu['’]est-ce qui
    quantity: >-
      combien | quel (âge|pourcentage) |
      quel(le)? (est |était )?(la |le |sa |son |l['’])?(hauteur|altitude|longueur|profondeur|taille|population|superficie|prix|poids|distance|vitesse)
    article: le | la | les | l['’] | une? | des | mon | ma | mes
    own: mon | ma | mes | notre | nos
    thing: ils? | elles?
    several: ils | elles
    abbreviation: m | mme | dr | st | ste | vs | ex | env | av | apr
  it:
    ask: >-
      chi | ^che | (in|a|di|da) che | che cosa | (che )?cos['’] | cosa | qual[ei]? | quando | dove | dov['’] | come | quant[oaie] |
      perch[eé]
    which: qual[ei]? | ^che | cosa
    quantity: >-
      quant[oaie] | qual è (la |il |l['’])(su[oa] )?(altezza|lunghezza|profondità|popolazione|superficie|prezzo|peso|distanza|velocità)
    article: il | lo | la | i | gli | le | l['’] | un[oa]? | un['’]
    own: mi[oae] | miei | nostr[oaie]
    thing: ess[oaie]
    several: ess[ie]
    abbreviation: sig | dott | prof | vs | es | ecc | ca | s
  nl:
    ask: wat | wie | wanneer | waar(om|door|voor|mee|van|in|uit)? | hoe(veel|lang)? | welke?
    which: welke? | wat
    quantity: hoeveel | hoelang | hoe (hoog|lang|groot|oud|diep|breed|zwaar|ver|snel|vaak|duur|warm|koud) | wat (kost|weegt)
    article: de | het | een | mijn
    own: mijn | onze | ons
    thing: hij | ze | zij | hem | het
    several: ze
    abbreviation: dr | mr | prof | st | bijv | bv | ca | nr | vs | o\.a
  pt:
    ask: ^(o )?que | (em|de|a|para|por) que | quê | quem | qual | quais | quando | a?onde | como | quant[oa]s? | ^porqu[eê]
    which: qual | quais | ^(o )?que
    quantity: >-
      quant[oa]s? | quão | que (altura|idade|tamanho) |
      qual (é )?([ao] )?(sua |seu )?(altura|população|área|extensão|comprimento|profundidade|preço|peso|distância|velocidade)
    article: o | a | os | as | um | uma | uns | umas | meus? | minhas?
    own: meus? | minhas? | noss[oa]s?
    thing: isso | el[ea]s?
    several: el[ea]s
    abbreviation: sr | sra | dr | dra | vs | ex | aprox | d
  und:
    ask: >-
      jak(a|i|ie|ą|á|ý|é)? | kto | gdzie | kiedy | dlaczego | ile | czy | któr(a|y|e) | czym | co (to|je|jest|oznacza) | kdo | kde | kdy |
      proč | kolik | vad | vem | vilk(en|et|a) | hur | när | varför | hva | hvad | hvem | hvor(dan|for|når)? | hvilke[nt]? | mikä | kuka |
      missä | miten | kuinka | milloin | miksi | melyik | hogyan | mikor | miért | hangi | nasıl | care este | cine | unde | când |
      apa(kah)? | siapa | berapa | bagaimana | kapan | mengapa | tko | koj[aie] | kako | koliko | gdje
