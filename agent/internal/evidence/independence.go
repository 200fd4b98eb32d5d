package evidence

import (
	"slices"
	"strings"
)

const (
	// distinctiveWords is the length from which two writers do not hit on the same sentence.
	distinctiveWords = 9
	// mirroredShare is how many of the shorter page's long sentences a mirror has too.
	mirroredShare = 0.3
	// copiedShare is how many of the shorter quote's word pairs a lightly edited copy has too.
	copiedShare = 0.8
)

// Sources counts the independent sources among quotes.
func Sources(quotes []Quote) int {
	var distinct []Quote
	for _, quote := range quotes {
		if IsIndependent(quote, distinct) {
			distinct = append(distinct, quote)
		}
	}
	return len(distinct)
}

// IsIndependent reports whether a quote shares no site with the others, is on no mirror of theirs, and copies none.
func IsIndependent(quote Quote, others []Quote) bool {
	return !slices.ContainsFunc(others, func(other Quote) bool {
		return quote.Doc().Site() == other.Doc().Site() || quote.Doc().mirrors(other.Doc()) ||
			slices.ContainsFunc(quote, func(p *Passage) bool { return slices.ContainsFunc(other, p.copies) })
	})
}

func (d *Document) mirrors(other *Document) bool {
	few, many := d.longSentences(), other.longSentences()
	if len(few) > len(many) {
		few, many = many, few
	}
	shared := 0
	for sentence := range few {
		if many[sentence] {
			shared++
		}
	}
	return shared > 0 && float64(shared) >= mirroredShare*float64(len(few))
}

func (d *Document) longSentences() map[string]bool {
	if d.sentences == nil {
		d.sentences = map[string]bool{}
		for _, p := range d.Passages {
			if len(p.Terms()) >= distinctiveWords {
				d.sentences[strings.Join(p.Terms(), " ")] = true
			}
		}
	}
	return d.sentences
}

func (p *Passage) copies(other *Passage) bool {
	short, long := p.Terms(), other.Terms()
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) < distinctiveWords {
		return false
	}
	shared := 0
	for i := 1; i < len(short); i++ {
		if Holds(long, short[i-1:i+1]) {
			shared++
		}
	}
	return float64(shared) >= copiedShare*float64(len(short)-1)
}

// Dates gives the distinct dates of the quotes' pages, the newest first.
func Dates(quotes []Quote) []string {
	var dates []string
	for _, quote := range quotes {
		if date := quote.Doc().Date; date != "" && !slices.Contains(dates, date) {
			dates = append(dates, date)
		}
	}
	slices.Sort(dates)
	slices.Reverse(dates)
	return dates
}
