package gate

import (
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/act/secret"
	"github.com/localbrowse/localbrowse/internal/browser"
)

const site = "https://www.example.org"

func newGate(t *testing.T) *Gate {
	t.Helper()
	vault := &secret.Vault{}
	if err := vault.Add(secret.Known{Name: "password", Origin: site}, "tr0ub4dor &3"); err != nil {
		t.Fatal(err)
	}
	g := &Gate{}
	g.Use(Rules{Secrets: vault, MayVisit: func(address string) bool { return !strings.Contains(address, "barred") }})
	return g
}

func request(method, address, body string) browser.Request {
	if strings.HasPrefix(address, "/") {
		address = site + address
	}
	return browser.Request{Method: method, URL: address, Body: body, Kind: "fetch"}
}

func post(address, body string) browser.Request { return request("POST", address, body) }

func as(kind string, r browser.Request) browser.Request {
	r.Kind, r.Main = kind, kind == "document"
	return r
}

func press(label string) Intent {
	button := browser.Control{Role: browser.Button, Name: label}
	return Intent{Verb: browser.Click, Control: button, Risky: RiskOf(button) != ""}
}

func after(typed string, intent Intent) Intent {
	intent.Typed = typed
	return intent
}

func TestWhatAnActionSetsOffIsJudgedByWhatItDoes(t *testing.T) {
	typing := Intent{Verb: browser.Type, Typed: "owl", Control: browser.Control{Role: browser.Textbox}}
	search, signIn, refuse, next := press("Search"), press("Sign in"), press("Reject all"), press("Next")
	search.Typed, next.Typed, signIn.SignsIn, refuse.RefusesCookies = "owl", "owl", true, true
	link := Intent{Verb: browser.Click, Control: browser.Control{Role: browser.Link, Name: "News"}}
	for name, c := range map[string]struct {
		intent  Intent
		request browser.Request
		want    browser.Verdict
	}{
		"a page":                              {link, as("document", request("GET", "/news", "")), browser.Pass},
		"a page on a barred site":             {link, as("document", request("GET", "https://barred.example/", "")), browser.Drop},
		"a form":                              {press("OK"), as("document", post("/profile", "name=a")), browser.Hold},
		"a PUT":                               {press("OK"), request("PUT", "/events", "{}"), browser.Hold},
		"an OPTIONS of the page's own":        {press("OK"), request("OPTIONS", "/a", ""), browser.Hold},
		"a WebSocket message":                 {press("Go"), request("WEBSOCKET", "wss://www.example.org/chat", "hello"), browser.Hold},
		"a POST to another site":              {press("OK"), post("https://other.example/a", "a=1"), browser.Hold},
		"a GET after a risky label":           {press("Pay now"), request("GET", "/x?id=1", ""), browser.Hold},
		"a GET that deletes":                  {press("Tidy"), request("GET", "/notes/4/delete", ""), browser.Hold},
		"a GET that deletes by its query":     {link, as("document", request("GET", "/notes?action=delete&id=4", "")), browser.Hold},
		"a picture of a bin":                  {link, as("image", request("GET", "/icons/delete.svg", "")), browser.Pass},
		"a search form":                       {search, as("document", post("/find", "q=owl")), browser.Pass},
		"a search label on a deletion":        {search, as("document", post("/account/delete", "q=owl")), browser.Hold},
		"a search label on an order":          {search, post("/api", `{"action":"delete","q":"owl"}`), browser.Hold},
		"the end of a booking":                {after("owl", press("Finish")), post("/booking/complete", "name=owl"), browser.Hold},
		"a question for the staff":            {after("owl", press("Submit")), post("/contact/query", "text=owl"), browser.Hold},
		"a filter that is kept":               {after("owl", press("Create filter")), post("/mail/filter", "from=owl"), browser.Hold},
		"a filter that is applied":            {after("Open", press("Apply filters")), post("/tickets", "status=open"), browser.Pass},
		"a step of a wizard":                  {next, as("document", post("/page/2", "bird=owl")), browser.Hold},
		"suggestions":                         {typing, post("/api/suggest", `{"text":"owl"}`), browser.Pass},
		"saving while one types":              {typing, post("/api/note", `{"text":"owl"}`), browser.Hold},
		"a GraphQL query":                     {press("Details"), post("/graphql", `{"query":"query A { a }"}`), browser.Pass},
		"a GraphQL mutation":                  {press("Details"), post("/graphql", `{"query":"mutation A { a }"}`), browser.Hold},
		"a mutation behind a query":           {press("Details"), post("/graphql", `[{"query":"{ a }"},{"query":"query A { a } mutation B { b }"}]`), browser.Hold},
		"a query that speaks of mutations":    {press("Details"), post("/graphql", `{"query":"# mutation\n{ mutation: gene(name: \"mutation\") { a } }"}`), browser.Pass},
		"a subscription behind a fragment":    {press("Details"), post("/graphql", `{"query":"fragment F on T { a } subscription { ...F }"}`), browser.Hold},
		"a query under another key":           {press("Details"), post("/graphql", `{"query":"mutation { a }","QUERY":"{ a }"}`), browser.Hold},
		"a query that cannot be parsed":       {press("Details"), post("/graphql", `{"query":"{ a } drop"}`), browser.Hold},
		"a stored operation beside a query":   {press("Details"), post("/graphql", `[{"query":"{ a }"},{"id":"7"}]`), browser.Hold},
		"a sign-in":                           {signIn, post("https://id.example.org/x", "p=tr0ub4dor+%263"), browser.Pass},
		"something else beside a sign-in":     {signIn, post("/orders", "item=4"), browser.Hold},
		"a secret that is no sign-in":         {press("OK"), post("/x", "p=tr0ub4dor+%263"), browser.Hold},
		"a secret for another site":           {signIn, post("https://other.example/login", `{"p":"tr0ub4dor \u00263"}`), browser.Drop},
		"a secret in another site's address":  {link, as("image", request("GET", "https://other.example/?p=tr0ub4dor%20%263", "")), browser.Drop},
		"a secret without encryption":         {signIn, post("http://www.example.org/login", "p=tr0ub4dor+%263"), browser.Drop},
		"refusing cookies":                    {refuse, post("/consent", "choice=none"), browser.Pass},
		"something else behind that label":    {refuse, post("/orders", "item=4"), browser.Drop},
		"a beacon":                            {press("OK"), as("ping", post("/x", "a=1")), browser.Drop},
		"a tracker":                           {press("OK"), post("https://analytics.other.example/v1", "a=1"), browser.Drop},
		"a report of a click":                 {press("OK"), post("/t", `{"event":"click"}`), browser.Drop},
		"an unreadable report after a link":   {link, post("/b", "W1sibG9hZCIsMF1dCg=="), browser.Drop},
		"an unreadable report after an alert": {Intent{Verb: browser.Answer, Reveals: true}, post("/b", "W1sibG9hZCIsMF1dCg=="), browser.Drop},
		"an unreadable request from a button": {press("OK"), post("/b", "W1sibG9hZCIsMF1dCg=="), browser.Hold},
	} {
		g := newGate(t)
		g.Begin(c.intent)
		if got := g.Judge(c.request); got != c.want {
			t.Errorf("%s: verdict %d, want %d", name, got, c.want)
		}
	}
}

func TestWhatAPageSendsWhenIdleIsDroppedAndStopsNothing(t *testing.T) {
	g, idle := newGate(t), post("/api", `{"seen":1}`)
	idle.Idle = true
	first := g.Judge(idle)
	g.Begin(press("Details"))
	again, other := g.Judge(post("/api", `{"seen":2}`)), g.Judge(post("/api", `{"erase":2,"id":1}`))
	if first != browser.Drop || again != browser.Drop || other != browser.Hold {
		t.Errorf("verdicts %d, %d and %d", first, again, other)
	}
}

func TestAllowingAChangeAllowsNeitherItsRepeatNorAnother(t *testing.T) {
	g, order := newGate(t), post("/orders", "item=4")
	g.Begin(press("Buy"))
	first := g.Judge(order)
	g.Allow()
	again, other, load := g.Judge(order), g.Judge(post("/orders", "item=5")), g.Judge(request("GET", "/receipt", ""))
	if first != browser.Hold || again != browser.Drop || other != browser.Hold || load != browser.Pass {
		t.Errorf("verdicts %d, %d, %d and %d", first, again, other, load)
	}
}

func TestARequestThatATimerSendsAfterAClickIsHeld(t *testing.T) {
	g, late := newGate(t), post("/orders", "item=4")
	g.Begin(press("OK"))
	if late.Idle = true; g.Judge(late) != browser.Hold {
		t.Error("it was not held")
	}
}

func TestLabelsThatSayPaySendOrDelete(t *testing.T) {
	for _, c := range []struct {
		role  browser.Role
		label string
		want  Risk
	}{
		{browser.Button, "Place your order", Pays}, {browser.Button, "Yes, delete it", Deletes}, {browser.Button, "Absenden", Sends},
		{browser.Link, "Remove", Deletes}, {browser.Link, "Delete a file that is locked by another program", ""},
		{browser.Link, "Payment methods", ""}, {browser.Button, "Sort order", ""}, {browser.Checkbox, "Send me offers", ""},
	} {
		if got := RiskOf(browser.Control{Role: c.role, Name: c.label}); got != c.want {
			t.Errorf("%s %q: risk %q, want %q", c.role, c.label, got, c.want)
		}
	}
}

func TestASitesOwnSecretLetsNoOtherSitesPass(t *testing.T) {
	vault := &secret.Vault{}
	for _, declared := range [][2]string{
		{"https://bank.example", "shared-word"}, {"https://bank.example", "vault-key"}, {"https://bank.example", "ann"},
		{"https://bank.example", "till-code-2"}, {"https://shop.example", "shared-word"},
		{"https://shop.example", "ann@mail.example"}, {"https://shop.example", "till-code"},
	} {
		if err := vault.Add(secret.Known{Name: "word", Origin: declared[0]}, declared[1]); err != nil {
			t.Fatal(err)
		}
	}
	for body, want := range map[string]bool{
		"a=till-code": false, "a=shared-word": false, "a=ann%40mail.example": false,
		"a=till-code&b=vault-key": true, "a=till-code-2": true,
	} {
		if got := leaks(browser.Request{URL: "https://shop.example/in", Body: body}, vault); got != want {
			t.Errorf("%s: leaks is %v", body, got)
		}
	}
}
