code: pt
name: Portuguese
drops_subject: true
statements_ask: true
letters: áàâãçéêíóôõú
stop: >-
  a à ambas ambos ao aos as às cada cite com como da das de dê dele dela deles desde devo diga do dos e é ela elas ele eles em entre era eram essa esse esta está estão este eu
  explique fica foi foram há isso isto lhe mais mas me meu minha muito na nas não nem no nos num numa o onde os ou para pela pelo pode podem por porque posso
  quais qual quando quanta quantas quanto quantos que quê quem são se sem ser seu seus sobre sua suas também tem têm um uma você
borrowed: cite com como da das de dos e em era eu mas na nas o os para por que se são um uma este
typical: \pL+(ão|ou) | funcionam? | significa | chamam? | \pL+(ção|ções|ões|idade|nh[oa]s?|lh[oa]s?)
numbers: [um, dois/duas, três, quatro, cinco, seis, sete, oito, nove, dez, onze, doze]
ask: ^(o )?que | (em|de|a|para|por) que | quê | quem | qual | quais | quando | a?onde | como | quant[oa]s? | ^porqu[eê]
command: >-
  (me )?(dê|dá|diga|diz|cite|liste|indique|mostre|encontre|explique|explica|descreva|resuma|recomende|sugira|fale)(-me)? | compare | compara | inclua |
  preciso de | procuro
auxiliary: é | são | era | eram | foi | foram | está | estão | há | havia | tem | têm | tinha | podem? | posso | existem? | devem? | ficam?
and: e | bem como
or: ou
article: o | a | os | as | um | uma | uns | umas | meus? | minhas?
preposition: de | d[oa]s? | em | n[oa]s? | numa? | aos? | às? | com | sem | para | por | pel[oa]s? | sobre | entre | desde | até | durante | segundo
relative: que | cuj[oa]s?
thing: isso | el[ea]s?
possessive: ([oa]s? )?(seus?|suas?)
there: lá | ali
existential: há | havia
own: meus? | minhas? | noss[oa]s?
participle: \pL+(ad|id|íd)[oa]s? | \pL+ou
negation: não | nunca | jamais | nem | sem | nenhuma?
not_negation: não (só|apenas) | sem dúvida
contrast: mas | porém | embora | enquanto | contudo | no entanto
then: depois | então
indefinite: uma?
several: el[ea]s
adjective: >-
  \pL{3,}(ável|áveis|ível|íveis|os[oa]s?|ic[oa]s?) | grátis | gratuit[oa]s? | livres? | leves? | código aberto | sem glúten | multiplataforma | offline |
  (barat|segur|rápid|pequen|vegan|vegetarian|nativ)[oa]s?
verb: \pL{2,}(ar|er|ir) | \pL+[áêi]-l[oa]s?
pointer: est[ae]s? | ess[ae]s? | isso | isto | tal | tais
hedge: talvez | possivelmente | provavelmente | supostamente | poderiam? | às vezes
name_joiner: de | da | do | das | dos | van | von
abbreviation: sr | sra | dr | dra | vs | ex | aprox | d
month: janeiro | fevereiro | março | abril | maio | junho | julho | agosto | setembro | outubro | novembro | dezembro
plural: \pL+[aeoi]s
cues:
  courtesy: por favor | obrigad[oa][.!]?$ | ^(olá|oi)[,!]? | (você )?(pode|poderia|podes) (me dizer|dizer-me) | (quero|queria|gostaria de) saber
  linker: e | depois, | então | além disso,? | também | por fim | mas | se não,
  tag: certo | não é | verdadeiro ou falso | sim ou não
  naming: como se (chama|chamam|chamava|diz|escreve)
  life: nasceu | morreu | faleceu | viveu | casou | estudou | enterrad[oa] | idade
  wish: (eu )?(quero|queria|gostaria de|vou)
  source: >-
    (segundo|usando|com|use|de acordo com) (apenas )?[ao] (documentação( oficial)?|manual oficial)( d[eoa] [\pL\pN.+#-]*[\pL\pN+#])? |
    (apenas |só )?(a )?(documentação oficial|fontes oficiais)
  source_word: apenas | só | segundo | usando | use | acordo | documentação | manual | fontes | oficia(l|is)
  when: quando | (que|qual) (ano|data|dia|mês|século)
  quantity: quant[oa]s? | quão | que (altura|idade|tamanho) | qual (é )?([ao] )?(sua |seu )?(altura|população|área|extensão|comprimento|profundidade|preço|peso|distância|velocidade)
  who: quem
  where: a?onde
  which: qual | quais | ^(o )?que
  meaning: que (significa|quer dizer)
  explain: (me )?(explique|explica|fale) | descreva | resuma | por ?qu[eê] | como | o que (causa|provoca|acontece|aconteceu)
  how_to: >-
    como (posso |se pode |devo |faço para )?\pL{2,}(ar|er|ir) | como (eu )?(faço|preparo|instalo|crio|configuro) |
    como se (faz|fazem|(prepara|cozinha|instala|configura|usa|planta)m?) | (receita|passos|instruções|comando) (de|para)
  shell: comandos? | terminal
  detail: ingredientes | passos | passo a passo | quantidades | modo de preparo | preparo | preparação | instruções | como (faço|fazer)$
  needs: (o |d[eo] )que (eu )?(preciso|é preciso|é necessário) | ingredientes | materiais | requisitos | ferramentas
  verbatim: como | de | para
  aftercare: (os |a )?(cuidados|manutenção)( depois)?
  manual: documentação
  include: incluindo | inclua
  along: (junto )?com | incluindo
  step: passos? | instruções | modo de (preparo|fazer) | preparação | procedimento
  compare: compar(e|a|ar) | comparação (de|entre) | diferenças? entre | vantagens e desvantagens de
  versus: vs\.? | versus | comparad[oa] (com|a)
  with: com
  aspects: em termos de | em relação a | quanto (a|à|ao) | por | em | para
  between: entre
  both: amb[oa]s | os dois | as duas
  opinion: (sua|tua) (própria )?opinião | (você )?(acha|prefere) | achas | preferes
  recommend: recomend(e|a|as|aria) | recomendação | devo (usar|escolher|aprender|comprar) | escolheria | qual é ([oa] )?melhor
  better: melhor
  each: cada uma?( del[ea]s)?
  count_lead: pelo menos | no mínimo | os | as | seus | suas | são | quais | top
  at_least: pelo menos | no mínimo | ou mais
  across: em | entre
  period: segundos | minutos | horas | dias | semanas | meses | anos | palavras | frases | passos
  examples: exemplos | bastam
  couple: um par de
  few: alguns | algumas | vári[oa]s
  group: culturas | tradições | países | regiões | religiões | mitologias | povos | línguas | épocas | civilizações
  various: diferentes | distint[oa]s | divers[oa]s
  vague: diferentes | (distint|divers|famos|conhecid)[oa]s | bons | boas | principais | importantes | melhores | populares
  earlier: primeiro | antes | mais (antig|velh)[oa]
  later: depois | mais (jovem|recente|nov[oa])
  more: mais | maior
  less: menos | menor | mais (pequen|curt|baix|barat|lent)[oa]
  time: séculos? | \pL+-feira | sábado | domingo | primavera | verão | outono | inverno | durante | antes | depois
  large: dúzias? | cem | centenas? | mil | milhares | milhão | milhões | bilh(ão|ões) | metade | vinte | trinta | (quar|cinqu|sess|set|oit|nov)enta
  last_year: (no |o )?ano passado
  this_year: n?este ano
  next_year: (no |o )?(próximo ano|ano que vem)
  website: (site|sítio|página) oficial | website
  rival: alternativas? (a|ao|à|para) | ao contrário d[eoa] | em vez d[eoa] | semelhante (a|ao) | substitui
  meta: n?est[ae] (artigo|seção|secção|capítulo|página|guia|tutorial) | clique | inscreva-se | leia mais | ver também | artigo principal | mais informações
labels:
  not_found: Não encontrado
  opinion: Opinião
  recommendation: Recomendação
  "yes": Sim
  "no": Não
  and: e
  in: em
  shortfall: as fontes dão %d de %d
  rests_on: Isto baseia-se em
  how_to: Como %s
  what_is: Quais são %s
  of: "%s de %s"
  general: Em geral
  differences: O que o distingue
  define: O que é %s
  differs: Em que %s difere de %s
  it: isso
  needs: requisitos
  aftercare: Como cuidar depois de %s
