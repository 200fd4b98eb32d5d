code: de
name: German
capital_nouns: true
letters: äöüß
stop: >-
  aber alle als also am an auch auf aus bei beide beim bin bis bitte da damit dann das dass dein deine deiner dem den denn der des
  die diese dieser dieses dir doch dort du durch eigentlich ein eine einem einen einer eines er erkläre es für gab gegen gib gibt
  habe haben hat hatte ich ihm ihn ihnen ihr ihre ihren ihrer im in ins ist jede jeder jedes jeweils kann kannst kein keine können man mein meine
  meinen mich mir mit muss nach nenne nicht noch nur ob oder ohne sag sage sehr sein seine seinen seiner seit sich sie sind so soll sollte sowie
  über um und uns unter viel viele vom von vor wann war waren warum was welche welchem welchen welcher welches wem wen wenn wer werden
  weshalb wie wieso wir wird wo wodurch wofür woher womit wozu wurde wurden zu zum zur zwischen
borrowed: das dem den der des die du er es hat man mit von war wen bin da um
typical: ge(sch|stor|bor)\pL+ | passierte | \pL*(ä|ß)\pL* | \pL+(ungen|keit|heit|lich|isch|ucht|iert|ieren)(e[nrs]?)? | (be|ver|ent|er)\pL{3,}(tet|det|cht|eht)
numbers: [eins, zwei, drei, vier, fünf, sechs, sieben, acht, neun, zehn, elf, zwölf]
ask: was | wer | wen | wem | wessen | wann | wo(her|hin|für|zu|mit|durch|von|raus|rin|ran)? | wie(so|viele?)? | warum | weshalb | welche[mnrs]?
command: >-
  (nenne?|gib|zeige?|sage?|erkläre?|beschreibe?|finde|suche|liste|empfiehl|erzähle?)( mir| uns)? | vergleiche? |
  (nennen|geben|zeigen|sagen|erklären|beschreiben|vergleichen|empfehlen) sie( mir)? | ich (brauche|suche)
auxiliary: >-
  ist | sind | war(en)? | hat(te|ten)? | haben | kann | können | konnten? | wird | werden | wurden? | gibt | gab | darf | dürfen | muss | müssen |
  soll(te|ten|en)? | stimmt | lieg(t|en)
and: und | sowie
or: oder
article: der | die | das | den | dem | des | ein(e[mnrs]?)? | mein(e[mnr]?)?
preposition: in | im | ins | an | am | auf | aus | bei | beim | für | mit | ohne | nach | von | vom | vor | zu[mr]? | über | unter | zwischen | seit | durch | als | um
relative: ^die | [\pL\pN]+, (die|welche)
thing: es | er | sie | ihn | ihm
possessive: sein(e[mnrs]?)? | ihr(e[mnrs]?)?
there: dort
existential: (gibt|gab|stimmt|dauert) es | es (gibt|gab)
own: mein(e[mnrs]?)? | unser(e[mnrs]?)?
participle: ge\pL+(t|en) | \pL+iert
negation: nicht | kein(e[mnrs]?)? | nie(mals)? | weder | ohne
not_negation: nicht nur
contrast: aber | sondern | obwohl | während | jedoch
then: dann | danach | anschließend
indefinite: ein(en?)?
several: sie
adjective: >-
  (?-i:\p{Ll})\pL{2,}(ig|lich|isch|bar|los|frei)(e[nrs]?)? | open[- ]source | (frei|quelloffen|vegan|sicher|schnell|klein|leicht|giftig)(e[nrs]?)? | gratis | offline
verb: (?-i:\p{Ll})\pL+iere | erstelle | lösche | starte | stoppe | öffne | speichere | ändere | wechsle | prüfe
pointer: diese[mnrs]? | dies | solche[mnrs]? | dabei | dadurch
hedge: vielleicht | möglicherweise | vermutlich | wahrscheinlich | angeblich | könnten? | manchmal
name_joiner: von | van | de | da
abbreviation: z | b | z\.b | bzw | ca | dr | prof | st | nr | usw | vs | d\.h | u\.a | \d\d?
month: januar | februar | märz | april | mai | juni | juli | august | september | oktober | november | dezember
plural: (?-i:\p{Lu})[\pL-]+(e|en|er|n|s)
cues:
  courtesy: bitte | danke | vielen dank | ^(hallo|hi|hey)[,!] | ^kurze frage | (kannst du|können sie) mir sagen,? | weißt du,? | ich (möchte|will|würde gerne?) wissen,?
  linker: und | dann | danach | außerdem | zuletzt | schließlich | aber | (wenn|falls) (ja|nicht),?
  tag: richtig | stimmt das | nicht wahr | ja oder nein
  naming: wie (nennt|sagt|schreibt) man | wie heiß(t|en)
  life: geboren | gestorben | starb | lebte | heiratete | studierte | begraben | alt wurde
  wish: ich (möchte|will|würde gerne?)
  source: >-
    (nur )?(laut|gemäß|anhand|mithilfe|nach|aus|mit) (der |des |dem )?(offiziellen )?([\pL\pN.+#]+[- ])?(dokumentation|doku|handbuchs?) |
    (nur )?((die|der|das) )?offiziellen? ([\pL\pN.+#]+[- ])?(dokumentation|doku|quellen)
  source_word: laut | gemäß | anhand | mithilfe | offiziellen? | dokumentation | doku | handbuchs? | quellen
  when: wann | welche[mns]? (jahr|tag|datum|monat|jahrhundert)
  quantity: wie ?viele?n? | wie (hoch|lange?|groß|alt|tief|breit|schwer|weit|schnell|oft|teuer|warm|heiß|kalt) | was (kostet|wiegt)
  who: wer | wen | wem
  where: wo(her|hin)?
  which: welche[mnrs]? | was
  meaning: was bedeutet | wofür steht
  explain: >-
    erkläre? | erklären sie | beschreibe? | erzähle? | warum | wieso | weshalb | wodurch | was (verursacht|passiert|geschah) |
    wie( \pL+){0,4} (funktionier|entsteh|wirk|arbeit|beeinfluss)(e?t|en) | wie (wird|werden|kommt|kam|entstand)
  how_to: wie \pL+e ich | wie (kann|soll|muss|wechsel|änder) (ich|man) | wie \pL+t man | wie man | (anleitung|rezept|befehl) (für|zum?|zur)
  shell: befehle?n? | kommandozeile | terminal
  detail: zutaten | schritte?n? | schritt für schritt | mengen?(angaben)? | zubereitung | anleitung | genauen? | wie geht das | wie gehe ich vor
  needs: was (brauche|benötige) ich | was (braucht|benötigt) man | was ich brauche | zutaten | material(ien)? | voraussetzungen | werkzeuge?
  verbatim: wie | für | zum? | zur
  aftercare: (die )?pflege( danach)?
  manual: dokumentation | doku
  include: einschließlich | inklusive
  along: mit | samt
  step: schritte? | anleitung | zubereitung | vorgehen(sweise)? | so geht['’]?s
  compare: vergleiche? | vergleichen sie | vergleich (von|zwischen) | unterschiede? zwischen | (wie|worin) unterscheide[nt] sich | vor- und nachteile von
  versus: vs\.? | versus | im vergleich (zu[mr]?|mit)
  with: mit | von
  differ: unterscheide[nt]
  aspects: nach | hinsichtlich | bezüglich | in bezug auf | anhand( von)? | bei | für | in
  between: zwischen
  both: beide
  opinion: (deine|ihre)r? (eigene |persönliche )?(meinung|ansicht) | (findest|denkst|meinst|hältst|magst) du | du( \pL+){0,3} findest | gefällt dir
  recommend: empfiehl(st)? | empfehlen | empfehlung | soll(te)? ich | (was|welche[rs]?) (ist|wäre|eignet sich|passt) (besser|am besten) | würdest du
  better: besser | am besten
  each: jede[mnrs]?( davon)? | sie jeweils | jeweils
  count_lead: mindestens | die | sind | was | welche | mir | ihre | seine | etwa | top
  at_least: mindestens | oder mehr
  across: in | bei
  period: sekunden | minuten | stunden | tagen? | wochen | monaten? | jahren? | sätzen | worten | schritten
  examples: beispiele | davon | reichen | genügen
  few: ein paar | einige | mehrere
  group: kulturen | traditionen | ländern? | regionen | religionen | mythologien | völkern? | sprachen | epochen
  various: verschiedenen? | unterschiedlichen?
  vague: (verschieden|unterschiedlich|wichtig|wichtigst|bekannt|berühmt|gut|best|beliebt|nützlich)e[nrs]?
  earlier: zuerst | früher | älter | eher
  later: später | jünger | neuer | zuletzt
  more: mehr | größer | länger | höher | tiefer | schwerer | breiter | schneller
  less: weniger | kleiner | kürzer | niedriger | leichter | billiger | langsamer
  time: jahrhunderts? | (mon|diens|donners|frei|sams|sonn)tag | mittwoch | frühling | sommer | herbst | winter | während | nachdem
  large: dutzende? | \pL*hunderte? | \pL*tausende? | million(en)? | milliarden? | hälfte | (zwan|vier|fünf|sech|sieb|acht|neun)zig | dreißig
  last_year: (letzte|vergangene|vorige)[sn] jahr(es)?
  this_year: diese[sm] jahr(es)?
  next_year: (nächste|kommende)[sn] jahr(es)?
  website: (offizielle )?(website|webseite)
  rival: alternativen? (zu[mr]?|für) | ersatz für | im (gegensatz|vergleich) zu[mr]? | anders als | (an)?statt | ersetzt
  meta: diese[mrs]? (artikel|abschnitt|kapitel|seite|beitrag) | klicken? | abonnieren | weiterlesen | siehe auch | hauptartikel | weitere informationen
labels:
  not_found: Nicht gefunden
  opinion: Meinung
  recommendation: Empfehlung
  "yes": Ja
  "no": Nein
  and: und
  in: in
  shortfall: die Quellen nennen %d von %d
  rests_on: Das stützt sich auf
  how_to: "Anleitung: %s"
  what_is: Was sind %s
  of: "%s von %s"
  general: Allgemein
  differences: Besonderheiten
  define: Was ist %s
  differs: Wie unterscheidet sich %s von %s
  it: es
  needs: Voraussetzungen
  aftercare: Wie pflegt man danach %s
