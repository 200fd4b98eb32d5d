package reports

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// blockStart matches up to the character that would make a line a heading, a quotation, a list or a rule.
	blockStart = regexp.MustCompile(`^(?:(>)|(#)#*(?: |$)|([-+*])(?: |$)|([-=:*])[-=:* ]*$|\d{1,9}([.)])(?: |$))`)
	entity     = regexp.MustCompile(`&(#?[0-9A-Za-z]{1,32};)`)
)

// Escape turns text into one line of Markdown that shows as that text, in a paragraph, a heading, a list item
// or a table cell. White space is collapsed and trimmed, and control characters are dropped. Only characters
// that could mean something get a backslash. Brackets always do, so that text never becomes a citation mark.
func Escape(text string) string {
	text = oneLine(text)
	opener := -1
	if match := blockStart.FindStringSubmatchIndex(text); match != nil {
		opener = max(match[2], match[4], match[6], match[8], match[10])
	}
	closer := len(strings.TrimRight(text, "#"))
	entities := map[int]bool{}
	for _, span := range entity.FindAllStringIndex(text, -1) {
		entities[span[0]] = true
	}
	mayHoldEmail := strings.Contains(text, "@")

	var escaped strings.Builder
	var before rune
	for i, r := range text {
		var after rune
		for _, after = range text[i+len(string(r)):] {
			break
		}
		special := i == opener
		switch r {
		case '`', '[', ']', '|':
			special = true
		case '\\':
			special = after == 0 || after <= unicode.MaxASCII && after != ' ' && !isWordLetter(after)
		case '*':
			special = before != ' ' || after != ' '
		case '_':
			special = !isWordLetter(before) || !isWordLetter(after)
		case '~':
			special = before != 0 && before != ' ' || !unicode.IsDigit(after)
		case '<':
			special = after != ' ' && (mayHoldEmail || after != '=' && !unicode.IsDigit(after))
		case '&':
			special = entities[i]
		case '#':
			special = special || i == closer && before == ' '
		}
		if special {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
		before = r
	}
	return escaped.String()
}

// CodeBlock puts text in a fenced block that nothing in it can close. The block ends without a line feed.
func CodeBlock(text string) string {
	text = strings.Trim(printable(text), "\n")
	longest := 2
	for ticks := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(ticks))
	}
	fence := strings.Repeat("`", longest+1)
	return fence + "\n" + text + "\n" + fence
}

func isWordLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// printable drops the characters that command a terminal or reorder text, and makes every line end in a line feed.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case strings.ContainsRune("\r\v\f\u0085\u2028\u2029", r):
			return '\n'
		case unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// oneLine is printable text with single spaces between its words. No-break spaces stay within it.
func oneLine(text string) string {
	words := strings.FieldsFunc(printable(text), func(r rune) bool { return r == ' ' || r == '\n' || r == '\t' })
	return strings.TrimSpace(strings.Join(words, " "))
}
