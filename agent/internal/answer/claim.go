package answer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/reports"
)

func bold(text string) string { return "**" + reports.Escape(language.Capitalise(text)) + "**" }

// boldValue leaves the name of a command as it is typed, which shows where a quote or a sentence begins with it.
func boldValue(claim evidence.Claim) string {
	opens := func(quote evidence.Quote) bool { return strings.HasPrefix(quote.Text(), claim.Value) }
	if strings.ContainsAny(claim.Value, "_/=") || strings.HasPrefix(claim.Text(), claim.Value) || slices.ContainsFunc(claim.Grounds(), opens) {
		return "**" + reports.Escape(claim.Value) + "**"
	}
	return bold(claim.Value)
}

// claim gives the short answer, and then each statement with its marks.
func (w *writer) claim(claim evidence.Claim, opensInBold bool) string {
	var text strings.Builder
	if claim.Value != "" {
		text.WriteString(boldValue(claim))
		if claim.Working != "" {
			text.WriteString(" (" + reports.Escape(claim.Working) + ")")
		}
		text.WriteString(".")
	}
	if len(claim.Support) > 0 {
		text.WriteString(" " + w.marks(claim.Support...))
	}
	gap, isInList := " ", false
	for i, statement := range claim.Statements {
		if statement.Text == "" {
			text.WriteString(w.copy(claim.Statements, i))
			gap, isInList = "\n\n", false
			continue
		}
		sentence, quotes := reports.Escape(statement.Text), statement.Quotes
		if i == 0 {
			if quotes = append(quotes[:len(quotes):len(quotes)], claim.Backing...); opensInBold && statement.IsLead {
				sentence = "**" + sentence + "**"
			}
		}
		switch {
		case statement.IsItem && isInList:
			gap = "\n- "
		case statement.IsItem:
			gap, isInList = "\n\n- ", true
		case isInList && strings.HasSuffix(statement.Text, ":"):
			gap, isInList = "\n\n", false
		}
		text.WriteString(gap + sentence + " " + w.marks(quotes...))
		gap = " "
	}
	return strings.TrimSpace(text.String())
}

// copy gives one statement's quote as a paragraph. One that the answer already shows is left out where the other
// statements can stand without it.
func (w *writer) copy(statements []evidence.Statement, at int) string {
	quote, isIntroduced := statements[at].Quotes[0], at > 0 && strings.HasSuffix(statements[at-1].Text, ":")
	if (at > 0 || len(statements) > 1 && quote[0].Kind == page.ListItem) && !isIntroduced && w.copied[quote.Text()] {
		return ""
	}
	w.copied[quote.Text()] = true
	return "\n\n" + w.verbatim(quote, isIntroduced)
}

// inline gives a claim on one line, for a list or a table.
func (w *writer) inline(claim evidence.Claim) string {
	if len(claim.Statements) == 0 {
		return reports.Escape(claim.Value) + " " + w.marks(claim.Grounds()...)
	}
	var pieces []string
	for i, statement := range claim.Statements {
		said := evidence.Claim{Statements: []evidence.Statement{statement}}
		if i == 0 {
			said.Support, said.Backing = claim.Support, claim.Backing
		}
		pieces = append(pieces, reports.Escape(said.Text())+" "+w.marks(said.Grounds()...))
	}
	return strings.Join(pieces, " ")
}

// verbatim gives a quote as its page lays it out.
func (w *writer) verbatim(quote evidence.Quote, isIntroduced bool) string {
	var text strings.Builder
	mark, layout := w.marks(quote), listing{}
	for i, p := range quote {
		switch {
		case i > 0 && p.Block == quote[i-1].Block:
			continue
		case i > 0 && p.Kind == page.ListItem && quote[i-1].Kind == page.ListItem:
			text.WriteString("\n")
		case i > 0:
			text.WriteString("\n\n")
		case p.Kind == page.Code && isIntroduced:
			text.WriteString(mark + "\n\n")
		case p.Kind == page.Code:
			text.WriteString(strings.TrimSpace(reports.Escape(p.Lead)+" "+mark) + "\n\n")
		}
		end := i + 1
		for end < len(quote) && quote[end].Block == p.Block {
			end++
		}
		text.WriteString(layout.block(quote[i:end], mark))
	}
	return text.String()
}

// listing is where a copied list stands.
type listing struct {
	step   int
	indent string
}

// block lays out the passages of one block.
func (l *listing) block(passages evidence.Quote, mark string) string {
	block := passages.Doc().Blocks[passages[0].Block]
	line := reports.Escape(passages.Text()) + " " + mark
	switch {
	case block.Kind == page.Code:
		return l.indent + strings.ReplaceAll(reports.CodeBlock(block.Text), "\n", "\n"+l.indent)
	case block.Kind == page.Heading:
		*l = listing{}
		return bold(block.Text)
	case block.Kind == page.Row:
		return l.indent + reports.Escape(evidence.RowText(block.Header, block.Text)) + " " + mark
	case block.Kind != page.ListItem:
		return l.indent + line
	case block.Level > 1 && l.indent != "":
		return l.indent + "- " + line
	}
	bullet := "- "
	if block.Ordered {
		l.step++
		bullet = fmt.Sprintf("%d. ", l.step)
	}
	l.indent = strings.Repeat(" ", len(bullet))
	return bullet + line
}
