package match

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// List is the records that a page shows side by side. Each of its Lines has the Cells of the same index.
type List struct {
	Columns, Lines []string
	Cells          [][]string
}

var (
	price = regexp.MustCompile(`\p{Sc}\s?\d(?:[\d.,]*\d)?|\d(?:[\d.,]*\d)?\s?\p{Sc}`)
	// aside is what follows a number in brackets, such as its share.
	aside = regexp.MustCompile(`^(\S*\d\S*) \(.*\)$`)
)

// ListOf gives the page's longest table, or else its cards with their prices. It has no Lines if there is neither, or
// if a row's cells cannot be told apart because some are empty.
func ListOf(view *browser.View) (list List) {
	var rows []string
	for _, row := range Rows(view) {
		rows = append(rows, row.Text)
	}
	var longest []string
	for start := 0; start < len(view.Lines); start++ {
		end := start
		for end < len(view.Lines) && strings.Contains(view.Lines[end], " | ") {
			end++
		}
		if lines := view.Lines[start:end]; len(lines) > max(1, len(longest)) && slices.Contains(rows, lines[1]) {
			longest = lines
		}
		start = end
	}
	if longest == nil {
		return cards(view)
	}
	list = List{Columns: strings.Split(longest[0], " | "), Lines: longest[1:]}
	for _, line := range list.Lines {
		cells := strings.Split(line, " | ")
		for i := range cells {
			cells[i] = aside.ReplaceAllString(cells[i], "$1")
		}
		if list.Cells = append(list.Cells, cells); len(cells) != len(list.Cells[0]) || len(cells) > len(list.Columns) {
			return List{}
		}
	}
	list.Columns = list.Columns[:len(list.Cells[0])]
	return list
}

func cards(view *browser.View) List {
	list := List{Columns: []string{"Name", "Price"}}
	for _, row := range Rows(view) {
		switch prices := price.FindAllStringIndex(row.Text, -1); len(prices) {
		case 0:
		case 1:
			at := prices[0]
			list.Lines, list.Cells = append(list.Lines, row.Text), append(list.Cells, []string{strings.TrimSpace(row.Text[:at[0]]), row.Text[at[0]:at[1]]})
		default:
			// Which of an old and a new price holds cannot be told.
			return List{}
		}
	}
	return list
}

// NameOf gives the cell by which a row is best known: its words in the column where it differs from the most others.
func (l List) NameOf(row int) string {
	differing := func(column int) (count int) {
		for _, cells := range l.Cells {
			if strings.ContainsFunc(cells[column], unicode.IsLetter) && cells[column] != l.Cells[row][column] {
				count++
			}
		}
		return count
	}
	best := 0
	for column := range l.Columns {
		if differing(column) > differing(best) {
			best = column
		}
	}
	return l.Cells[row][best]
}

// HasUnseenRows reports whether a list has rows before its first page, or after its last, that no link leads to.
func HasUnseenRows(first, last *browser.View) bool {
	hasEarlier := len(Where(first.Controls, func(c Control) bool { return IsPressable(c) && words.Label.Previous.Is(c.Name) })) > 0
	return hasEarlier || len(Where(last.Controls, func(c Control) bool { return IsNextPage(last, c) && c.Role == browser.Button })) > 0
}

// NextPage gives the link to the rest of a list.
func NextPage(view *browser.View) (Control, bool) {
	next := Where(view.Controls, func(c Control) bool { return IsNextPage(view, c) && Leaves(view, c) })
	return first(next), len(next) > 0
}

// FillsBasket reports whether a control puts something into a shop's basket.
func FillsBasket(c Control) bool {
	return words.Label.Baskets.Is(c.Name) && (c.Role == browser.Button || words.Label.Creates.Starts(c.Name))
}

// TowardsPayment gives the controls that lead on through a checkout, the furthest first.
func TowardsPayment(view *browser.View, isInside bool) []Control {
	return Best(Where(view.Controls, IsPressable), func(c Control) float64 {
		switch {
		case isInside && gate.RiskOf(c) == gate.Pays && c.Role == browser.Button:
			return 3
		case words.Label.ChecksOut.Is(c.Name) && (isInside || !IsNextPage(view, c)):
			return 2
		case !isInside && words.Label.Baskets.Is(c.Name) && !FillsBasket(c):
			return 1
		}
		return 0
	})
}

// Basket sorts the priced lines of a checkout's page into those of the one item and its charges, and any others. A
// line for more than one of the item is among the others.
func Basket(view *browser.View, item string) (own, others []string) {
	isOffer := func(line string) bool {
		return slices.ContainsFunc(view.Controls, func(c Control) bool { return FillsBasket(c) && strings.Contains(c.Row, line) || c.Name == line })
	}
	isSeveral := func(text string) bool { return isNumber(text) && text != "1" }
	for _, line := range view.Lines {
		rest := words.Without(words.Plain(strings.ReplaceAll(price.ReplaceAllString(line, ""), "x", " x ")), words.Plain(item))
		switch {
		case Mentions(line, item) && !slices.ContainsFunc(rest, isSeveral) && (!price.MatchString(line) || !slices.Contains(own, line)):
			own = append(own, line)
		case !price.MatchString(line) || isOffer(line) || price.FindString(line) == line:
		case words.Page.Charges.In(line):
			own = append(own, line)
		default:
			others = append(others, line)
		}
	}
	for _, c := range view.Controls {
		if IsField(c) && isSeveral(c.Value) && Mentions(c.Row, item) {
			others = append(others, c.Value+" of "+item)
		}
	}
	return own, others
}
