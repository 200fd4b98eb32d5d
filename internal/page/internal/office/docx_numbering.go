package office

import (
	"cmp"
	"regexp"
	"strconv"

	"github.com/beevik/etree"
)

// wordLists computes the automatic numbers of a Word document.
type wordLists struct {
	lists, patterns, styles map[string]*etree.Element // by id
	// Lists of one pattern share their count, until one that sets its own start is first used.
	counters map[*etree.Element]*counter
	used     map[*etree.Element]bool
}

func newWordLists(numbering *etree.Element, styles map[string]*etree.Element) wordLists {
	return wordLists{
		lists: index(numbering, "num", "numId"), patterns: index(numbering, "abstractNum", "abstractNumId"), styles: styles,
		counters: map[*etree.Element]*counter{}, used: map[*etree.Element]bool{},
	}
}

var (
	levelMark = regexp.MustCompile(`%[1-9]`)
	numerals  = map[string]string{"decimalZero": "01", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
)

// next counts an item of a list, and gives its label, which is empty for a bullet.
func (l wordLists) next(listID string, depth int) (label string, isItem bool) {
	list := l.lists[listID]
	pattern := l.patterns[attr(list, "val", "abstractNumId")]
	if linked := l.styles[attr(pattern, "val", "numStyleLink")]; linked != nil {
		pattern = l.patterns[attr(l.lists[attr(linked, "val", "pPr", "numPr", "numId")], "val", "abstractNumId")]
	}
	if pattern == nil || depth < 0 || depth >= deepestList {
		return "", false
	}
	levels, overrides := index(pattern, "lvl", "ilvl"), index(list, "lvlOverride", "ilvl")
	level := func(at int) *etree.Element {
		return cmp.Or(child(overrides[strconv.Itoa(at)], "lvl"), levels[strconv.Itoa(at)])
	}
	start := func(at int) int {
		return number(cmp.Or(attr(overrides[strconv.Itoa(at)], "val", "startOverride"), attr(level(at), "val", "start")), 1)
	}
	count := cmp.Or(l.counters[pattern], &counter{})
	l.counters[pattern] = count
	if override := overrides[strconv.Itoa(depth)]; child(override, "startOverride") != nil && !l.used[override] {
		l.used[override], count.begun[depth] = true, false
	}
	for above := range depth {
		if !count.begun[above] {
			count.next(above, start(above))
		}
	}
	count.next(depth, start(depth))
	if format := attr(level(depth), "val", "numFmt"); level(depth) == nil || format == "none" || format == "bullet" {
		return "", format == "bullet"
	}
	text := cmp.Or(attr(level(depth), "val", "lvlText"), "%"+strconv.Itoa(depth+1)+".")
	return levelMark.ReplaceAllStringFunc(text[:min(len(text), 200)], func(mark string) string {
		at := int(mark[1] - '1')
		if isOn(child(level(depth), "isLgl")) {
			return strconv.Itoa(count.values[at])
		}
		return numeral(count.values[at], numerals[attr(level(at), "val", "numFmt")])
	}), true
}
