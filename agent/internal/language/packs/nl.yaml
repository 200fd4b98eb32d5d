code: nl
name: Dutch
letters: ëïé
stop: >-
  aan al allebei als alsjeblieft beide ben bij daar dan dat de deze die dit door een elk elke en er geef geen haar had hadden heb hebben heeft hem het hij hoe hoeveel hun
  ik in is je jij jouw kan kun kunnen maar me met mij mijn moet na naar niet noem nog of om ook op over te tot tussen u uit van veel voor waar waarom
  wanneer waren was wat we welk welke werd werden wie wil worden wordt ze zich zij zijn zonder zou
borrowed: al ben dan dat de die door en er hem het hun je kan met na om op te tot van wat wil
typical: \pL*ij[^aeiou\PL]\pL* | \pL+(heid|tje|ende|seren|schap|stad) | \pL*(aa|uu)[^\PL]+[tkl] | (ver|be|ont)\pL{3,}(kt|ent|aat)
numbers: [één, twee, drie, vier, vijf, zes, zeven, acht, negen, tien, elf, twaalf]
ask: wat | wie | wanneer | waar(om|door|voor|mee|van|in|uit)? | hoe(veel|lang)? | welke?
command: (noem|geef|toon|zoek|vind|vertel|zeg|beschrijf)( me| mij)? | leg( me| mij)? uit | leg | vergelijk | raad | ik zoek
auxiliary: is | zijn | was | waren | heeft | hebben | had(den)? | kan | kun(nen)? | wordt | worden | werd(en)? | mag | mogen | moet(en)? | bestaa[nt] | klopt | ligt | liggen
and: en | evenals
or: of
article: de | het | een | mijn
preposition: in | op | aan | bij | van | voor | met | zonder | naar | uit | over | onder | tussen | door | om | tot | sinds | tijdens | na | dan
relative: die | dat
thing: hij | ze | zij | hem | het
possessive: haar | hun
there: daar
existential: het \pL+ \pL+ | het (?-i:\p{Lu})\pL+ | klopt het
own: mijn | onze | ons
participle: ge\pL+(d|t|en)
negation: niet | geen | nooit | noch | zonder
not_negation: niet alleen
contrast: maar | hoewel | terwijl | echter
then: daarna | vervolgens
indefinite: een
several: ze
adjective: >-
  \pL{2,}(ige?|lijke?|ische?|baar|bare|loos|loze|vrije?) | gratis | open[- ]?source | offline | vrije? | goedko(op|pe) | snel(le)? | kleine? | lichte?
verb: \pL+eer | maak | verwijder | start | stop | open | wijzig | voeg
pointer: deze | dit | zulke | daardoor | hierdoor
hedge: misschien | mogelijk | waarschijnlijk | vermoedelijk | naar verluidt | soms
name_joiner: van | de | der | den | ter | von
abbreviation: dr | mr | prof | st | bijv | bv | ca | nr | vs | o\.a
month: januari | februari | maart | april | mei | juni | juli | augustus | september | oktober | november | december
plural: \pL{2,}(en|[^i\PL]s|['’]s)
cues:
  courtesy: alsjeblieft | alstublieft | a\.?u\.?b | bedankt | dank je( wel)? | ^(hoi|hallo)[,!]? | kun je (me|mij) vertellen | weet je | ik wil (graag )?weten
  linker: en | daarna | vervolgens | ook | tot slot | maar | zo (ja|niet|nee),?
  tag: toch | klopt dat | ja of nee | waar of niet
  naming: hoe (noem|zeg|schrijf|spel) je | hoe he(et|ten|ette)
  life: geboren | gestorven | overleden | stierf | overleed | woonde | trouwde | studeerde | begraven
  wish: ik (wil|ga)( graag)?
  source: >-
    (volgens|met|gebruik|op basis van) (alleen )?de (officiële )?([\pL\pN.+#]+[- ])?(documentatie|handleiding) | (alleen )?(de )?officiële (documentatie|bronnen)
  source_word: alleen | volgens | gebruik | basis | officiële | documentatie | handleiding | bronnen
  when: wanneer | welke? (jaar|datum|dag|maand|eeuw)
  quantity: hoeveel | hoelang | hoe (hoog|lang|groot|oud|diep|breed|zwaar|ver|snel|vaak|duur|warm|koud) | wat (kost|weegt)
  who: wie
  where: waar
  which: welke? | wat
  meaning: wat betekent
  explain: leg | beschrijf | vertel( me| mij)? over | waarom | waardoor | hoe( \pL+){0,4} (werk(t|en)|ontstaa[nt]|ontstond) | hoe (komt|wordt|worden) | wat (veroorzaakt|gebeurt|gebeurde)
  how_to: hoe \pL+ (ik|je) | hoe (ik|je) | (recept|stappen|instructies|commando) (voor|om)
  shell: commando(['’]s)? | opdrachtregel | terminal
  detail: ingrediënten | stappen | stap voor stap | hoeveelheden | bereiding(swijze)? | instructies | hoe doe (ik|je) (dat|het)
  needs: wat heb (ik|je)( \pL+)? nodig | wat ik nodig heb | ingrediënten | benodigdheden | materialen | vereisten
  verbatim: hoe | voor | om
  aftercare: (de |het )?(verzorging|onderhoud|nazorg)( daarna)?
  manual: documentatie
  include: inclusief | waaronder
  along: (samen )?met | inclusief
  step: stap(pen)? | instructies | bereiding(swijze)? | werkwijze
  compare: vergelijk | vergelijking (van|tussen) | verschil(len)? tussen | voor- en nadelen van
  versus: vs\.? | versus | vergeleken met
  with: met
  aspects: op het gebied van | wat betreft | qua | op | voor
  between: tussen
  both: beide | allebei
  opinion: (jouw|je|uw) (eigen )?mening | (vind|denk) (je|jij) | volgens jou | (je|jij)( \pL+){0,3} vindt
  recommend: raad | aanraden | aanbevel(en|ing) | beveel | (moet|zou) ik( \pL+){0,5} (kiezen|gebruiken|leren|kopen|nemen) | zou (je|jij) kiezen | (wat|welke?) is (beter|het beste?)
  better: beter | het beste?
  each: elke?( ervan)? | ieder
  count_lead: minstens | ten ?minste | de | zijn | wat | welke | hun | top
  at_least: minstens | ten ?minste | minimaal | of meer
  across: in | bij
  period: seconden | minuten | uren | dagen | weken | maanden | jaren | woorden | zinnen | stappen
  examples: voorbeelden | is genoeg
  few: een paar | enkele | een aantal
  group: culturen | tradities | landen | regio['’]s | religies | mythologieën | volken | talen | tijdperken
  various: verschillende | diverse
  vague: verschillende | diverse | belangrijk(st)?e | bekende | beroemde | goede | beste | populaire
  earlier: eerder | eerst | ouder
  later: later | jonger | nieuwer | recenter
  more: meer | groter | langer | hoger | dieper | zwaarder | breder | sneller
  less: minder | kleiner | korter | lager | lichter | goedkoper | langzamer
  time: eeuw(en)? | (maan|dins|woens|donder|vrij|zater|zon)dag | lente | zomer | herfst | winter | tijdens | nadat | geleden
  large: dozijn | \pL*honderd(en)? | \pL*duizend(en)? | miljoen(en)? | miljard(en)? | helft | (twin|der|veer|vijf|zes|zeven|tach|negen)tig
  last_year: (vorig|afgelopen) jaar
  this_year: dit jaar
  next_year: volgend jaar
  website: (officiële )?website
  rival: alternatie(f|ven) voor | vervanger van | in tegenstelling tot | in plaats van | vergelijkbaar met | vervangt
  meta: (dit|deze) (artikel|hoofdstuk|pagina|handleiding|sectie) | klik | abonneer | lees (meer|verder) | zie ook | hoofdartikel | meer informatie
labels:
  not_found: Niet gevonden
  opinion: Mening
  recommendation: Aanbeveling
  "yes": Ja
  "no": Nee
  and: en
  in: in
  shortfall: de bronnen geven er %d van de %d
  rests_on: Dit berust op
  how_to: "Stappen: %s"
  what_is: Wat zijn %s
  of: "%s van %s"
  general: In het algemeen
  differences: Wat het onderscheidt
  define: Wat is %s
  differs: Hoe verschilt %s van %s
  it: het
  needs: benodigdheden
  aftercare: Hoe verzorg je daarna %s
