package answer

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

var (
	gapLabel = regexp.MustCompile(
		`(?i)^\PL*(not found|nicht gefunden|no encontrado|introuvable|non trovato|não encontrado|niet gevonden)`)
	viewLabel = regexp.MustCompile(`(?i)^\PL*(opinion|recommendation|meinung|empfehlung|opinión|recomendación|avis|` +
		`recommandation|opinione|raccomandazione|opinião|recomendação|mening|aanbeveling)\s*:`)
	// escapeOrMarks takes escaped characters first, so that a page's own "\[1\]" is no mark.
	escapeOrMarks = regexp.MustCompile(`\\.|(?:\s*\[\d+\])+[.,;]?`)
	// sentenceEnd passes over short and capitalised words before a full stop, which may be abbreviations.
	sentenceEnd = regexp.MustCompile(`(?:\pL\p{Ll}{5}|[\s-]\p{Ll}{4,5}|\d{2}|\))[.!?]\s+\p{Lu}|\?\s+\p{Lu}`)
	digits      = regexp.MustCompile(`\d+`)
	codeEscaper = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `&`, `\&`)
)

// line is a line of text without its emphasis, and still escaped.
type line struct {
	escaped string
	// lead is the bold text with which it begins, and bold is all of its bold texts.
	lead string
	bold []string
}

// span is text and the marks that follow it.
type span struct {
	text  string
	marks []int
}

func (r *reader) lines(block ast.Node) []line {
	lines := []line{{}}
	r.inline(block, &lines)
	return lines
}

func (r *reader) inline(parent ast.Node, lines *[]line) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		current := len(*lines) - 1
		switch node := node.(type) {
		case *ast.Text:
			value := string(node.Segment.Value(r.source))
			if parent.Kind() == ast.KindCodeSpan {
				value = codeEscaper.Replace(value)
			}
			(*lines)[current].escaped += value
			if node.SoftLineBreak() || node.HardLineBreak() {
				*lines = append(*lines, line{})
			}
		case *ast.Emphasis:
			start := len((*lines)[current].escaped)
			r.inline(node, lines)
			if node.Level == 2 {
				(*lines)[current].noteBold(start)
			}
		default:
			r.inline(node, lines)
		}
	}
}

// noteBold notes that the line is bold from start to its present end.
func (l *line) noteBold(start int) {
	bold := line{escaped: l.escaped[start:]}.text()
	l.bold = append(l.bold, bold)
	if start == 0 {
		l.lead = bold
	}
}

// leadOf is the bold text with which one of the line's spans begins.
func (l line) leadOf(s span) string {
	for _, bold := range l.bold {
		if strings.HasPrefix(s.text, bold) {
			return bold
		}
	}
	return ""
}

func (l *line) extend(more line) {
	l.escaped += " " + more.escaped
	l.bold = append(l.bold, more.bold...)
}

func joined(lines []line) line {
	whole := lines[0]
	for _, l := range lines[1:] {
		whole.extend(l)
	}
	return whole
}

// unwrapped joins the lines that only continue the one before.
func unwrapped(lines []line) []line {
	whole := lines[:1:1]
	for _, l := range lines[1:] {
		last := &whole[len(whole)-1]
		if last.level() > 0 || gapLabel.MatchString(last.escaped) || l.level() > 0 || l.lead != "" || l.isLabelled() {
			whole = append(whole, l)
		} else {
			last.extend(l)
		}
	}
	return whole
}

func (l line) isLabelled() bool {
	return gapLabel.MatchString(l.escaped) || viewLabel.MatchString(l.escaped)
}

// level is the line's depth as a label, or 0 when it is none.
func (l line) level() int {
	switch plain := l.text(); {
	case l.isLabelled():
		return 0
	case l.lead != "" && !hasWords(strings.TrimPrefix(plain, l.lead)):
		return boldLevel
	case strings.HasSuffix(plain, ":"):
		return colonLevel
	}
	return 0
}

func (l line) text() string { return textOf(l.spans()) }
func (l line) marks() []int { return marksOf(l.spans()) }

func (l line) spans() []span {
	var spans []span
	start := 0
	for _, at := range escapeOrMarks.FindAllStringIndex(l.escaped, -1) {
		if l.escaped[at[0]] == '\\' {
			continue
		}
		s := span{text: unescape(l.escaped[start:at[0]])}
		for _, mark := range digits.FindAllString(l.escaped[at[0]:at[1]], -1) {
			id, _ := strconv.Atoi(mark) // a number out of range is no citation's, and is reported as such
			s.marks = append(s.marks, id)
		}
		spans, start = append(spans, s), at[1]
	}
	if rest := unescape(l.escaped[start:]); rest != "" {
		spans = append(spans, span{text: rest})
	}
	return spans
}

var escapeOrEntity = regexp.MustCompile(`\\.|&#?\w+;`)

func unescape(escaped string) string {
	return strings.TrimSpace(escapeOrEntity.ReplaceAllStringFunc(escaped, func(match string) string {
		return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations([]byte(match)))))
	}))
}

func textOf(spans []span) string {
	var texts []string
	for _, s := range spans {
		texts = append(texts, s.text)
	}
	return strings.Join(texts, " ")
}

func marksOf(spans []span) (marks []int) {
	for _, s := range spans {
		marks = append(marks, s.marks...)
	}
	return marks
}

// CutSentence parts text after its first sentence. The rest is empty when there is only one.
func CutSentence(text string) (first, rest string) {
	at := sentenceEnd.FindStringIndex(text)
	if at == nil {
		return text, ""
	}
	end := strings.LastIndexAny(text[:at[1]], ".!?") + 1
	return text[:end], strings.TrimSpace(text[end:])
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}
