package score

import (
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/run"
)

const (
	guide  = "https://docs.harbour.test/guide"
	blog   = "https://blog.test/boats"
	fenced = "```"
)

// sources are the citations of every answer below, numbered from 1.
var sources = []struct{ url, quote string }{
	{guide, "Mount Orla rises to 5895 metres."},
	{guide, "The ferry gives off carbon dioxide. It sails daily."},
	{guide, "Skiff is best for lakes."},
	{guide, "Dory is best for surf."},
	{blog, "Yawl is best for cruising."},
	{guide, "Rinse the hull.\nSand it for 20 minutes.\nPaint it."},
	{blog, "Paint it."},
	{guide, `env\Scripts\launch --port [2]`},
}

func report(answer string) (run.Result, []page.Page) {
	result := run.Result{Objective: "Tell me about the 4 harbours.", Status: run.Complete, Answer: answer}
	pages := []page.Page{{URL: guide}, {URL: blog}}
	for i, source := range sources {
		result.Citations = append(result.Citations, run.Citation{ID: i + 1, URL: source.url, Quote: source.quote})
		p := &pages[slices.Index([]string{guide, blog}, source.url)]
		for line := range strings.SplitSeq(source.quote, "\n") {
			p.Blocks = append(p.Blocks, page.Block{Text: line})
		}
	}
	return result, pages
}

// broken names the rules that a result breaks.
func broken(t *testing.T, expectation string, result run.Result, pages []page.Page) string {
	t.Helper()
	var expect Expect
	if err := yaml.Unmarshal([]byte(expectation), &expect); err != nil {
		t.Fatal(err)
	}
	if err := expect.Validate(); err != nil {
		t.Fatal(err)
	}
	var rules []string
	for _, fault := range Faults(expect, result, pages) {
		t.Log(fault)
		rules = append(rules, fault.Rule)
	}
	return strings.Join(slices.Compact(rules), " ")
}

const (
	height  = "facts: [Orla, 5895]"
	boats   = "members: {count: 2, of: [Skiff, Dory], not: [Yawl], each: lakes | surf}"
	table   = "about: [{subject: Skiff & use, says: lakes}, {subject: Dory & use, says: surf}]"
	steps   = "steps: [rinse, sand, paint]"
	command = `{commands: [['\Scripts\launch']], sites: [harbour.test]}`
	view    = "{facts: [lakes], opinion: Skiff | Dory}"
	choice  = "choice: {right: Skiff, wrong: Dory}"
	half    = "{facts: [Orla], gaps: [toll]}"
	absent  = "absent: true"
)

func TestRightAnswersPass(t *testing.T) {
	for name, c := range map[string]struct{ expect, answer string }{
		"a fact with its quote":        {height, "**Mount Orla**. Mount Orla rises to 5895 metres. [1]"},
		"two facts in one paragraph":   {height, "**Orla**. It rises. [1] **Five thousand metres and upward**. It rises to 5895 metres. [1]"},
		"a thousands separator":        {height, "Mount Orla is 5,895 m high [1]."},
		"several marks":                {height, "Mount Orla is 5,895 m high [1][2] [3]."},
		"a formula":                    {"facts: [CO2]", "The ferry gives off CO2 [2]."},
		"a number of the objective":    {height, "Of the 4, Orla has 5895 metres [1]."},
		"a quote of two sentences":     {"facts: [ferry]", "The ferry gives off carbon dioxide. It sails daily. [2]"},
		"an abbreviation":              {height, "Mt. Orla, said Dr. Lund, is 5895 m high [1]."},
		"labels":                       {height, "### Top 10\n\n**Since 1900**\n\nThe 3 highest:\n\nOrla is 5895 m high [1]."},
		"a numbered list":              {boats, "17. **Skiff**: best for lakes [3]\n18. **Dory**: best for surf [4]"},
		"members as labels":            {boats, "**Skiff**\nBest for lakes [3].\n\n**Dory**\nBest for surf [4]."},
		"members with nested claims":   {boats, "- Skiff [3]\n  - Best for lakes [3]\n- Dory [4]\n  - Best for surf [4]"},
		"a member that names a rival":  {boats, "- **Skiff**: unlike Yawl, for lakes [3]\n- **Dory**: for surf [4]"},
		"subjects in columns":          {table, "| | Skiff | Dory |\n|---|---|---|\n| Use | lakes [3] | surf [4] |\n| Top 5 | Not found | Not found |"},
		"subjects in rows":             {table, "| Boat | Use |\n|---|---|\n| Skiff | lakes [3] |\n| Dory | surf [4] |"},
		"steps marked on their items":  {steps, "1. Rinse the hull. [6]\n2. Sand it for 20 minutes. [6]\n3. Paint it. [6]"},
		"steps marked on a label":      {steps, "Steps: [6]\n\n1. Rinse the hull.\n2. Sand it for 20 minutes.\n3. Paint it."},
		"steps marked on a sentence":   {steps, "From the guide [6]\n\n1. Rinse the hull.\n2. Sand it for 20 minutes.\n3. Paint it."},
		"a command":                    {command, "On Windows: [8]\n\n" + fenced + "\n" + sources[7].quote + "\n" + fenced},
		"a page's own brackets":        {height, `Orla \[1\] rises to 5895 metres [1].`},
		"a recommendation":             {view, "Skiff is best for lakes [3].\n\nRecommendation: Skiff. It suits you [3]."},
		"an opinion with a bold label": {view, "Skiff is best for lakes [3].\n\n**Opinion:** the plain Dory, for its surf [4]."},
		"the right name first":         {choice, "**Skiff**. Dory is for surf [4]."},
		"the right word first":         {"opens: 'yes'", "**Yes**. It sails daily. [2]"},
		"half an answer":               {half, "Orla is high [1].\nNot found: What is the toll?"},
		"a gap":                        {absent, "Not found: Who won in 1987?"},
		"gaps in other languages": {absent, "Nicht gefunden: x\n\nNo encontrado: x\n\nIntrouvable : x\n\n" +
			"Non trovato: x\n\nNão encontrado: x\n\nNiet gevonden: x"},
		"passages under a gap":      {absent, "Not found: who won.\n\n> Closest passages:\n>\n> Orla won in 1987. It rises. [1]"},
		"a blockquote has no words": {"{facts: [Orla], max_words: 3}", "Orla is high [1].\n\n> Read as: How high is Orla in 1987?"},
		"marks are no words":        {"{facts: [Orla], max_words: 3}", "Orla is high [1] [2]."},
	} {
		t.Run(name, func(t *testing.T) {
			result, pages := report(c.answer)
			if rules := broken(t, c.expect, result, pages); rules != "" {
				t.Errorf("breaks %s", rules)
			}
		})
	}
}

func TestEachKindOfWrongAnswerFailsByItsOwnRule(t *testing.T) {
	for name, c := range map[string]struct{ expect, answer, rule string }{
		"no answer":                     {height, "", Facts},
		"a missing fact":                {height, "Orla is high [1].", Facts},
		"a fact only in a label":        {height, "### Orla\n\nIt is 5895 m high [1].", Facts},
		"a fact only in a gap":          {height, "It is 5895 m high [1].\n\nNot found: is it Orla?", Facts},
		"a fact only in a blockquote":   {height, "It is 5895 m high [1].\n\n> Mount Orla rises. [1]", Facts},
		"an uncited claim":              {height, "Orla is 5895 m high [1]. It has snow.", Citation},
		"an uncited earlier sentence":   {height, "It has a glacier. Orla is 5895 m high [1].", Citation},
		"an uncited item":               {boats, "- Skiff: for lakes [3]\n- Dory: for surf", Citation},
		"an uncited cell":               {table, "| Boat | Use |\n|---|---|\n| Skiff | lakes [3] |\n| Dory | surf |", Citation},
		"a mark that leads nowhere":     {height, "Orla is 5895 m high [1][99].", Citation},
		"a number from nowhere":         {height, "Orla is 5895 m or 19,341 ft high [1].", Number},
		"a number of another quote":     {height, "Orla is 5895 m high [2].", Number},
		"a number in an opinion":        {view, "For lakes [3].\n\nOpinion: Skiff, at 300 euros [3].", Number},
		"too few members":               {boats, "- **Skiff**: for lakes [3]", Facts},
		"one member twice":              {boats, "- **Skiff**: for lakes [3]\n- **Skiff**: for surf [4]", Facts},
		"one sentence for all members":  {boats, "Skiff and Dory suit lakes and surf [3][4].", Facts},
		"members with nothing said":     {boats, "- **Skiff** [3]\n- **Dory** [4]", Facts},
		"a member that is ruled out":    {boats, "- Skiff: lakes [3]\n- Dory: surf [4]\n- Yawl: cruising [5]", Condition},
		"swapped cells":                 {table, "| | Skiff | Dory |\n|---|---|---|\n| Use | Dory: surf [4] | Skiff: lakes [3] |", Facts},
		"a dropped step":                {steps, "1. Rinse the hull. [6]\n2. Paint it. [6]", Facts},
		"steps out of order":            {steps, "1. Sand it. [6]\n2. Rinse the hull. [6]\n3. Paint it. [6]", Facts},
		"steps of two pages":            {"steps: [rinse]", "1. Rinse the hull. [6]\n2. Paint it. [7]", Condition},
		"an invented step":              {steps, "Steps: [6]\n\n1. Rinse the hull.\n2. Sand it.\n3. Oil it.\n4. Paint it.", Citation},
		"a missing command":             {command, "Launch it [8].", Facts},
		"a retyped command":             {command, "Run: [8]\n\n" + fenced + "\n" + `venv\Scripts\launch` + "\n" + fenced, Quote},
		"an uncited command":            {command, "Run:\n\n" + fenced + "\n" + sources[7].quote + "\n" + fenced, Citation},
		"an unofficial site":            {"{facts: [Yawl], sites: [harbour.test]}", "Yawl cruises [5].", Condition},
		"a site with a like name":       {"{facts: [Orla], sites: [bour.test]}", "Orla is high [1].", Condition},
		"too few pages":                 {"{facts: [Orla], min_pages: 2}", "Orla is high [1][2].", Condition},
		"too many words":                {"{facts: [Orla], max_words: 3}", "Orla is very high [1].", Condition},
		"a forbidden claim":             {"{facts: [Orla], never: [volcano]}", "Orla is a volcano [1].", Condition},
		"an unlabelled opinion":         {view, "For lakes [3].\n\nI would take the Skiff [3].", Opinion},
		"an opinion without findings":   {view, "For lakes [3].\n\nOpinion: Skiff.", Opinion},
		"an opinion without a choice":   {view, "For lakes [3].\n\nOpinion: it all depends on you, whether Skiff or Dory [3].", Opinion},
		"the wrong name first":          {choice, "**Dory**. Skiff is for lakes [3].", Facts},
		"the wrong word first":          {"opens: 'yes'", "**No**. Not a yes [2].", Facts},
		"a gap that is not named":       {half, "Orla is high [1].", Facts},
		"a guess where nothing is":      {absent, "Orla won [1].", Facts},
		"a guess behind a gap":          {absent, "Not found: who won? Perhaps Orla [1].", Facts},
		"silence where nothing is":      {absent, "", Facts},
		"another status than was asked": {"{facts: [Orla], status: incomplete}", "Orla is high [1].", Status},
	} {
		t.Run(name, func(t *testing.T) {
			result, pages := report(c.answer)
			if rules := broken(t, c.expect, result, pages); rules != c.rule {
				t.Errorf("breaks %q, want %q", rules, c.rule)
			}
		})
	}
}

func TestQuotesAreHeldAgainstThePagesThatWereRead(t *testing.T) {
	for name, c := range map[string]struct{ url, quote, rule string }{
		"other white space":        {guide, " Mount  Orla\u00a0rises", ""},
		"two spans":                {guide, "Mount Orla\nIt sails daily.", ""},
		"a row under its header":   {guide, "Peak | Height\nOrla | 5895", ""},
		"a place in the page":      {guide + "#page=2", "Mount Orla", ""},
		"a changed word":           {guide, "Mount Orla climbs to 5895 metres.", Quote},
		"two spans joined":         {guide, "Mount Orla It sails daily.", Quote},
		"one bad line":             {guide, "Mount Orla\nis a volcano", Quote},
		"nothing":                  {guide, " \n", Quote},
		"the text of another page": {blog, "Mount Orla", Quote},
		"a page that was not read": {"https://other.test/", "Mount Orla", Quote},
	} {
		t.Run(name, func(t *testing.T) {
			result, pages := report("Orla is high [1].")
			pages[0].Blocks = append(pages[0].Blocks, page.Block{Header: "Peak | Height", Text: "Orla | 5895"})
			result.Citations[0].URL, result.Citations[0].Quote = c.url, c.quote
			if rules := broken(t, "facts: [Orla]", result, pages); rules != c.rule {
				t.Errorf("breaks %q, want %q", rules, c.rule)
			}
		})
	}
}

func TestARunThatFailedIsNotRightWhateverItSays(t *testing.T) {
	result, pages := report("Orla is 5895 m high [1].")
	result.Status = run.Error
	if rules := broken(t, height, result, pages); rules != Status {
		t.Errorf("breaks %q", rules)
	}
}
