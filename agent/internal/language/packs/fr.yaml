code: fr
name: French
letters: àâçéèêëîïôùûœ
stop: >-
  a à a-t-elle a-t-il au aussi aux avec c'est ce ces cet cette chacun chacune chaque cite combien comment dans
  de des dis dis-moi donne donne-moi dont du elle elles en entre est est-ce est-elle est-il et été était étaient
  être explique faut fut il ils je la laquelle le lequel les leur leurs lui ma mais me mes moi mon ne on ont
  ont-ils ou où par pas peut peuvent peuvent-ils plus pour pourquoi qu'est-ce quand que quel quelle quelles
  quels qui quoi sa sans se ses si son sont sont-ils sur ta te ton très tu un une vous votre y
borrowed: >-
  à au aux ce comment de des du elle en est et il la le les ma mon ne par pas plus pour que sa sans se si son
  sur ta te ton tu un y c'est cite
typical: \pL+(eaux|ements?|ités?|aient) | \pL+-(t-)?(il|elle|on|tu|vous|je|moi)s?
numbers: [un, deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze]
elided: ^(l|d|j|m|n|s|t|c|qu)['’]
and: et
negation: pas | non | jamais | ni | sans | aucune?
every: chaque | chacune? | tous | toutes
versus: vs | versus | et | ou | que | à | avec | contre
openers:
  ask: >-
    ^qui | (par|à|de|et) qui | ^que | qu['’]est-ce (que|qui) | qu['’]est-ce qu['’] | ^qu['’] | quoi | quel(le)?s? |
    lequel | laquelle | lesquel(le)?s | quand | où | comment | combien | pourquoi
  command: >-
    (donne|cite|nomme|indique|montre|trouve|explique|recommande|conseille|propose|parle)z?(-moi)? |
    (dis|dites|décris|décrivez)(-moi)? | comparez? | énumère | résume | je cherche | il me faut
  auxiliary: >-
    est-ce que | est-ce qu['’] | y a-t-il | est | sont | était | étaient | fut | a | ont | avait | peut | peuvent |
    existe | faut | doit | (peut|doit)-on | (puis|dois)-je | faut-il
  preposition: >-
    à | au | aux | de | d['’] | du | en | dans | sur | sous | avec | sans | pour | par | entre | depuis | pendant |
    selon | chez
  how_to: >-
    comment (puis-je |peut-on )?(\pL{2,}(er|ir|dre)|faire|mettre|cuire) | comment (fait-on|on fait|je fais) |
    (recette|étapes|instructions|commande) (de|du|des|pour)
labels:
  not_found: Introuvable
  opinion: Avis
  recommendation: Recommandation
  'yes': Oui
  'no': Non
  shortfall: les sources en donnent %d sur %d
  closest: Passages les plus proches
  read_as: Compris comme
  disagree: Les sources divergent
  more_sites: Davantage de sites donnent %s
  newer: La page la plus récente donne %s
  even: Aucune valeur n'a plus de sites pour elle ni n'est connue comme plus récente
  as_of: page du %s
  part: La source ne les cite peut-être pas tous
  unseen: d'autres lignes, car %s n'a pas pu être lu
  skipped: une valeur utilisable dans %d lignes, laissées de côté
  left: '%d documents, qui restent à lire'
  file: Fichier
  missing: non trouvé
  unreadable: illisible
  years: ans
  today: aujourd'hui
  about: environ
