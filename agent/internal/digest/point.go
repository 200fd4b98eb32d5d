package digest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/page"
)

// longestSentence is in bytes. What is longer is no sentence, or one that nobody would read in a report.
const longestSentence = 900

// longestNotes is in passages. A longer file is taken for a published document, and not for people's own notes.
const longestNotes = 200

// point is one sentence that a report may make.
type point struct {
	*evidence.Passage
	// quote is the sentence, with the few short lines that it introduces. text is how that reads.
	quote evidence.Quote
	text  string
	lang  *language.Language
	// headings are those above it, without the title.
	headings []string
	// isIntroduction marks the opening of a long document, which sums it up.
	isIntroduction bool
	// isDetail marks one of a very short section in a long document, such as an entry in a list of options.
	isDetail bool
	// order is the place among all points.
	order int
	// context is the sentence without which this one cannot be understood, or nil.
	context *point
	// previous is the sentence before in the same paragraph, or nil.
	previous *point
	vector   vector
	amounts  []check.Quantity

	// salience is how much the sentence says of what its document says, and relevance how far it is on the theme.
	salience, relevance float64
	// merit is what the model's reading and the kind of report make of it. It begins as 1.
	merit  float64
	isRead bool
	// wording is the model's, where that has been verified.
	wording *evidence.Statement
}

// heading is the nearest one, or "".
func (p *point) heading() string {
	if len(p.headings) == 0 {
		return ""
	}
	return p.headings[len(p.headings)-1]
}

func (p *point) weight() float64 { return p.salience * p.relevance * p.merit }

// statement is what the report shows of the point.
func (p *point) statement() evidence.Statement {
	if p.wording != nil {
		return *p.wording
	}
	return evidence.Statement{Text: p.text, Quotes: []evidence.Quote{p.quote}}
}

// words also counts in scripts that have no spaces.
func (p *point) words() int {
	const bytesPerWord = 12
	text := p.statement().Text
	return max(strings.Count(text, " ")+1, len(text)/bytesPerWord)
}

func byWeight(a, b *point) int { return cmp.Compare(b.weight(), a.weight()) }
func byOrder(a, b *point) int  { return a.order - b.order }
func docOf(p *point) *evidence.Document {
	return p.Doc
}

func sorted(points []*point, by func(a, b *point) int) []*point {
	return slices.SortedStableFunc(slices.Values(points), by)
}

// pointsOf gives the documents' sentences. With takesAll, and in a document without any, rows and fragments count too.
func pointsOf(docs []*evidence.Document, takesAll bool) (points []*point) {
	const sampleBytes = 3000
	for _, doc := range docs {
		lang := language.Detect(evidence.Clip(doc.Text(), sampleBytes))
		own := sentencesOf(doc, lang, takesAll)
		if len(own) == 0 && doc.Private {
			own = sentencesOf(doc, lang, true)
		}
		points = append(points, own...)
	}
	for i, p := range points {
		p.order, p.amounts = i, check.Quantities(p.text)
	}
	linkContexts(points)
	setVectors(points)
	return points
}

func sentencesOf(doc *evidence.Document, lang *language.Language, takesAll bool) (points []*point) {
	var titleLine *evidence.Passage
	// A lone one without a number is a leftover of a menu or a caption, and would head all the rest.
	hasTitleLines := len(where(doc.Passages, func(p *evidence.Passage) bool { return isTitleLine(p, lang) })) > 1
	isHeading := map[string]bool{}
	for _, block := range doc.Blocks {
		isHeading[block.Text] = isHeading[block.Text] || block.Kind == page.Heading
	}
	for i := 0; i < len(doc.Passages); i++ {
		passage := doc.Passages[i]
		if isTitleLine(passage, lang) && (hasTitleLines || headingNumber.MatchString(doc.Blocks[passage.Block].Text)) {
			titleLine = passage
			continue
		} else if titleLine != nil && isPastClause(titleLine, passage) {
			titleLine = nil
		}
		p := &point{Passage: passage, quote: withIntroduced(passage), lang: lang, relevance: 1, merit: 1}
		if p.text = p.quote[:1].Text(); len(p.quote) > 1 {
			var lines []string
			for _, line := range p.quote[1:] {
				lines = append(lines, strings.TrimRight(line.Text, ",;"))
			}
			p.text, i = p.text+" "+strings.Join(lines, "; "), i+len(lines)
		}
		if takesAll || isSentence(passage, lang) && !isHeading[passage.Text] { // A table of contents repeats the headings.
			p.headings = headingsOf(passage, titleLine)
			points = append(points, p)
		}
	}
	return points
}

// isTitleLine reports whether a line of the user's file serves as a heading, though nothing marks it as one: it has a few
// words, with capitals, and stands alone above a paragraph.
func isTitleLine(p *evidence.Passage, lang *language.Language) bool {
	const mostWords, shortestParagraph = 8, 120
	if !p.Doc.Private || len(p.Headings) > 1 || p.Kind == page.Row || p.Kind == page.Code || p.Block+1 == len(p.Doc.Blocks) {
		return false
	}
	line, next := headingNumber.ReplaceAllString(p.Doc.Blocks[p.Block].Text, ""), p.Doc.Blocks[p.Block+1]
	words := lang.Keywords(line)
	return len(words) > 0 && len(words) <= mostWords && len(where(words, language.IsCapitalised)) == len(words) && !lang.CapitalNouns &&
		!strings.ContainsAny(line, ":0123456789") && next.Kind != page.Row && len(next.Text) >= shortestParagraph
}

// isPastClause reports whether a passage has a number that is not under that of a title line.
func isPastClause(titleLine, p *evidence.Passage) bool {
	numberOf := func(p *evidence.Passage) string {
		return strings.Trim(headingNumber.FindString(p.Doc.Blocks[p.Block].Text), ". ")
	}
	return numberOf(titleLine) != "" && numberOf(p) != "" && !strings.HasPrefix(numberOf(p), numberOf(titleLine)+".")
}

func headingsOf(p, titleLine *evidence.Passage) (headings []string) {
	for _, heading := range p.Headings {
		if heading != p.Doc.Title && heading != p.Doc.Subject {
			headings = append(headings, headingOf(heading))
		}
	}
	if titleLine != nil && slices.Equal(titleLine.Headings, p.Headings) {
		headings = append(headings, headingOf(titleLine.Text))
	}
	return headings
}

// withIntroduced adds to a sentence that ends in a colon the line of code, the quotation or the few short items after it.
func withIntroduced(p *evidence.Passage) evidence.Quote {
	const longestLine, mostLines = 90, 8
	rest := p.Doc.Passages[p.Index+1:]
	switch {
	case !strings.HasSuffix(p.Text, ":") || len(rest) == 0 || rest[0].Kind == page.Row,
		rest[0].Kind == page.ListItem && p.Kind == page.ListItem:
		return evidence.Quote{p}
	case rest[0].Kind == page.Paragraph && goesOn(p, rest[0]):
		return evidence.Quote{p, rest[0]}
	case rest[0].Kind == page.Paragraph:
		return evidence.Quote{p}
	}
	count := 1
	for count < len(rest) && rest[0].Kind == page.ListItem && p.Doc.Blocks[rest[count].Block].Group == p.Doc.Blocks[rest[0].Block].Group {
		count++
	}
	isLong := func(line *evidence.Passage) bool {
		return len(line.Text) > longestLine || strings.Contains(line.Text, "\n")
	}
	if count > mostLines || slices.ContainsFunc(rest[:count], isLong) {
		return evidence.Quote{p}
	}
	return p.Doc.Passages[p.Index : p.Index+1+count]
}

// goesOn reports whether a paragraph is a label's value or a quotation. Any other may follow a formula or a picture that
// the colon stood before.
func goesOn(p, next *evidence.Passage) bool {
	const longestLabel = 3 // words
	opener, _ := utf8.DecodeRuneInString(next.Text)
	return len(next.Text) <= longestSentence && slices.Equal(next.Headings, p.Headings) &&
		(len(strings.Fields(p.Text)) <= longestLabel || unicode.Is(unicode.Quotation_Mark, opener))
}

var sentenceEnd = regexp.MustCompile(`[.!:;。！।]["'”’»)]*$`)

// statementEnd matches program code that a document has laid out as text.
var statementEnd = regexp.MustCompile(`\) ?;$|[{}]\s|\s[!=<>]=\s`)

// isSentence tells prose from captions, menus and references, which lack a full stop or the small words of a sentence.
// People's own short notes and lists are terser.
func isSentence(p *evidence.Passage, lang *language.Language) bool {
	const fewestWords, fewestInNotes, leastSmallShare = 6, 3, 0.15
	if p.Kind == page.Code || p.Kind == page.Row || len(p.Text) > longestSentence || statementEnd.MatchString(p.Text) {
		return false
	} else if p.Doc.Private && (len(p.Doc.Passages) <= longestNotes || p.Kind == page.ListItem) {
		return len(p.Terms()) >= fewestInNotes && (p.Kind == page.ListItem || sentenceEnd.MatchString(p.Text))
	}
	words := language.Words(p.Text)
	small := where(words, func(word string) bool { return lang.IsStop(word) && !language.IsCapitalised(word) })
	opener, _ := utf8.DecodeRuneInString(p.Text)
	return len(p.Terms()) >= fewestWords && sentenceEnd.MatchString(p.Text) && !unicode.IsSymbol(opener) &&
		(!lang.HasPack() || float64(len(small)) >= leastSmallShare*float64(len(words)))
}

// linkContexts ties a list's item to the line that introduces it, which may turn it around. It ties a sentence to the
// one before it when it opens with a small word with which these documents seldom open a paragraph.
func linkContexts(points []*point) {
	opener := func(p *point) string { return strings.SplitN(p.Text, " ", 2)[0] }
	uses, openings, allOpenings := map[string]float64{}, map[string]float64{}, 0.0
	for _, p := range points {
		if uses[opener(p)]++; p.Previous() == nil {
			openings[opener(p)]++
			allOpenings++
		}
	}
	var introduction *point
	for i, p := range points {
		if i > 0 && p.Previous() == points[i-1].Passage {
			p.previous = points[i-1]
		}
		word := opener(p)
		isSmall := p.lang.IsStop(word) || strings.HasSuffix(word, ",")
		switch {
		case strings.HasSuffix(p.text, ":"):
			introduction = p
		case p.Previous() == nil && introduction != nil && p.Doc == introduction.Doc && p.Lead == introduction.Text:
			p.context = introduction
		case p.previous != nil && isSmall && openings[word]/uses[word] < allOpenings/float64(2*len(points)):
			p.context = p.previous
		}
	}
}
