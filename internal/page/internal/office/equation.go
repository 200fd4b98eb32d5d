package office

import (
	"strings"

	"github.com/beevik/etree"
	"golang.org/x/net/html"

	"github.com/localbrowse/localbrowse/internal/page/internal/formula"
)

// equation writes an equation of Word or PowerPoint on one line.
func equation(e *etree.Element) string {
	if e == nil {
		return ""
	}
	part := func(tag string) string { return strings.TrimSpace(equation(e.SelectElement(tag))) }
	sign := func(name, usual string) string {
		if given := child(e, e.Tag+"Pr", name); given != nil {
			return attr(given, "val")
		}
		return usual
	}
	switch e.Tag {
	case "t":
		return e.Text()
	case "del":
		return ""
	case "f":
		return formula.Fraction(part("num"), part("den"))
	case "sSup", "sSub", "sSubSup":
		return part("e") + formula.Lowered(part("sub")) + formula.Power(part("sup"))
	case "sPre":
		return " " + formula.Lowered(part("sub")) + formula.Power(part("sup")) + part("e")
	case "limLow":
		return part("e") + formula.Lowered(part("lim"))
	case "nary":
		return sign("chr", "∫") + formula.Lowered(part("sub")) + formula.Power(part("sup")) + " " + part("e")
	case "rad":
		return formula.Root(part("deg"), part("e"))
	case "func":
		return " " + part("fName") + " " + part("e")
	case "acc":
		return part("e") + sign("chr", "\u0302")
	case "d":
		return sign("begChr", "(") + equations(e.SelectElements("e"), sign("sepChr", "|")) + sign("endChr", ")")
	case "m", "eqArr":
		return equations(append(e.SelectElements("mr"), e.SelectElements("e")...), "; ")
	case "mr":
		return equations(e.SelectElements("e"), " ")
	}
	return equations(e.ChildElements(), "")
}

func equations(all []*etree.Element, between string) string {
	texts := make([]string, len(all))
	for i, e := range all {
		texts[i] = equation(e)
	}
	return strings.Join(texts, between)
}

// mathML is the formula that an OpenDocument holds as a file of its own.
func mathML(e *etree.Element) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: e.Tag}
	addText(n, e.Text())
	for _, inner := range e.ChildElements() {
		n.AppendChild(mathML(inner))
	}
	return n
}
