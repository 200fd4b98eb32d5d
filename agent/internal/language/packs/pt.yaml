code: pt
name: Portuguese
letters: áàâãçéêíóôõú
stop: >-
  a à ambas ambos ao aos as às cada cite com como da das de dê dele dela deles desde devo diga do dos e é ela
  elas ele eles em entre era eram essa esse esta está estão este eu explique fica foi foram há isso isto lhe
  mais mas me meu minha muito na nas não nem no nos num numa o onde os ou para pela pelo pode podem por porque
  posso quais qual quando quanta quantas quanto quantos que quê quem são se sem ser seu seus sobre sua suas
  também tem têm um uma você
borrowed: cite com como da das de dos e em era eu mas na nas o os para por que se são um uma este
typical: \pL+(ão|ou) | funcionam? | significa | chamam? | \pL+(ção|ções|ões|idade|nh[oa]s?|lh[oa]s?)
numbers: [um, dois/duas, três, quatro, cinco, seis, sete, oito, nove, dez, onze, doze]
and: e
negation: não | nunca | jamais | nem | sem | nenhuma?
every: cada | tod[oa]s
versus: vs | versus | e | ou | que | com | contra
openers:
  ask: >-
    ^(o )?que | (em|de|a|para|por) que | quê | quem | qual | quais | quando | a?onde | como | quant[oa]s? |
    ^porqu[eê]
  command: >-
    
    (me )?(dê|dá|diga|diz|cite|liste|indique|mostre|encontre|explique|explica|descreva|resuma|recomende|sugira|fale)(-me)? |
    compare | compara | inclua | preciso de | procuro
  auxiliary: >-
    é | são | era | eram | foi | foram | está | estão | há | havia | tem | têm | tinha | podem? | posso | existem? |
    devem? | ficam?
  preposition: >-
    de | d[oa]s? | em | n[oa]s? | numa? | aos? | às? | com | sem | para | por | pel[oa]s? | sobre | entre | desde |
    até | durante | segundo
  how_to: >-
    como (posso |se pode |devo |faço para )?\pL{2,}(ar|er|ir) | como (eu )?(faço|preparo|instalo|crio|configuro) |
    como se (faz|fazem|(prepara|cozinha|instala|configura|usa|planta)m?) |
    (receita|passos|instruções|comando) (de|para)
labels:
  not_found: Não encontrado
  opinion: Opinião
  recommendation: Recomendação
  'yes': Sim
  'no': Não
  shortfall: as fontes dão %d de %d
  closest: Passagens mais próximas
  read_as: Entendido como
  disagree: As fontes divergem
  more_sites: Mais sites indicam %s
  newer: A página mais recente indica %s
  even: Nenhum valor tem mais sites a seu favor nem se sabe ser mais recente
  as_of: página de %s
  part: A fonte pode não os indicar todos
  unseen: mais registos, porque não foi possível ler %s
  skipped: um valor utilizável em %d linhas, que ficam de fora
  left: '%d documentos, ainda por ler'
  file: Ficheiro
  missing: não encontrado
  unreadable: ilegível
  years: anos
  today: hoje
  about: cerca de
