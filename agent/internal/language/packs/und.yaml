# Stands for every language without a pack. Its words serve to tell the commoner ones in Latin letters from those with one.
code: und
name: the question's language
letters: ąćęłńśźżčďěňřšťůžőűğışțăåøæđơưạảấầếềệịọốộớờủứữāēīūėų
stop: >-
  jest są się czy w z oraz dla ile nie na od je jsou se nebo kolik ako sú är och att ett som av på er og hvor
  til af ikke ja ovat mikä az egy és van melyik ve bir nedir için mi mı kaç este sunt și în din cel cea yang dan
  di adalah apa dari itu là của và gì nào ang ng mga su koja koji u
borrowed: w z na od je se van di dan ja mi su u av este er
openers:
  ask: >-
    jak(a|i|ie|ą|á|ý|é)? | kto | gdzie | kiedy | dlaczego | ile | czy | któr(a|y|e) | czym |
    co (to|je|jest|oznacza) | kdo | kde | kdy | proč | kolik | vad | vem | vilk(en|et|a) | hur | när | varför |
    hva | hvad | hvem | hvor(dan|for|når)? | hvilke[nt]? | mikä | kuka | missä | miten | kuinka | milloin | miksi |
    melyik | hogyan | mikor | miért | hangi | nasıl | care este | cine | unde | când | apa(kah)? | siapa | berapa |
    bagaimana | kapan | mengapa | tko | koj[aie] | kako | koliko | gdje
  command: porównaj | wyjaśnij | podaj | wymień | jämför | förklara | sammenlign | vertaa | jelaskan
