code: de
name: German
letters: äöüß
stop: >-
  aber alle als also am an auch auf aus bei beide beim bin bis bitte da damit dann das dass dein deine deiner
  dem den denn der des die diese dieser dieses dir doch dort du durch eigentlich ein eine einem einen einer
  eines er erkläre es für gab gegen gib gibt habe haben hat hatte ich ihm ihn ihnen ihr ihre ihren ihrer im in
  ins ist jede jeder jedes jeweils kann kannst kein keine können man mein meine meinen mich mir mit muss nach
  nenne nicht noch nur ob oder ohne sag sage sehr sein seine seinen seiner seit sich sie sind so soll sollte
  sowie über um und uns unter viel viele vom von vor wann war waren warum was welche welchem welchen welcher
  welches wem wen wenn wer werden weshalb wie wieso wir wird wo wodurch wofür woher womit wozu wurde wurden zu
  zum zur zwischen
borrowed: das dem den der des die du er es hat man mit von war wen bin da um
typical: >-
  ge(sch|stor|bor)\pL+ | passierte | \pL*(ä|ß)\pL* | \pL+(ungen|keit|heit|lich|isch|ucht|iert|ieren)(e[nrs]?)? |
  (be|ver|ent|er)\pL{3,}(tet|det|cht|eht)
numbers: [eins, zwei, drei, vier, fünf, sechs, sieben, acht, neun, zehn, elf, zwölf]
capital_nouns: true
and: und
negation: nicht | kein(e[mnrs]?)? | nie(mals)? | weder | ohne
every: jede[mnrs]? | alle[nr]? | pro | je
versus: vs | versus | und | oder | als | mit | von | gegen | zu
openers:
  ask: >-
    was | wer | wen | wem | wessen | wann | wo(her|hin|für|zu|mit|durch|von|raus|rin|ran)? | wie(so|viele?)? |
    warum | weshalb | welche[mnrs]?
  command: >-
    (nenne?|gib|zeige?|sage?|erkläre?|beschreibe?|finde|suche|liste|empfiehl|erzähle?)( mir| uns)? | vergleiche? |
    (nennen|geben|zeigen|sagen|erklären|beschreiben|vergleichen|empfehlen) sie( mir)? | ich (brauche|suche)
  auxiliary: >-
    ist | sind | war(en)? | hat(te|ten)? | haben | kann | können | konnten? | wird | werden | wurden? | gibt | gab |
    darf | dürfen | muss | müssen | soll(te|ten|en)? | stimmt | lieg(t|en)
  preposition: >-
    in | im | ins | an | am | auf | aus | bei | beim | für | mit | ohne | nach | von | vom | vor | zu[mr]? | über |
    unter | zwischen | seit | durch | als | um
  how_to: >-
    wie \pL+e ich | wie (kann|soll|muss|wechsel|änder) (ich|man) | wie \pL+t man | wie man |
    (anleitung|rezept|befehl) (für|zum?|zur)
labels:
  not_found: Nicht gefunden
  opinion: Meinung
  recommendation: Empfehlung
  'yes': Ja
  'no': Nein
  shortfall: die Quellen nennen %d von %d
  closest: Nächstliegende Stellen
  read_as: Verstanden als
  disagree: Die Quellen widersprechen sich
  more_sites: Mehr Websites nennen %s
  newer: Die neuere Seite nennt %s
  even: Keine Angabe hat mehr Websites hinter sich oder ist erkennbar neuer
  as_of: Seite vom %s
  part: Die Quelle nennt womöglich nicht alle
  unseen: weitere Einträge, da %s nicht lesbar war
  skipped: ein brauchbarer Wert in %d Zeilen, die fehlen
  left: '%d Dokumente, die noch zu lesen sind'
  file: Datei
  missing: nicht gefunden
  unreadable: nicht lesbar
  years: Jahre
  today: heute
  about: etwa
