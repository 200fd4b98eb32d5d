package brief

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/itlightning/dateparse"

	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// Kind is the shape of a value.
type Kind int

// The kinds. A Name is a run of capitalised words, and a Code mixes letters and digits.
const (
	Phrase Kind = iota
	Name
	Code
	Email
	Address
	Phone
	Date
	Time
	Number
)

// Value is a span of the task that could be typed.
type Value struct {
	Text   string
	Kind   Kind
	Quoted bool
	// Day is set for a Date.
	Day time.Time
	// From and To are its first token and the one after its last.
	From, To int
}

type span struct{ start, end int }

var quotation = regexp.MustCompile(`"([^"]+)"|“([^”]+)”|„([^“]+)“|«\s*([^»]+?)\s*»|(?:^|[\s(])['‘](.+?)['’](?:$|[\s.,;:!?)])`)

func quotations(text string) (spans []span) {
	for _, match := range quotation.FindAllStringSubmatchIndex(text, -1) {
		for group := 2; group < len(match); group += 2 {
			if match[group] >= 0 {
				spans = append(spans, span{match[group], match[group+1]})
			}
		}
	}
	return spans
}

var (
	// fieldLabel matches the label in "City: Leeds", with what parts it from the value before.
	fieldLabel = regexp.MustCompile(`(?i)(?:^|[,;.:]\s+|\n\s*|\s(?:with|and)\s+)((?:\pL+[ -]){0,2}\pL+):[ \t]+`)
	valueEnd   = regexp.MustCompile(`;|\n|\pL{3}(\.\s)|\d(\.\s)|[.,]?\s*$|,? (?:and )?then |,? and (?:submit|save|send|click|press)\b`)
)

// labelledValues finds the values of a task that is written as "Label: value", which stand as if they were quoted.
// One such label is enough only at the start of a later sentence, since a colon may also open a list of anything.
func labelledValues(text string, quotes []span) (values []span) {
	labels := fieldLabel.FindAllStringSubmatchIndex(text, -1)
	for i, label := range labels {
		value := span{label[1], len(text)}
		if i+1 < len(labels) {
			value.end = labels[i+1][0]
		}
		end := valueEnd.FindStringSubmatchIndex(text[value.start:value.end])
		value.end = value.start + max(end[0], end[2], end[4])
		isQuoted := slices.ContainsFunc(quotes, func(q span) bool { return q.start < value.end && value.start <= q.end })
		isField := len(labels) > 1 || strings.ContainsAny(text[label[0]:label[2]], ".\n")
		if isField && !isQuoted && value.end > value.start && !strings.Contains(text[value.start:value.end], ": ") && !words.Task.Verb.Starts(text[label[2]:label[3]]) {
			values = append(values, value)
		}
	}
	return values
}

var numericDate = regexp.MustCompile(`\b(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})\b`)

// shapes are tried in order, and no two values overlap.
var shapes = []struct {
	kind  Kind
	shape *regexp.Regexp
}{
	{Email, regexp.MustCompile(`[\pL\pN._%+-]+@[\pL\pN-]+(?:\.[\pL\pN-]+)+`)},
	{Address, regexp.MustCompile(`https?://\S*[^\s.,;]`)},
	{Date, numericDate},
	{Time, regexp.MustCompile(`(?i)\b(?:\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d)\b`)},
	{Phone, regexp.MustCompile(`[+(]?\b\d[\d ()-]{5,}\d\b`)},
	{Name, regexp.MustCompile(`\b\d+[a-z]?(?: \p{Lu}\p{Ll}+){2,}`)},
	{Code, regexp.MustCompile(`\b[A-Z]{1,2}\d[A-Z\d]? (?:\d[A-Z]{2}|[A-Z]{3})\b|\b(?:\pL+[-_]?\d|\d+[-_]?\p{Lu}|\pL+_\pL)[\pL\pN_-]*`)},
	{Number, regexp.MustCompile(`\b\d+(?:[.,]\d+)*\b`)},
}

func (b *Brief) findValues(quotes []span) {
	for _, q := range quotes {
		b.addValue(q, KindOf(b.Text[q.start:q.end]), true)
	}
	for _, moment := range check.Moments(b.Text) {
		if start := strings.Index(b.Text, moment.Text); moment.HasDay && start >= 0 {
			b.addValue(span{start, start + len(moment.Text)}, Date, false)
		}
	}
	for _, s := range shapes {
		for _, at := range s.shape.FindAllStringIndex(b.Text, -1) {
			b.addValue(span{at[0], at[1]}, s.kind, false)
		}
	}
	for i := 0; i < len(b.Tokens); i++ {
		if _, isNumber := b.Language.Number(b.Tokens[i].Text); isNumber && !b.Tokens[i].Filler {
			b.addValue(span{b.Tokens[i].Start, b.Tokens[i].End}, Number, false)
		}
		end := i
		for end < len(b.Tokens) && b.isNamePart(end) && (end == i || strings.Trim(b.Gap(end), " -") == "") {
			end++
		}
		if end > i {
			b.addValue(span{b.Tokens[i].Start, b.Tokens[end-1].End}, Name, false)
		}
	}
	slices.SortFunc(b.Values, func(x, y Value) int { return x.From - y.From })
	b.valueAt = make([]*Value, len(b.Tokens))
	for i, value := range b.Values {
		for token := value.From; token < value.To; token++ {
			b.valueAt[token] = &b.Values[i]
		}
	}
}

func (b *Brief) isNamePart(i int) bool {
	token := b.Tokens[i]
	opens := i == 0 || b.Tokens[i-1].Clause != token.Clause
	isGermanNoun := !opens && b.Language.Code == "de" && b.Grammar.Article.Is(b.Tokens[i-1].Text)
	return !opens && !isGermanNoun && !token.Named && language.IsCapitalised(token.Text) && token.Text != "I"
}

// KindOf gives the kind whose shape all of text has.
func KindOf(text string) Kind {
	if moments := check.Moments(text); len(moments) == 1 && moments[0].HasDay && moments[0].Text == text {
		return Date
	}
	for _, s := range shapes {
		if s.shape.FindString(text) == text {
			return s.kind
		}
	}
	if fields := strings.Fields(text); len(fields) <= 3 && !slices.ContainsFunc(fields, func(f string) bool { return !language.IsCapitalised(f) }) {
		return Name
	}
	return Phrase
}

func (b *Brief) addValue(at span, kind Kind, isQuoted bool) {
	value := Value{Text: b.Text[at.start:at.end], Kind: kind, Quoted: isQuoted, From: -1}
	for i, token := range b.Tokens {
		if token.End > at.start && token.Start < at.end {
			if token.Named || !isQuoted && (token.Start < at.start || token.End > at.end) {
				return
			}
			if value.To = i + 1; value.From < 0 {
				value.From = i
			}
		}
	}
	if value.From < 0 {
		return
	}
	if kind == Date {
		value.Day = b.day(value.Text)
	}
	for i := value.From; i < value.To; i++ {
		b.Tokens[i].Named = true
		b.Tokens[i].Filler = kind == Name && !isQuoted && b.Tokens[i].Filler && value.To-value.From == 1 && words.Task.Manner.Is(value.Text)
	}
	b.Values = append(b.Values, value)
}

// day takes the month first only in English, with slashes, and where that gives a date.
func (b *Brief) day(text string) time.Time {
	if moments := check.Moments(text); !numericDate.MatchString(text) && len(moments) > 0 {
		return moments[0].Time
	}
	isMonthFirst := b.Language.IsEnglish() && strings.Contains(text, "/")
	day, _ := dateparse.ParseAny(strings.ReplaceAll(text, ".", "/"), dateparse.PreferMonthFirst(isMonthFirst), dateparse.RetryAmbiguousDateWithSwap(true))
	return day
}

// ValueAt gives the value that a token is part of, or nil.
func (b *Brief) ValueAt(token int) *Value { return b.valueAt[token] }

// After gives the plain words that follow a token as a value, as in "set the title to summer plans".
func (b *Brief) After(token int) (Value, bool) {
	isOpen := func(i int) bool { return i < len(b.Tokens) && b.Tokens[i].Clause == b.Tokens[token].Clause }
	from := token + 1
	for isOpen(from) && !b.Tokens[from].Named && !strings.Contains(b.Gap(from), ",") && words.Task.Lead.Is(b.Tokens[from].Text) {
		from++
	}
	to := from
	for isOpen(to) && !b.Tokens[to].Quoted && !strings.ContainsAny(b.Gap(to), ",(") && !words.Task.Ends.Is(b.Tokens[to].Text) {
		to++
	}
	if to == from || !slices.ContainsFunc(b.Tokens[from:to], func(t Token) bool { return !t.Filler }) {
		return Value{}, false
	}
	if whole := b.ValueAt(from); whole != nil && (whole.To >= to || whole.Kind != Name && whole.Kind != Number) {
		return *whole, true
	}
	if last := b.ValueAt(to - 1); last != nil && (last.Kind == Code || last.Kind == Email) && last.From == from+1 && !b.Tokens[from].Named {
		return *last, true // The word before it says what it is.
	}
	return b.Span(from, to), true
}

// IsMoney reports whether a currency's sign stands beside a value.
func (b *Brief) IsMoney(value Value) bool {
	before, after := b.Text[:b.Tokens[value.From].Start], b.Text[b.Tokens[value.To-1].End:]
	return value.Kind == Number && (strings.TrimRight(before, "$€£") != before || strings.HasPrefix(strings.TrimSpace(after), "€"))
}

// IsCount reports whether a value says how many, as in "3 mugs".
func (b *Brief) IsCount(value Value) bool {
	isFollowed := value.To < b.ClauseOf(value.From).To
	return value.Kind == Number && isFollowed && len(value.Text) <= len("twelve") && !b.IsMoney(value) && !b.Tokens[value.To].Filler &&
		(b.Tokens[value.From-min(value.From, 1)].Leads || strings.HasSuffix(b.Tokens[value.To].Text, "s"))
}

// Span gives the tokens from one up to another as a value.
func (b *Brief) Span(from, to int) Value {
	text := b.Text[b.Tokens[from].Start:b.Tokens[to-1].End]
	return Value{Text: text, Kind: KindOf(text), From: from, To: to}
}

// Find gives the span of the task that text repeats, whatever its case and the punctuation around it.
func (b *Brief) Find(text string) (Value, bool) {
	stems := words.Stems(strings.TrimFunc(text, unicode.IsPunct))
	for from := 0; len(stems) > 0 && from+len(stems) <= len(b.Tokens); from++ {
		to := from + len(stems)
		if slices.EqualFunc(b.Tokens[from:to], stems, func(t Token, stem string) bool { return t.Stem == stem }) {
			if whole := b.ValueAt(from); whole != nil && whole.From == from && whole.To == to {
				return *whole, true
			}
			return b.Span(from, to), true
		}
	}
	return Value{}, false
}
