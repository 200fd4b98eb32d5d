package maintext

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
)

// unseen reports whether a reader cannot see the element's text, as far as its markup tells.
func unseen(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Iframe, atom.Object, atom.Svg,
		atom.Canvas, atom.Audio, atom.Video, atom.Select, atom.Textarea, atom.Datalist, atom.Noembed, atom.Noframes,
		atom.Rp, atom.Annotation, atom.AnnotationXml:
		return true
	case atom.Html, atom.Body:
		return false // pages hide these until their scripts have run
	}
	if dom.Attr(n, "role") == "tabpanel" {
		return false // one click away, like a closed details
	}
	open := false
	for _, a := range n.Attr {
		switch {
		case a.Key == "hidden" && a.Val != "until-found", a.Key == "style" && hidingStyle(a.Val):
			return true
		case a.Key == "open":
			open = true
		}
	}
	return n.DataAtom == atom.Dialog && !open ||
		dom.HasClass(n, "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text")
}

func isStruck(n *html.Node) bool {
	return n.DataAtom == atom.Del || n.DataAtom == atom.S || n.DataAtom == atom.Strike ||
		strings.Contains(strings.ToLower(dom.Attr(n, "style")), "line-through")
}

var scriptStyle = regexp.MustCompile(`(?i)vertical-align\s*:\s*(?:(super)|sub)`)

// markScript gives text that a style raises or lowers the element for that.
func markScript(n *html.Node) {
	switch found := scriptStyle.FindStringSubmatch(dom.Attr(n, "style")); {
	case found == nil, n.DataAtom != atom.Span:
	case found[1] != "":
		n.DataAtom, n.Data = atom.Sup, "sup"
	default:
		n.DataAtom, n.Data = atom.Sub, "sub"
	}
}

// hidingStyle reports whether an inline style takes text out of sight.
func hidingStyle(style string) bool {
	css := map[string]string{}
	for declaration := range strings.SplitSeq(strings.ToLower(style), ";") {
		if name, value, ok := strings.Cut(declaration, ":"); ok {
			value, _, _ = strings.Cut(value, "!")
			css[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	atMost := func(name string, limit float64) bool {
		size, ok := pixels(css[name])
		return ok && size <= limit
	}
	const offScreen = -999
	placed := css["position"] != "" && css["position"] != "static"
	switch {
	case css["display"] == "none", css["visibility"] == "hidden", css["visibility"] == "collapse":
	case atMost("opacity", 0.05), atMost("font-size", 3), css["color"] == "transparent":
	case atMost("text-indent", offScreen), atMost("margin-left", offScreen):
	case placed && (atMost("left", offScreen) || atMost("top", offScreen) || atMost("right", offScreen)):
	case css["overflow"] == "hidden" && (atMost("height", 1) || atMost("width", 1) || atMost("max-height", 1)):
	case css["color"] != "" && (css["color"] == css["background-color"] || css["color"] == css["background"]):
	default:
		return false
	}
	return true
}

// pixels reads a CSS length or number, taking the font to be 16 pixels high.
func pixels(value string) (float64, bool) {
	number := strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%")
	if number == "" {
		return 0, false
	}
	size, err := strconv.ParseFloat(number, 64)
	switch value[len(number):] {
	case "em", "rem", "vw", "vh", "cm", "in":
		size *= 16
	case "%":
		size *= 0.16
	}
	return size, err == nil
}
