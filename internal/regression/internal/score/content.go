package score

import (
	"net/url"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/regression/internal/answer"
	"github.com/localbrowse/localbrowse/internal/regression/internal/words"
)

func anyHolds(statements []answer.Statement, pattern words.Pattern) bool {
	return slices.ContainsFunc(statements, func(said answer.Statement) bool { return pattern.In(said.Text) })
}

func withLabels(said answer.Statement) string {
	return said.Text + "\n" + strings.Join(said.Labels, "\n")
}

func withNearestLabel(said answer.Statement) string {
	return strings.Join(said.Labels[:min(1, len(said.Labels))], "") + "\n" + said.Text
}

func (j *judge) facts(expect Expect) {
	for _, fact := range expect.Facts {
		if !anyHolds(j.answer.Claims, fact) {
			j.fail(Facts, "no claim says %s", excerpt(fact.String()))
		}
	}
	for _, about := range expect.About {
		if !slices.ContainsFunc(j.answer.Claims, about.madeBy) {
			j.fail(Facts, "no claim about %s says %s", excerpt(about.Subject.String()), excerpt(about.Says.String()))
		}
	}
	for _, spellings := range expect.Commands {
		if !slices.ContainsFunc(j.answer.Claims, func(claim answer.Statement) bool {
			return slices.ContainsFunc(spellings, func(command string) bool { return strings.Contains(claim.Text, command) })
		}) {
			j.fail(Facts, "the command %s is missing", excerpt(spellings[0]))
		}
	}
}

// madeBy takes a cell's subject from its headers alone, so that one cell cannot answer for its neighbour.
func (a About) madeBy(claim answer.Statement) bool {
	subject := withLabels(claim)
	if claim.Form == answer.Cell {
		subject = strings.Join(claim.Labels[:min(2, len(claim.Labels))], "\n")
	}
	return a.Subject.In(subject) && a.Says.In(claim.Text)
}

func (j *judge) steps(steps []words.Pattern) {
	if len(steps) == 0 {
		return
	}
	reached := 0
	for _, address := range j.pagesOf(j.answer.Claims...) {
		next := 0
		for _, claim := range j.answer.Claims {
			for next < len(steps) && slices.Contains(j.pagesOf(claim), address) && steps[next].In(withNearestLabel(claim)) {
				next++
			}
		}
		reached = max(reached, next)
	}
	if reached < len(steps) {
		j.fail(Facts, "the step %s is missing, out of order or from another page", excerpt(steps[reached].String()))
	}
	lists := map[int][]answer.Statement{}
	for _, claim := range j.answer.Claims {
		lists[claim.Numbered] = append(lists[claim.Numbered], claim)
		if claim.Numbered > 0 && len(j.pagesOf(lists[claim.Numbered]...)) > 1 {
			j.fail(Condition, "one list of steps mixes several pages")
		}
	}
}

func (j *judge) verdict(expect Expect) {
	var claims []string
	for _, claim := range j.answer.Claims {
		claims = append(claims, claim.Text)
	}
	said := strings.Join(claims, "\n")
	if !expect.Opens.IsZero() && (said == "" || expect.Opens.Index(said) != 0) {
		j.fail(Facts, "the answer does not open with %s", excerpt(expect.Opens.String()))
	}
	if choice := expect.Choice; choice != nil {
		if right, wrong := choice.Right.Index(said), choice.Wrong.Index(said); right < 0 || wrong >= 0 && wrong < right {
			j.fail(Facts, "%s is not named before %s", excerpt(choice.Right.String()), excerpt(choice.Wrong.String()))
		}
	}
}

func (j *judge) gaps(expect Expect) {
	for _, gap := range expect.Gaps {
		if !slices.ContainsFunc(j.answer.Gaps, func(said answer.Statement) bool { return gap.In(withLabels(said)) }) {
			j.fail(Facts, "no “Not found” names %s", excerpt(gap.String()))
		}
	}
	if !expect.Absent {
		return
	}
	if said := slices.Concat(j.answer.Claims, j.answer.Views); len(said) > 0 {
		j.fail(Facts, "no page has the answer, yet it says %s", excerpt(said[0].Text))
	} else if len(j.answer.Gaps) == 0 {
		j.fail(Facts, "the answer does not say “Not found”")
	}
}

func (j *judge) conditions(expect Expect) {
	for _, wrong := range expect.Never {
		if anyHolds(j.answer.Claims, wrong) {
			j.fail(Condition, "a claim says %s", excerpt(wrong.String()))
		}
	}
	for _, address := range j.pagesOf(answer.Statement{Marks: j.answer.Marks}) {
		if len(expect.Sites) > 0 && !onSite(address, expect.Sites) {
			j.fail(Condition, "%s is not on %s", address, strings.Join(expect.Sites, " or "))
		}
	}
	if cited := len(j.pagesOf(j.answer.Claims...)); cited < expect.MinPages {
		j.fail(Condition, "cites %d of at least %d pages", cited, expect.MinPages)
	}
	if expect.MaxWords > 0 && j.answer.Words > expect.MaxWords {
		j.fail(Condition, "takes %d words, more than %d", j.answer.Words, expect.MaxWords)
	}
}

// onSite counts a saved file as on a site when one of its folders has the site's name, as in a mirror.
func onSite(address string, sites []string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	hosts := []string{parsed.Hostname()}
	if parsed.Scheme == "file" {
		hosts = strings.Split(parsed.Path, "/")
	}
	return slices.ContainsFunc(hosts, func(host string) bool {
		return slices.ContainsFunc(sites, func(site string) bool {
			return strings.HasSuffix(strings.ToLower("."+host), strings.ToLower("."+site))
		})
	})
}

// wordsBeforeChoice leaves room for the label and a few words such as "the view of ancient".
const wordsBeforeChoice = 5

func (j *judge) opinion(names words.Pattern) {
	opensWithChoice := func(view answer.Statement) bool {
		at := names.Index(view.Text)
		return at >= 0 && at <= wordsBeforeChoice
	}
	switch {
	case names.IsZero():
	case len(j.answer.Views) == 0:
		j.fail(Opinion, "nothing is labelled “Opinion:” or “Recommendation:”")
	case !slices.ContainsFunc(j.answer.Views, opensWithChoice):
		j.fail(Opinion, "the opinion does not begin with %s", excerpt(names.String()))
	}
}
