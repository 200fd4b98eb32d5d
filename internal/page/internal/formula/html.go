package formula

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
)

var (
	pictureClass = regexp.MustCompile(`(?i)(?:^|[\s_-])(?:math|tex|latex|equation|formula)(?:$|[\s_-])`)
	styled       = regexp.MustCompile(`(?s)^\{\\(?:display|text|script)style\s*(.*)\}$`)
)

// In gives the formula that an element shows: MathML on one line, or else the TeX that it was drawn from.
func In(n *html.Node) (text string, isFormula bool) {
	switch {
	case n.Data == "math":
		return cmp.Or(strings.TrimSpace(MathML(n)), tex(dom.Attr(n, "alttext"))), true
	case n.Data == "mjx-container", dom.HasClass(n, "katex", "MathJax"): // these hold it twice, once to be drawn
		for inner := range n.Descendants() {
			if inner.Type == html.ElementNode && inner.Data == "math" {
				return In(inner)
			}
		}
	case n.DataAtom == atom.Script && strings.HasPrefix(dom.Attr(n, "type"), "math/tex"):
		return tex(dom.Text(n)), true
	case n.DataAtom == atom.Img && (pictureClass.MatchString(dom.Attr(n, "class")) || dom.HasClass(n.Parent, "math")):
		return tex(dom.Attr(n, "alt")), true
	}
	return "", false
}

func tex(source string) string {
	return strings.TrimSpace(styled.ReplaceAllString(strings.TrimSpace(source), "$1"))
}

// invisible drops the operators that mark a product or a call, and take no room.
var invisible = strings.NewReplacer("\u2061", " ", "\u2062", "", "\u2063", ",", "\u2064", " ")

// MathML writes an element of presentation MathML on one line.
func MathML(n *html.Node) string {
	var parts []string
	for child := range n.ChildNodes() {
		if child.Type == html.ElementNode {
			parts = append(parts, MathML(child))
		}
	}
	part := func(i int) string {
		if i < len(parts) {
			return strings.TrimSpace(parts[i])
		}
		return ""
	}
	switch n.Data {
	case "annotation", "annotation-xml", "mphantom":
		return ""
	case "mi", "mn", "mo", "ms":
		text := invisible.Replace(dom.Text(n))
		if n.Data == "mi" && utf8.RuneCountInString(text) > 1 { // a name, such as sin
			return " " + text + " "
		}
		return text
	case "mtext", "mspace":
		return " " + dom.Text(n) + " "
	case "msup", "mover":
		return base(part(0)) + Power(part(1)) + after(part(1))
	case "msub", "munder":
		return part(0) + Lowered(part(1)) + after(part(1))
	case "msubsup", "munderover":
		return part(0) + Lowered(part(1)) + Power(part(2)) + after(part(2))
	case "mfrac":
		if strings.TrimRight(dom.Attr(n, "linethickness"), "emptx") == "0" { // a binomial coefficient
			return part(0) + "; " + part(1)
		}
		return Fraction(part(0), part(1))
	case "msqrt":
		return Root("", strings.Join(parts, ""))
	case "mroot":
		return Root(part(1), part(0))
	case "mfenced":
		return cmp.Or(dom.Attr(n, "open"), "(") + strings.Join(parts, ", ") + cmp.Or(dom.Attr(n, "close"), ")")
	case "mtable":
		return strings.Join(parts, "; ")
	case "mtr":
		return strings.Join(parts, " ")
	}
	return strings.Join(parts, "")
}

// base brackets what a power applies to, if it is a sum or a quotient.
func base(text string) string {
	if utf8.RuneCountInString(text) > 1 && strings.ContainsAny(text, "+-−/") && !strings.HasSuffix(text, ")") {
		return "(" + text + ")"
	}
	return text
}

// after parts a script of one letter from the symbol that follows it.
func after(script string) string {
	if figures.MatchString(script) || !single.MatchString(script) {
		return ""
	}
	return " "
}
