code: en
name: English
stop: >-
  a about actually after all also am an and any are as at be because been before being between both but by can could
  describe did do does doing done during each exactly explain for from get give had has have having he her here hers him
  his how how's i i'd i'm im if in into is it it's its just let list many me might much must my name need no nor not of off on
  one ones only or other our out over own please really shall she should show so some such tell than that that's the their
  them then there these they they're theyre this those through to too u under until up upon us very want was we were what what's
  whats when when's where where's whether which while who who's whom whose why will with would you your
typical: \pL+(ght|ness|ship|ology|ly) | \pL+[^u]ings? | lyrics | cast | singer | author | history | recipe | size | age | release | year | best
numbers: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
ask: (what|who|when|where|how|why)(['’]?s)? | which | whom | whose | whether
command: >-
  (give|show|tell|find|get)( me| us)? | find out | look up | eli5 | teach me | help me understand | i (don['’]?t|do not|never) (understand|understood|get) |
  research | cover | (end|finish|conclude|close) (with|by) |
  name | list | explain | describe | say | state | mention | identify | summari[sz]e |
  compare | recommend | suggest | include | outline | walk me through | (i )?need | (i['’]?m )?looking for
auxiliary: (is|are|was|were|do|does|did|has|have|had|could|would|should)(n['’]?t)? | can | can['’]t | will | must
and: and | as well as | plus
or: or
article: a | an | the | my | your | our | some
preposition: >-
  in | on | at | for | to | of | from | with | without | by | under | over | into | across | among | about | between |
  around | near | like | using | after | before | during | since | than | per
relative: that | which | who | whose | where | when
thing: it | they | theyre | them | that one | this one
person: he | she | him | his | her
possessive: its | their | his | her
there: there
existential: (is|are|was|were) there( (an?|any|no|so|only|two|\d+)) | there(['’]s| is| are| was| were)
own: my | our
do: do | does | did
participle: \pL+ed | born | built | made | written | held | found | sold | shot | set | known | begun | won | taken | done | from | for
negation: not | no | never | neither | nor | cannot | \pL+n['’]t | non | without | lacks? | lacking | no longer | none
not_negation: not only | not just | no doubt | not to mention | no wonder
contrast: but | although | though | while | whereas | yet | however
then: then
indefinite: a | an
several: they | theyre | them
adjective: >-
  \pL+(-\pL+)+ | \pL{3,}(ed|able|ible|ous|ful|less|ive|ic|al|proof|weight) | open source | cross platform | self hosted | gluten free |
  free | cheap | offline | online | native | wild | vegan | vegetarian | ancient | modern | extinct | secure | safe | small | large |
  fast | quiet | hardy | evergreen | indoor | outdoor | public | private | female | male | living | static | mobile | paid | edible
verb: >-
  add | activate | build | change | check | clean | commit | configure | connect | copy | create | deactivate | delete | disable | enable |
  export | grant | import | install | list | make | merge | pull | push | remove | rename | restart | restore | run | save | set | show |
  start | stop | switch | undo | uninstall | update | upgrade | view
pointer: this | these | those | such | the (former|latter)
hedge: may | might | could | possibly | perhaps | probably | likely | reportedly | allegedly | sometimes | suggests? | thought to | believed to
name_joiner: of | the | de | da | del | di | du | la | le | van | von | der | al | bin | upon
abbreviation: vs? | mr | mrs | ms | dr | st | mt | jr | sr | no | inc | ltd | co | e\.g | i\.e | approx | prof | gen | bros
month: january | february | march | april | may | june | july | august | september | october | november | december
plural: \pL+[^su'’\PL]s | people | men | women | children
cues:
  courtesy: >-
    please | pls | plz | thanks( a lot)? | thank you | thx | ^(hi|hey|hello|ok|okay)( there)?[,!] | ^(hi |hey )?quick (q|question) | for me | briefly |
    (can|could|would) (you|u)( please)? (tell|show|give) me | ^(can|could) (you|u) | do you know | i wonder |
    i(['’]d| would)? (want|like|need) to know
  linker: and | then | also | plus | finally | lastly | oh | so | but | next | if (not|so),?
  framing: >-
    (i['’]?m|i am|i was|i['’]?ve been|we['’]?re) (just )?(writing|reading|doing|working|learning|curious|wondering|thinking)( (?-i:\p{Ll}+)){0,3} (on|about) |
    (i have )?(a )?questions? (on|about)
  tag: (right|correct|true or false|yes or no|isn['’]?t it)
  naming: how (do|would) (i|you|u) (say|spell|pronounce)
  wish: (i|we)(['’]d| would| am|['’]?m| are|['’]re)? (want|need|like|plan|trying|planning|going|have) to | i wanna | help me( to)?
  source: >-
    (only |just )?((using|according to|based on|from|in|per|use|with|going by|cite|stick to|check) )?(only |just )?(the )?([\pL\pN.+#-]+['’]s )?official( [\pL\pN.+#-]+){0,2} (documentation|docs|manual|website|site|pages|sources?|guide|tutorial)( only)? |
    what (do|does) the (official )?([\pL\pN.+#-]+ ){1,2}(documentation|docs|manual) say (about|on) |
    (using|according to|based on|from|per|use|going by) (only )?(the )?([\pL\pN.+#'’-]+ ){1,3}(documentation|docs|manual)( only)?
  source_word: >-
    using | according | based | going | cite | stick | check | say | use | per | official | documentation | docs | manual | website | site |
    pages | sources? | guide | tutorial
  when: ^((and|but|so|since|until) )?when | (what|which) (year|date|day|month|century|decade) | date of | (first|initial|original) (release|appearance|publication) | (release|launch|opening|birth|start) date
  quantity: >-
    how (many|much|tall|high|long|far|old|big|large|deep|wide|heavy|fast|hot|cold|often) | what percent(age)? |
    ((what|what['’]?s)( is| was| are| were)?|^(tell|give) me|^find|^give) (the|its) (\pL+ )?(height|length|width|depth|weight|area|population|price|cost|size|speed|distance|elevation|temperature|number|total)
  who: ^(and |but |tell me |find out )?who(['’]?s)? | whom | by who
  where: ^(and |but |tell me |find out )?where(['’]?s)?
  which: which | what(['’]?s)?
  meaning: (means?|stands? for|do)$
  explain: >-
    explain | eli5 | help me understand | i (don['’]?t|do not|never) (understand|understood|get) |
    describe | why | how (does|do|did|is|are|was|were|can|come) | how \pL+( \pL+){0,3} works? | summari[sz]e | outline |
    what (causes?|caused|happens|happened|makes|(was|is|has been|can be) done) | tell me about | what is known
  how_to: >-
    how to | how (do|can|should|would|does) (i|you|u|we|one) | (steps|instructions|recipe|procedure) (to|for) |
    (best |easiest )?way to | teach me to | walk me through | commands? (to|for|that) | (which|what) command
  shell: commands? | command line | (in|from) (the|a) (terminal|shell) | syntax | snippet | cli
  detail: >-
    ingredients? | steps? | step by step | quantit(y|ies) | amounts? | measurements? | materials | instructions | directions |
    recipe | method | procedure | in order | exact | full | what to do.* | what (do|should) (i|we|you) do$ | commands? | how (to|(do|can|should) (i|you|we)|i) do (it|this|that|so)
  needs: >-
    (what|which)( \pL+)? (do |will |would )?(i|you|u|we)(['’]ll| will)? need | you(['’]ll| will)? need | what(['’]s| is) (needed|required) | what goes in(to)? |
    ingredients | materials | supplies | equipment | requirements | prerequisites | before you (begin|start)
  verbatim: for | that | through | command$
  aftercare: after-?care | (the )?(care|maintenance|upkeep)( (afterwards?|after|tips))?
  manual: documentation | docs
  include: including | include | covering | cover | considering | consider | (focus|focusing) on | looking at | look at
  along: (along |together )?with | including
  step: steps? | directions | instructions | method | procedure | preparation | how to
  compare: >-
    compare( and contrast)? | comparison (of|between) | contrast | differences? between | how (do|does|is|are) |
    (pros and cons|advantages and disadvantages) of
  versus: vs\.? | versus | compared? (to|with) | (differs?|different) (from|to) | against
  with: with | to
  differ: compare | differ | different$ | stack up
  aspects: on | in terms of | regarding | with (respect|regard) to | by | for | when it comes to | in | as to | across
  between: between | out of
  both: both
  opinion: >-
    your (own |personal |honest )?(opinion|view|take|thoughts|favou?rite) | (you|u) (think|like|prefer|find|consider)
  recommend: >-
    recommend(ation)? | should (i|we) (use|pick|choose|learn|buy|get|go|take|visit|try|start) | (would (you|u)|you(['’]?d| would)) (pick|choose|use|suggest|go) |
    (which|what)( one)?( is|['’]?s| would be) (better|best) | (pick|choose|suggest) one |
    which( one)? (suits|fits|would suit|makes more sense|(i|we) should|to (pick|choose|use|buy))
  better: better | best | preferable
  each: each( one| of them| of these)?
  count_lead: at least | (i|we) want | top | the | its | their | are | were | about | any | what | which | me
  at_least: at least | or more | a minimum of
  across: in | across | among | for
  period: seconds | minutes | hours | days | weeks | months | years | words | sentences | steps | lines | paragraphs
  examples: examples | of them | or more | (is|are|would be) (enough|fine|plenty) | will do
  couple: a couple( of)? | a pair of
  few: a few | several | some | a handful of
  group: >-
    cultures | traditions | countries | nations | regions | religions | faiths | societies | civili[sz]ations | mythologies | peoples |
    languages | eras | cuisines
  same_again: (the )?(one|command) (to|for) | how to
  various: different | various | several | separate | distinct | other
  vague: >-
    different | various | separate | distinct | other | main | major | key | good | great | best | top | popular | famous |
    common | important | notable | well[- ]known | decent | nice | interesting | useful | basic | primary | most
  earlier: first | earlier | earliest | older | oldest | sooner | before
  later: later | latest | last | younger | youngest | newer | newest | more recent(ly)? | most recent(ly)?
  more: more | most | larger | bigger | longer | taller | higher | deeper | heavier | wider | faster | greater
  less: less | fewer | smaller | shorter | lower | lighter | cheaper | slower | narrower
  time: >-
    centur(y|ies) | \pL+day | spring | summer | autumn | winter | years ago | during | after | before | when | every |
    o['’]clock | noon | midnight | dawn | dusk | at (one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)
  large: dozens? | hundreds? | thousands? | millions? | billions? | half | (twen|thir|for|fif|six|seven|eigh|nine)ty | \pL+teen
  last_year: last year(['’]s)?
  this_year: this year(['’]s)?
  next_year: next year(['’]s)?
  website: (official )?website
  rival: >-
    (alternatives?|replacements?|substitutes?|competitors?|rivals?|successor|similar|compared|compatible|clone|fork) (to|for|of|with) |
    unlike | like | instead of | rather than | than | versus | replaces?
  meta: >-
    (this|the following|the next|the previous) (article|section|chapter|page|post|guide|tutorial|list|document|figure|table|video) |
    (we|i)(['’]ll| will| shall) | you will (be able|learn) | let['’]?s | click | subscribe | sign up | read more | see (also|section|chapter|below|above) |
    as (explained|described|noted|mentioned|shown) (above|below|earlier) | redirects here | for other uses | main article | may refer to | for more (information|details)
labels:
  not_found: Not found
  opinion: Opinion
  recommendation: Recommendation
  "yes": "Yes"
  "no": "No"
  and: and
  in: in
  shortfall: the sources give %d of %d
  rests_on: This rests on
  how_to: How to %s
  what_is: What are %s
  of: the %s of %s
  general: In general
  differences: What sets it apart
  define: What is %s
  differs: How does %s differ from %s
  it: it
  needs: requirements
  aftercare: How to care for %s afterwards
