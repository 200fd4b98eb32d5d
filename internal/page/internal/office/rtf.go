package office

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

var (
	rtfCharacters = map[string]string{
		"tab": "\t", "emdash": "—", "endash": "–", "emspace": " ", "enspace": " ", "bullet": "•", "lquote": "‘", "rquote": "’",
		"ldblquote": "“", "rdblquote": "”", "~": " ", "_": "-", "nestcell": " ",
	}
	// rtfSkipped are the groups that hold no text of the document, and are not marked with \* as such.
	rtfSkipped = strings.Fields("colortbl stylesheet info pict objdata fldinst listtable listoverridetable revtbl nonshppict sn sv shprslt xe tc nonesttables")
	// rtfCodePages are those of the values of \fcharset.
	rtfCodePages = map[int]int{
		77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250,
	}
	codePageNames = map[int]string{932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh", 65001: "utf-8"}
	hasFigures    = regexp.MustCompile(`[\pL\d]{2}|\d|\pL[.)]`)
)

// rtfGroup is what holds until the end of a pair of braces.
type rtfGroup struct {
	into                    *rtfStory
	skipped, inFontTable    bool
	struck, deleted, hidden bool
	isLabel                 bool
	shift, font             int
	substitutes             int // how many characters follow \u for readers that do not know it
}

// rtfStory is a flow of paragraphs: the body, the headers, or the notes.
type rtfStory struct {
	root, paragraph, row, cell *html.Node
	label                      string
	inTable                    bool
	level                      int // of a heading
}

func newStory() *rtfStory {
	return &rtfStory{root: add(nil, atom.Body), paragraph: add(nil, atom.Span)}
}

type rtfReader struct {
	rtfGroup
	outer               []rtfGroup
	rest                []byte
	body, header, notes *rtfStory
	codePage            int
	fontPages           map[int]int
	pending             []byte // text that is still to be decoded, since a character may take two bytes
	unread              []string
	toSkip              int
	highSurrogate       rune
}

// RTF reads a Rich Text document as it stands with its tracked changes accepted. Notes and footers come at the end.
func RTF(data []byte) (Document, error) {
	const format = "a Rich Text document"
	data = bytes.TrimLeft(data, "\ufeff \r\n")
	if !bytes.HasPrefix(data, []byte(`{\rtf`)) {
		return Document{}, refusal.Damaged(format, errors.New("it does not start like one"))
	}
	r := &rtfReader{rest: data, body: newStory(), header: newStory(), notes: newStory(), codePage: 1252, fontPages: map[int]int{}}
	r.into, r.substitutes = r.body, 1
	for r.step(); len(r.outer) > 0; r.step() {
		if len(r.outer) > maxDepth {
			return Document{}, refusal.TooDeep(maxDepth)
		} else if len(r.rest) == 0 {
			return Document{}, refusal.Damaged(format, errors.New("its end is missing"))
		}
	}
	r.body.endParagraph()
	r.body.root.AppendChild(r.notes.root)
	return Document{Body: r.body.root, Header: r.header.root, Unread: r.unread}, nil
}

func (r *rtfReader) step() {
	next := r.rest[0]
	r.rest = r.rest[1:]
	switch next {
	case '{':
		r.flush()
		r.outer = append(r.outer, r.rtfGroup)
	case '}':
		r.flush()
		inner, last := r.into, len(r.outer)-1
		if r.rtfGroup, r.outer, r.toSkip = r.outer[last], r.outer[:last], 0; inner != r.into {
			inner.endParagraph()
		}
	case '\\':
		r.escape()
	case '\r', '\n':
	default:
		r.addByte(next)
	}
}

func (r *rtfReader) escape() {
	word := r.take(func(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' })
	if word != "" {
		digits := ""
		if len(r.rest) > 1 && r.rest[0] == '-' && unicode.IsDigit(rune(r.rest[1])) {
			digits, r.rest = "-", r.rest[1:]
		}
		digits += r.take(func(c byte) bool { return c >= '0' && c <= '9' })
		r.rest = bytes.TrimPrefix(r.rest, []byte(" "))
		r.control(word, number(digits, 1))
		return
	}
	if len(r.rest) < 3 {
		return
	}
	symbol := r.rest[0]
	switch r.rest = r.rest[1:]; symbol {
	case '\'':
		if code, err := strconv.ParseUint(string(r.rest[:2]), 16, 8); err == nil {
			r.rest = r.rest[2:]
			r.addByte(byte(code))
		}
	case '\\', '{', '}':
		r.addByte(symbol)
	case '\n', '\r':
		r.control("par", 1)
	case '*': // a group that a reader may pass over
		r.skipped = r.skipped || !slices.ContainsFunc([]string{`\shpinst`, `\footnote`, `\annotation`}, func(known string) bool {
			return bytes.HasPrefix(r.rest, []byte(known))
		})
	default:
		r.control(string(symbol), 1)
	}
}

func (r *rtfReader) take(fits func(byte) bool) string {
	n := 0
	for n < len(r.rest) && fits(r.rest[n]) {
		n++
	}
	taken := string(r.rest[:n])
	r.rest = r.rest[n:]
	return taken
}

// control obeys a control word. Its argument is 1 when it has none.
func (r *rtfReader) control(word string, argument int) {
	r.flush()
	if word == "bin" {
		r.rest = r.rest[min(max(argument, 0), len(r.rest)):]
	}
	if r.skipped = r.skipped || slices.Contains(rtfSkipped, word); r.skipped {
		return
	}
	switch word {
	case "ansicpg":
		r.codePage = argument
	case "fonttbl":
		r.inFontTable = true
	case "f", "deff":
		r.font = argument
	case "fcharset":
		r.fontPages[r.font] = rtfCodePages[argument]
	case "uc":
		r.substitutes = argument
	case "u":
		r.addUnit(rune(uint16(argument)))
	case "header", "headerl", "headerr", "headerf":
		r.into = r.header
	case "footer", "footerl", "footerr", "footerf", "footnote", "annotation", "shptxt":
		r.into, r.shift = r.notes, 0
	case "mmath":
		r.addText("\ufffd")
		r.unread, r.skipped = []string{"its equations (save it as DOCX)"}, true
	case "listtext", "pntext":
		r.isLabel = true
	default:
		r.format(word, argument)
		r.into.structure(word, argument)
		r.addText(rtfCharacters[word])
	}
}

func (g *rtfGroup) format(word string, argument int) {
	switch word {
	case "plain":
		g.struck, g.deleted, g.hidden, g.shift = false, false, false, 0
	case "strike", "striked":
		g.struck = argument != 0
	case "deleted":
		g.deleted = argument != 0
	case "v":
		g.hidden = argument != 0
	case "super", "up":
		g.shift = argument
	case "sub", "dn":
		g.shift = -argument
	case "nosupersub":
		g.shift = 0
	}
}

func (r *rtfReader) addByte(b byte) {
	if r.toSkip > 0 {
		r.toSkip--
	} else if !r.skipped {
		r.pending = append(r.pending, b)
	}
}

// addUnit adds a code unit of UTF-16.
func (r *rtfReader) addUnit(unit rune) {
	switch r.toSkip = r.substitutes; {
	case !utf16.IsSurrogate(unit):
		r.addText(string(unit))
	case r.highSurrogate == 0:
		r.highSurrogate = unit
	default:
		r.addText(string(utf16.DecodeRune(r.highSurrogate, unit)))
		r.highSurrogate = 0
	}
}

func (r *rtfReader) flush() {
	if len(r.pending) == 0 {
		return
	}
	page := cmp.Or(r.fontPages[r.font], r.codePage)
	encoding, _ := charset.Lookup(cmp.Or(codePageNames[page], "windows-"+strconv.Itoa(page)))
	if encoding == nil {
		encoding = charmap.Windows1252
	}
	text, _ := encoding.NewDecoder().Bytes(r.pending) // a decoder replaces what it cannot read
	r.pending = r.pending[:0]
	r.addText(string(text))
}

func (r *rtfReader) addText(text string) {
	switch {
	case text == "", r.inFontTable, r.struck, r.deleted, r.hidden:
	case r.isLabel:
		r.into.label += text
	default:
		addText(shifted(r.into.paragraph, r.shift), text)
	}
}

func (s *rtfStory) structure(word string, argument int) {
	switch word {
	case "pard":
		s.inTable, s.level = false, 0
	case "intbl":
		s.inTable = true
	case "outlinelevel":
		s.level = argument + 1
	case "line":
		add(s.paragraph, atom.Br)
	case "par", "sect", "page":
		s.endParagraph()
	case "cell":
		s.inTable = true
		s.endParagraph()
		s.cell = nil
	case "row":
		s.row, s.cell = nil, nil
	}
}

func (s *rtfStory) endParagraph() {
	const bodyText = 10
	parent, label := s.root, strings.TrimSpace(s.label)
	if s.inTable {
		parent = s.openCell()
	}
	isItem := label != ""
	if !hasFigures.MatchString(label) {
		label = "" // a bullet
	}
	var block *html.Node
	switch {
	case s.level > 0 && s.level < bodyText:
		block = add(parent, heading(s.level))
	case isItem:
		block = addItem(parent, listFor(label), 0)
	default:
		block = add(parent, atom.P)
	}
	setLabel(block, label)
	block.AppendChild(s.paragraph)
	s.paragraph, s.label = add(nil, atom.Span), ""
}

func (s *rtfStory) openCell() *html.Node {
	if s.row == nil {
		table := s.root.LastChild
		if table == nil || table.DataAtom != atom.Table {
			table = add(s.root, atom.Table)
		}
		s.row = add(table, atom.Tr)
	}
	if s.cell == nil {
		s.cell = add(s.row, atom.Td)
	}
	return s.cell
}
