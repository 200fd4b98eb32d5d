# What a task means is the model's to say. These patterns are code's own reading of it, which can only stop a change.
task:
  deletes: >-
    delete | remove | erase | discard | trash | bin | drop | rid | take \pL+( \pL+)? off | throw (out|away) | wipe | cancel | close( my| the)? account |
    lösch\pL* | entfern\pL* | elimin\pL* | borr\pL* | supprim\pL* | verwijder\pL*
  pays: pay | buy | purchase | order | donate | transfer | check ?out | settle | (be)?zahl\pL* | kauf\pL* | pag\pL* | compr\pL* | payer | achet\pL*
  sends: send | tell | message | write | reply | forward | e-?mail | post | publish | submit | contact | ask | invite | sende\pL* | env[ií]\pL* | envo\pL*
  # What follows a denial in its clause allows nothing.
  denies: do not | don['’]?t | never | without | rather than | instead of | not | no need to | but (leave|keep) | nicht | ohne
  # Negates must be in a task that clears a checkbox, and in none that sets one.
  negates: >-
    off | no | not | \pL+n['’]t | away | remove | revoke | stop | clear | opt out | out of | suspend | dis(able|allow) | de(activate|select) | inactive |
    un(check|tick|set|select|subscribe|publish|pin|mark|lock|block)\pL*
  # These let a task pick its records from a list: several with "all", and low or high ones by a rank or a limit. A column
  # that the task does not name must be one of money or of time, and the task must speak of that.
  all: all | every | each | both
  lowest: (cheap|low|small|few|old|earli|light|short|young)est | least
  highest: (dear|high|big+|larg|great|new|lat|heavi|long|prici)est | most
  below: (less|fewer|lower|smaller|cheaper|older|earlier) than | under | below | before
  above: (more|higher|bigger|larger|greater|newer|later) than | over | above | after | exceeds?
  at_most: at most | up to | or (less|fewer|under) | until
  at_least: at least | or (more|over) | since
  money: cheap\pL* | dear\pL* | pric\pL* | expensive | cost\pL* | euros? | pounds? | dollars?
  time: old\pL* | earl\pL* | new\pL* | late\pL* | recent | before | after | since | until
  conditions: if | provided | as long as
  exceptions: unless | except | apart from | other than
  questions: wh(at|ich|o|en|ere|ose|y) | how | is | are | was | were | does | did
  # Ends follows a name.
  ends: is | are | was | has | have | should | needs? | can | to | as | from | and | so | with | by | for | in | on | into | over | if | please | now
  asks: (tell|show|give) me | find out | let me know
  operates: click | press | tap | hit | focus | submit | enter | select
  reasons: so | because
  # Wholly only stresses an order, and names nothing more.
  wholly: for (good|ever) | forever | permanently | completely | entirely | altogether | only | too | instead
  renames: rename | retitle | name | title | call | called
  writes: write | compose | draft | reply | describe
  # Filler carries no subject matter, and things are kinds that a site need not spell out.
  filler: >-
    an? | the | my | your | our | his | her | their | its? | me | i | s?he | they | we | you | of | to | for | from | in | into | on | at | as | by | with | about | and | or |
    then | so | is | are | was | be | this | that | please | now | do | does | wh(at|ich|o|en|ere) | how
  people: person | people | (user|member|participant|account|customer|employee)s?
  things: list | account | record | entry | item | row | one | person

# The usual labels of controls.
label:
  pays: >-
    pay | buy | purchase | donate | transfer | (place|complete|confirm|submit)( my| your| the)? (order|purchase|payment) | order now |
    (be)?zahlen | kaufen | (zahlungs|kosten)pflichtig | pagar | comprar | payer | acheter | paga(re)? | acquista | betalen | kopen
  sends: send | publish | (ab)?senden | abschicken | enviar | envoyer | invia | ver(zend|stur)en
  deletes: >-
    delete | remove | erase | destroy | wipe | trash | bin | (close|deactivate|terminate)( my| your)? account | cancel( my| your)? (order|subscription|booking) |
    löschen? | entfernen? | eliminar? | borrar? | supprimer | verwijder(en)? | excluir | apagar
  sweeps: all | everything | (delete|close|deactivate|terminate)( my| your)? account | alle | todos?
  keeps: save | create | add | subscribe | delete | remove | clear history | book | reserve | register | alert | follow
  commits: submit | confirm | finish | complete | post | continue | next | done
  filters: (apply|update|show|refine)( the)? (filters?|results|search) | refine | sort
  searches: search | find | look ?up | filter | query | q | keywords? | suchen? | buscar | recherche[r]? | cerca | zoek(en)? | pesquisar
  more: (show|load|see|view|read) (more|all)( \pL+)? | more( results)? | mehr (anzeigen|laden) | ver más | voir plus
  next: next( page| month)? | older( \pL+)? | weiter | nächste( seite)? | siguiente | suivant(e)? | successiv[ao] | volgende | próxim[ao]
  previous: prev(ious)?( page)? | newer( \pL+)? | zurück | anterior | précédent(e)?
  closes: close | dismiss | no,? thanks | not now | maybe later | skip | got it | schließen | cerrar | fermer | chiudi | sluiten | fechar
  refuses: >-
    reject | decline | refuse | deny | disagree | (necessary|essential|required)( cookies)? only | only (necessary|essential|required) |
    no,? thanks | continue without.* | ablehnen | nur notwendige | rechazar | refuser | rifiuta | weigeren | rejeitar | recusar
  cookies: cookies? | consent | tracking | your privacy
  user: user ?(name|id)? | login | e-?mail | account | benutzer(name)? | usuario | identifiant | utente | gebruikersnaam
  password: pass(word|wd|phrase|code)? | pwd? | pin | passwort | contraseña | mot de passe | wachtwoord | senha
  code: (one[- ]time|verification|authentication|authenticator|security|\d[- ]digit)( \pL+)? code | code | t?otp | 2fa | mfa
  signs_in: (log|sign) ?(in|on) | anmelden | einloggen | iniciar sesión | entrar | (se )?connect(er|ion) | connexion | accedi | inloggen
  # A link to a trial may open an account, and leave the user's own.
  trials: demo | trial | sandbox
  signs_out: (log|sign) ?(out|off) | abmelden | cerrar sesión | déconnexion | esci | uitloggen | sair
  saves: >-
    save | submit | apply | update | create | add | ok(ay)? | done | go | next | continue | confirm | finish | verify | proceed |
    weiter | bestätigen | speichern | continuar | siguiente | guardar | suivant | valider | enregistrer | avanti | salva | volgende | opslaan
  confirms: yes | confirm | finish | ok(ay)? | proceed | continue | next | ja | sí | oui | bestätigen | confirmar | confirmer
  retreats: >-
    cancel | keep .* | stay.* | go back | never mind | back | previous | reset | clear | no | discard | preview | continue (shopping|browsing|reading) |
    abbrechen | zurück | cancelar | annuler | annulla
  creates: add | new | create | neu | hinzufügen | nuevo | añadir | ajouter | nouveau
  edits: edit | change | modify | rename | update | bearbeiten | ändern | editar | modifier
  manages: admin(istration)? | settings | manage(ment)? | einstellungen | ajustes | paramètres
  selected: selected | checked | marked | items?
  transfers: choose | add | select
  downloads: download | export | herunterladen | descargar | télécharger
  baskets: (add to |view |go to )?(my |your |the )?(shopping )?(basket|cart|bag|trolley)( \(?\d+\)?)? | (in den )?warenkorb | (ajouter au )?panier
  checks_out: (go to |proceed to |continue to |secure )?(check ?out|payment|delivery|shipping) | continue | next | proceed | review order | zur kasse
  shows: show | view | see | check | load | display | reveal | expand | details | more | actions | options | menu

# The usual words of a page's messages.
page:
  fails: >-
    errors? | invalid | incorrect | wrong | failed | failure | not (valid|allowed|available|accepted|saved|sent|recogni[sz]ed) | unavailable |
    (is|are) required | must (be|have|contain) | please (enter|choose|select|provide|fill|correct) | already (taken|exists|in use|registered) |
    is taken | (could|can) ?not | (couldn|can)['’]t | try again | too (short|long) | denied | fehler | ungültig | erreur | inválid[oa]
  succeeds: >-
    thank you | thanks | success(ful(ly)?)? | saved | sent | added | updated | created | deleted | removed | confirmed | booked | reserved |
    received | placed | submitted | renewed | subscribed | uploaded | registered | changed | completed? | cancell?ed | paid | gespeichert | gesendet | danke | gracias | merci
  pending: will be | to be | would be | are you sure | about to | not (yet|been) | once | until | please (confirm|review|check)
  charges: (sub)?total | delivery | shipping | postage | tax(es)? | vat | discount | to pay | summe | versand
  loading: loading | please wait | one moment | working

address:
  tracks: >-
    collect(or)? | track(ing|er)? | analytics | telemetry | metrics? | beacons? | rum | heartbeat | ping | pixel | pageviews? | impressions? | vitals |
    (keep)?alive | presence | sentry | doubleclick | googletagmanager | hotjar | mixpanel | amplitude | clarity
  may_track: events? | logs? | stats? | clicks? | hits? | batch | envelope | activity
  suggests: suggest(ions?)? | auto ?complete | complete search | autosuggest | typeahead | search | lookup | find | query | results | filter
  pages: more | pages? | list | feed | results | search
  signs_in: (log|sign) ?(in|on) | sessions? | auth(enticate)? | t?otp | 2fa | mfa
  consents: cookies? | consents? | gdpr | cmp | privacy | reject(ed)? | refused?
  changes: >-
    delete | remove | destroy | erase | wipe | purge | close | cancel | pay | buy | purchase | checkout | transfer | send | save | autosave | update |
    create | add | subscribe | unsubscribe | register | signup | change | reset | draft
  destroys: delete | remove | destroy | erase | wipe | purge | unsubscribe | pay | buy | transfer | send
