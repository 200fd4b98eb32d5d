code: fr
name: French
statements_ask: true
letters: àâçéèêëîïôùûœ
stop: >-
  a à a-t-elle a-t-il au aussi aux avec c'est ce ces cet cette chacun chacune chaque cite combien comment dans de des dis dis-moi donne donne-moi dont du elle elles en
  entre est est-ce est-elle est-il et été était étaient être explique faut fut il ils je la laquelle le lequel les leur leurs lui ma mais me mes moi mon ne
  on ont ont-ils ou où par pas peut peuvent peuvent-ils plus pour pourquoi qu'est-ce quand que quel quelle quelles quels qui quoi sa sans se ses si son sont sont-ils
  sur ta te ton très tu un une vous votre y
borrowed: à au aux ce comment de des du elle en est et il la le les ma mon ne par pas plus pour que sa sans se si son sur ta te ton tu un y c'est cite
typical: \pL+(eaux|ements?|ités?|aient) | \pL+-(t-)?(il|elle|on|tu|vous|je|moi)s?
elided: ^(l|d|j|m|n|s|t|c|qu)['’]
numbers: [un, deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze]
ask: ^qui | (par|à|de|et) qui | ^que | qu['’]est-ce (que|qui) | qu['’]est-ce qu['’] | ^qu['’] | quoi | quel(le)?s? | lequel | laquelle | lesquel(le)?s | quand | où | comment | combien | pourquoi
command: >-
  (donne|cite|nomme|indique|montre|trouve|explique|recommande|conseille|propose|parle)z?(-moi)? | (dis|dites|décris|décrivez)(-moi)? | comparez? |
  énumère | résume | je cherche | il me faut
auxiliary: >-
  est-ce que | est-ce qu['’] | y a-t-il | est | sont | était | étaient | fut | a | ont | avait | peut | peuvent | existe | faut | doit |
  (peut|doit)-on | (puis|dois)-je | faut-il
and: et | ainsi que
or: ou
article: le | la | les | l['’] | une? | des | mon | ma | mes
preposition: à | au | aux | de | d['’] | du | en | dans | sur | sous | avec | sans | pour | par | entre | depuis | pendant | selon | chez
relative: qui | que | dont
thing: ils? | elles?
possessive: son | sa | ses | leurs?
there: là-bas
existential: il y a(vait)? | y a(vait)?(-t)?-il | faut-il | il (me )?faut
own: mon | ma | mes | notre | nos
participle: \pL+ée?s? | construite?s? | écrite?s? | morte?s?
negation: pas | non | jamais | ni | sans | aucune?
not_negation: (non|pas) seulement | sans doute
contrast: mais | bien que | tandis que | alors que | cependant
then: puis | ensuite
indefinite: une?
several: ils | elles
adjective: >-
  \pL{3,}(ables?|ibles?|iques?|euses?) | gratuite?s? | libres? | open[- ]source | hors ligne | sans gluten | multiplateformes? | rapides? |
  (petit|sûr|léger|légèr|végétarien|végétarienn)e?s?
verb: \pL{2,}(er|ir|dre) | faire | mettre | l['’]\pL+(er|ir)
pointer: ce | cet | cette | ces | cela | celui-ci | celle-ci
hedge: peut-être | probablement | possiblement | pourrai(t|ent) | parfois | semble | aurait
name_joiner: de | du | des | la | le | van | von
abbreviation: m | mme | dr | st | ste | vs | ex | env | av | apr
month: janvier | février | mars | avril | mai | juin | juillet | août | septembre | octobre | novembre | décembre
plural: \pL{2,}[sx]
cues:
  courtesy: s['’]il (te|vous) pla[iî]t | stp | svp | merci( beaucoup)? | ^(bonjour|salut)[,!]? | (peux-tu|pouvez-vous) me dire | sais-tu | (je voudrais|j['’]aimerais|je veux) savoir
  linker: et | puis | ensuite | enfin | aussi | mais | sinon,?
  tag: n['’]est-ce pas | vrai ou faux | oui ou non
  naming: comment (s['’]appel\pL+|dit-on|appelle-t-on|écrit-on)
  life: née? | morte? | décédée? | vécu | épousé | étudié | enterrée? | âge
  wish: je (veux|voudrais|souhaite|vais) | j['’]aimerais
  source: >-
    (selon|d['’]après|avec|en utilisant) (la|le) (documentation( officielle)?|doc officielle|manuel officiel)( de [\pL\pN.+#-]*[\pL\pN+#])? |
    (uniquement )?(la )?(documentation officielle|sources officielles)( uniquement)?
  source_word: selon | d['’]après | utilisant | uniquement | documentation | doc | manuel | sources | officiel(le)?s?
  when: quand | quel(le)? (année|date|jour|mois|siècle)
  quantity: combien | quel (âge|pourcentage) | quel(le)? (est |était )?(la |le |sa |son |l['’])?(hauteur|altitude|longueur|profondeur|taille|population|superficie|prix|poids|distance|vitesse)
  who: ^qui | par qui
  where: où
  which: quel(le)?s? | lequel | laquelle | lesquel(le)?s | qu['’]est-ce qui
  meaning: que (signifie|veut dire)
  explain: expliquez? | décris | décrivez | résume | parlez?-moi | pourquoi | comment | qu['’]est-ce qui (cause|provoque) | que se passe
  how_to: >-
    comment (puis-je |peut-on )?(\pL{2,}(er|ir|dre)|faire|mettre|cuire) | comment (fait-on|on fait|je fais) | (recette|étapes|instructions|commande) (de|du|des|pour)
  shell: commandes? | terminal
  detail: ingrédients | étapes? | étape par étape | quantités | préparation | instructions | comment (faire|procéder)$
  needs: (que|qu['’]est-ce qu['’]il) (me )?faut(-il)? | de quoi ai-je besoin | ingrédients | matériel | prérequis | outils
  verbatim: comment | de | du | des | pour
  aftercare: (l['’])?entretien( ensuite)?
  manual: documentation | doc
  include: y compris | notamment | en incluant
  along: avec
  step: étapes? | instructions | préparation | procédure | marche à suivre
  compare: compare[zr]? | comparaison (de|entre) | différences? entre | avantages et inconvénients de
  versus: vs\.? | versus | par rapport à | comparée? à
  with: avec
  aspects: en termes de | en matière de | sur | selon | par | pour | en
  between: entre
  both: tou(te)?s (les )?deux
  opinion: (ton|votre) (propre )?(avis|opinion) | (penses|préfères|trouves)-tu | (pensez|préférez|trouvez)-vous | tu (penses|préfères|trouves) | selon toi
  recommend: (recommande|conseille)(s|z|rais|riez)? | recommandation | devrais-je | choisirais | (lequel|laquelle) (choisir|est (le |la )?(mieux|meilleure?))
  better: mieux | meilleure?
  each: chacune?( d['’]entre (eux|elles))?
  count_lead: au moins | les | ses | leurs | sont | quel(le)?s | top
  at_least: au moins | ou plus | au minimum
  across: dans | en | chez | parmi
  period: secondes | minutes | heures | jours | semaines | mois | ans | années | mots | phrases | étapes
  examples: exemples | suffisent | ^en
  few: quelques | plusieurs
  group: cultures | traditions | pays | régions | religions | mythologies | peuples | langues | époques | civilisations
  various: différente?s | diverse?s? | distincte?s
  vague: différente?s | diverse?s? | principa(ux|les) | (important|connu|meilleur|grand)e?s | bon(ne)?s | célèbres | populaires
  earlier: en premier | d['’]abord | avant | plus (ancien(ne)?|vieux|vieille|âgée?|tôt)
  later: en dernier | après | plus (jeune|récente?|tard)
  more: plus
  less: moins | plus (petit|court|lent)e?
  time: siècles? | (lun|mar|mercre|jeu|vendre|same)di | dimanche | printemps | automne | hiver | pendant | avant | après
  large: douzaines? | cent(aine)?s? | mille | milliers? | millions? | milliards? | moitié | vingt | trente | (quar|cinqu|soix)ante
  last_year: l['’](année dernière|an dernier)
  this_year: cette année
  next_year: l['’](année prochaine|an prochain)
  website: site (web|internet|officiel)
  rival: alternatives? (à|au) | contrairement (à|au) | au lieu de | plutôt que | similaire à | remplace
  meta: (cet|cette|ce) (article|section|chapitre|page|guide|tutoriel) | cliquez | abonnez-vous | lire la suite | voir aussi | article détaillé | en savoir plus
labels:
  not_found: Introuvable
  opinion: Avis
  recommendation: Recommandation
  "yes": Oui
  "no": Non
  and: et
  in: dans
  shortfall: les sources en donnent %d sur %d
  rests_on: Cela repose sur
  how_to: Comment %s
  what_is: Quels sont %s
  of: "%s de %s"
  general: En général
  differences: Ce qui le distingue
  define: Qu'est-ce que %s
  differs: En quoi %s diffère de %s
  it: cela
  needs: prérequis
  aftercare: Comment entretenir ensuite %s
