package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/internal/rank"
)

// impliedBy finds the conditions that a keyword could mean though no cell spells it: "third" for a place, and "lost"
// for a category with the same initial, such as "L" or "Loss".
func (t spanFinder) impliedBy(q Question) (spans []span) {
	var taken []string
	for _, s := range q.spans {
		taken = append(taken, rank.Terms(s.text)...)
	}
	for _, c := range t.Columns {
		taken = append(taken, rank.Terms(c.Name)...)
	}
	for _, word := range t.lang.Keywords(strings.ToLower(q.Text)) {
		if terms := rank.Terms(word); len(terms) != 1 || slices.Contains(taken, terms[0]) {
			continue
		}
		s := span{text: word}
		for _, c := range t.Columns {
			s.options = slices.Concat(s.options, t.placeOptions(c, word), t.categoryOptions(c, word))
		}
		spans = append(spans, s)
	}
	return spans
}

func (t spanFinder) placeOptions(c *Column, word string) []option {
	place := 1 + slices.IndexFunc(t.words.Ordinals, func(forms string) bool { return slices.Contains(strings.Split(forms, "/"), word) })
	if place == 0 || !t.holdsPlaces(c) {
		return nil
	}
	return optionsOf(condition{column: c, value: strconv.Itoa(place), number: float64(place), impliedBy: word})[:1]
}

func (t spanFinder) categoryOptions(c *Column, word string) (options []option) {
	if w := t.words; slices.Contains(strings.Fields(strings.Join([]string{w.First, w.Last, w.Highest, w.Lowest}, " ")), word) {
		return nil // It is a word of a pick.
	}
	for _, category := range t.categories(c) {
		if letters := []rune(strings.ToLower(category)); letters[0] == []rune(word)[0] && isAkin(letters, []rune(word)) {
			within := condition{column: c, value: category, number: noValue, terms: rank.Terms(category), isWithin: true, impliedBy: word}
			options = append(options, optionsOf(within)[0])
		}
	}
	return options
}

// isAkin reports whether the start of a word has most of a category's first three letters.
func isAkin(category, word []rune) bool {
	start := first(category, 3)
	shared := slices.DeleteFunc(slices.Clone(start), func(letter rune) bool { return !slices.Contains(first(word, 4), letter) })
	return 3*len(shared) >= 2*len(start)
}
