code: en
name: English
stop: >-
  a about actually after all also am an and any are as at be because been before being between both but by can
  could describe did do does doing done during each exactly explain for from get give had has have having he her
  here hers him his how how's i i'd i'm im if in into is it it's its just let list many me might much must my
  name need no nor not of off on one ones only or other our out over own please really shall she should show so
  some such tell than that that's the their them then there these they they're theyre this those through to too
  u under until up upon us very want was we were what what's whats when when's where where's whether which while
  who who's whom whose why will with would you your
typical: >-
  \pL+(ght|ness|ship|ology|ly) | \pL+[^u]ings? | lyrics | cast | singer | author | history | recipe | size | age |
  release | year | best
numbers: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
and: and
negation: not | no | never | neither | nor | cannot | \pL+n['’]t | non | without | lacks? | lacking | no longer | none
every: each | every | all | per
versus: vs | versus | and | or | than | to | with | from | against | over
openers:
  ask: (what|who|when|where|how|why)(['’]?s)? | which | whom | whose | whether
  command: >-
    (give|show|tell|find|get)( me| us)? | find out | look up | eli5 | teach me | help me understand |
    i (don['’]?t|do not|never) (understand|understood|get) | research | cover |
    (end|finish|conclude|close) (with|by) | name | list | explain | describe | say | state | mention | identify |
    summari[sz]e | compare | recommend | suggest | include | outline | walk me through | (i )?need |
    (i['’]?m )?looking for
  auxiliary: (is|are|was|were|do|does|did|has|have|had|could|would|should)(n['’]?t)? | can | can['’]t | will | must
  preposition: >-
    in | on | at | for | to | of | from | with | without | by | under | over | into | across | among | about |
    between | around | near | like | using | after | before | during | since | than | per
  how_to: >-
    how to | how (do|can|should|would|does) (i|you|u|we|one) | (steps|instructions|recipe|procedure) (to|for) |
    (best |easiest )?way to | teach me to | walk me through | commands? (to|for|that) | (which|what) command
labels:
  not_found: Not found
  opinion: Opinion
  recommendation: Recommendation
  'yes': 'Yes'
  'no': 'No'
  shortfall: the sources give %d of %d
  closest: Closest passages
  read_as: Read as
  disagree: Sources disagree
  more_sites: More sites give %s
  newer: The newer page gives %s
  even: Neither has more sites behind it, or is known to be newer
  as_of: page dated %s
  part: The source may not list them all
  unseen: further records, since %s could not be read
  skipped: a usable value in %d of the rows, which are left out
  left: '%d of the documents, which are still to be read'
  file: File
  missing: not found
  unreadable: unreadable
  years: years
  today: today
  about: about
