code: nl
name: Dutch
letters: ëïé
stop: >-
  aan al allebei als alsjeblieft beide ben bij daar dan dat de deze die dit door een elk elke en er geef geen
  haar had hadden heb hebben heeft hem het hij hoe hoeveel hun ik in is je jij jouw kan kun kunnen maar me met
  mij mijn moet na naar niet noem nog of om ook op over te tot tussen u uit van veel voor waar waarom wanneer
  waren was wat we welk welke werd werden wie wil worden wordt ze zich zij zijn zonder zou
borrowed: al ben dan dat de die door en er hem het hun je kan met na om op te tot van wat wil
typical: >-
  \pL*ij[^aeiou\PL]\pL* | \pL+(heid|tje|ende|seren|schap|stad) | \pL*(aa|uu)[^\PL]+[tkl] |
  (ver|be|ont)\pL{3,}(kt|ent|aat)
numbers: [één, twee, drie, vier, vijf, zes, zeven, acht, negen, tien, elf, twaalf]
and: en
negation: niet | geen | nooit | noch | zonder
every: elke? | iedere? | alle | per
versus: vs | versus | en | of | dan | met | tegen
openers:
  ask: wat | wie | wanneer | waar(om|door|voor|mee|van|in|uit)? | hoe(veel|lang)? | welke?
  command: >-
    (noem|geef|toon|zoek|vind|vertel|zeg|beschrijf)( me| mij)? | leg( me| mij)? uit | leg | vergelijk | raad |
    ik zoek
  auxiliary: >-
    is | zijn | was | waren | heeft | hebben | had(den)? | kan | kun(nen)? | wordt | worden | werd(en)? | mag |
    mogen | moet(en)? | bestaa[nt] | klopt | ligt | liggen
  preposition: >-
    in | op | aan | bij | van | voor | met | zonder | naar | uit | over | onder | tussen | door | om | tot | sinds |
    tijdens | na | dan
  how_to: hoe \pL+ (ik|je) | hoe (ik|je) | (recept|stappen|instructies|commando) (voor|om)
labels:
  not_found: Niet gevonden
  opinion: Mening
  recommendation: Aanbeveling
  'yes': Ja
  'no': Nee
  shortfall: de bronnen geven er %d van de %d
  closest: Dichtstbijzijnde passages
  read_as: Gelezen als
  disagree: De bronnen verschillen
  more_sites: Meer sites geven %s
  newer: De nieuwere pagina geeft %s
  even: Geen van beide heeft meer sites achter zich of is aantoonbaar nieuwer
  as_of: pagina van %s
  part: De bron noemt ze misschien niet allemaal
  unseen: verdere regels, omdat %s niet te lezen was
  skipped: een bruikbare waarde in %d rijen, die zijn weggelaten
  left: '%d documenten, die nog gelezen moeten worden'
  file: Bestand
  missing: niet gevonden
  unreadable: onleesbaar
  years: jaar
  today: vandaag
  about: ongeveer
