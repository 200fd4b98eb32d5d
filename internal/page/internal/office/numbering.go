package office

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// deepestList is how many levels a list can have.
const deepestList = 10

// counter numbers the items of one list. A word processor stores no numbers, only the rules for them.
type counter struct {
	values [deepestList]int
	begun  [deepestList]bool
}

// next counts an item, after which the levels below it start again.
func (c *counter) next(depth, start int) {
	if c.values[depth]++; !c.begun[depth] {
		c.values[depth], c.begun[depth] = start, true
	}
	clear(c.begun[depth+1:])
}

// numeral writes a number in a style that is named by its first value: 1, 01, a, A, i or I.
func numeral(n int, style string) string {
	const largestRoman, largestLettered = 3999, 260
	text := ""
	switch style = strings.TrimSpace(style); {
	case style == "01" && n >= 0 && n < 10:
		return "0" + strconv.Itoa(n)
	case strings.EqualFold(style, "a") && n > 0 && n <= largestLettered:
		text = strings.Repeat(string(rune('a'+(n-1)%26)), 1+(n-1)/26)
	case strings.EqualFold(style, "i") && n > 0 && n <= largestRoman:
		signs := strings.Fields("m cm d cd c xc l xl x ix v iv i")
		for i, worth := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
			text, n = text+strings.Repeat(signs[i], n/worth), n%worth
		}
	default:
		return strconv.Itoa(n)
	}
	if style != strings.ToLower(style) {
		return strings.ToUpper(text)
	}
	return text
}

var plainLabel = regexp.MustCompile(`^(\d{1,3})[.)]?$`)

// setLabel gives an item or a heading its number. A label such as "4.2" or "(a)" becomes part of the text.
func setLabel(n *html.Node, label string) {
	const longest = 80
	if plain := plainLabel.FindStringSubmatch(label); plain != nil && n.DataAtom == atom.Li {
		n.Attr = append(n.Attr, html.Attribute{Key: "value", Val: plain[1]})
	} else if label != "" && len(label) <= longest {
		addText(n, label+" ")
	}
}

// listFor is the kind of list in which an item with this label shows no second number.
func listFor(label string) atom.Atom { return list(plainLabel.MatchString(label)) }

func number(text string, otherwise int) int {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return otherwise
}
