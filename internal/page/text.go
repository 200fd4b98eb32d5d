package page

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

var listMarker = regexp.MustCompile(`^\s*(?:[-*•◦▪‣●○■\x{f000}-\x{f0ff}]|(\d{1,3})[.)])\s+`)

func readText(_ context.Context, in source) (*Page, error) {
	text, err := plainUTF8(in)
	if err != nil {
		return nil, err
	}
	var w flow
	w.readPlain(string(text))
	return &Page{Blocks: w.blocks}, nil
}

// readPlain takes blank lines for the ends of paragraphs, and joins lines that were wrapped.
func (w *flow) readPlain(text string) {
	previous := ""
	for row := range strings.Lines(unboxed(text)) {
		marker := listMarker.FindStringSubmatch(row)
		if marker != nil || !wraps(previous, strings.TrimSpace(row)) {
			w.flush()
		}
		if marker != nil {
			if len(w.blocks) == 0 || w.blocks[len(w.blocks)-1].Kind != ListItem {
				w.list = Block{Level: 1, Group: w.newGroup()}
			}
			w.inItem, w.list.Ordered = true, marker[1] != ""
			w.list.Number, _ = strconv.Atoi(marker[1]) // a bullet has none
			row = row[len(marker[0]):]
		}
		if brokenAtHyphen.MatchString(previous[max(0, len(previous)-utf8.UTFMax-1):]) {
			w.line.spaced, row = false, strings.TrimLeft(row, " \t")
		}
		w.line.write(row)
		previous = strings.TrimSpace(row)
	}
	w.flush()
	w.inItem = false
}

// box finds text in a frame of asterisks, and frame the parts of that frame.
var (
	box   = regexp.MustCompile(`(?m)^ *\*{10,} *\n(?: *\*.*\* *\n)+ *\*{10,} *$`)
	frame = regexp.MustCompile(`(?m)^ *\*+ *| *\* *$`)
)

// unboxed takes the frame off such text, each line of which would else be an entry of a list.
func unboxed(text string) string {
	if !strings.Contains(text, "**********") {
		return text
	}
	return box.ReplaceAllStringFunc(text, func(boxed string) string { return frame.ReplaceAllString(boxed, "") })
}

// brokenAtHyphen finds a line that ends inside a word such as "non-refundable".
var brokenAtHyphen = regexp.MustCompile(`[\pL\d]-$`)

var labelled = regexp.MustCompile(`^\p{Lu}[\p{L} ]{0,30}:\s`)

// wraps reports whether a line goes on in the next, as prose does and a list of "Name: value" lines does not.
func wraps(line, next string) bool {
	const narrowestWrap = 50
	first, _ := utf8.DecodeRuneInString(next)
	return next != "" && (unicode.IsLower(first) || len(line) >= narrowestWrap && !labelled.MatchString(next))
}

// colourCode finds what output copied from a terminal has around its words.
var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// plainUTF8 is the text of a file in a format that is all text, with Unix line ends.
func plainUTF8(in source) ([]byte, error) {
	text, err := UTF8(in.data, in.contentType)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, fmt.Errorf("%w: it holds binary data, not text; save it again as UTF-8", refusal.ErrDamaged)
	}
	text = colourCode.ReplaceAll(text, nil)
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n")), nil
}
