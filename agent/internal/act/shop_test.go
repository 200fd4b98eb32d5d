package act

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/run"
)

// shop lists lamps, three to a page, each of which can be deleted or bought.
type shop struct {
	*directory
	lamps, basket []string
}

func newShop(task, stated, rows string) (*trial, *shop) {
	tr := newTrial("", stated)
	s := &shop{directory: tr.site, lamps: []string{"Arc | 60 | £34.00", "Bell | 25 | £22.50", "Cone | 40 | £105.00", "Dome | 75 | £18.75", "Edge | 10 | £41.00"}}
	tr.Task, tr.replies, s.other = task, map[string]string{"rows": rows, "checks_out": "B"}, s.page
	return tr, s
}

func (s *shop) page(path string) {
	switch path {
	case "/basket":
		s.view.Title, s.view.Lines = "Basket", append(slices.Clone(s.basket), "Delivery | £3.00")
		s.link("Checkout", "/details", "")
	case "/details":
		s.view.Title = "Your details"
		s.field("Full name", "text", "")
		s.button("Pay now", "/orders", func() { s.show("/receipt", "Thank you, "+s.control("Full name").Value+". Your order is L-7.") })
	case "/receipt":
	case "/?page=2":
		s.list(s.lamps[3:])
	default:
		if s.list(s.lamps[:min(3, len(s.lamps))]); len(s.lamps) > 3 {
			s.link("Next", "/?page=2", "")
		}
	}
}

func (s *shop) list(lamps []string) {
	s.view.Title, s.view.Lines = "Lamps", slices.Concat(s.view.Lines, []string{"Lamp | Watts | Price"}, lamps)
	for _, lamp := range lamps {
		cells := strings.Split(lamp, " | ")
		press := func(label, path string, then func()) {
			s.add(browser.Control{Role: browser.Button, Name: label, Row: lamp}, func() browser.Effect { return s.request(http.MethodPost, path+cells[0], then) })
		}
		press("Add to basket", "/basket/", func() { s.basket = append(s.basket, cells[0]+" | "+cells[2]); s.show("/", "It was added.") })
		press("Delete", "/delete/", func() {
			s.lamps = slices.DeleteFunc(slices.Clone(s.lamps), func(other string) bool { return other == lamp })
			s.show("/", "The lamp was deleted.")
		})
	}
	s.link("Basket", "/basket", "")
}

func onLamp(do, which string, set ...string) string {
	return strings.NewReplacer(`"member"`, `"lamp"`, `"root"`, `""`).Replace(stated(do, which, set...))
}

func rows(pick string, where ...string) string {
	return modeltest.JSON("where", append([]string{}, where...), "pick", pick)
}

var descriptions = []struct {
	task, which, rows string
	status            run.Status
	says              string
	deleted           []string
}{
	{"Delete the cheapest lamp", "cheapest", rows("lowest Price"), run.Complete, "Dome", []string{"/delete/Dome"}},
	{"Delete the lamp with the most watts", "", rows("highest Watts"), run.Complete, "Dome", []string{"/delete/Dome"}},
	{"Delete all lamps under £30", "", rows("all", "Price < 30"), run.Complete, "Bell", []string{"/delete/Bell", "/delete/Dome"}},
	{"Delete the Cone lamp if it costs more than 100", "Cone", rows("all", "Lamp = Cone", "Price > 100"), run.Complete, "Cone", []string{"/delete/Cone"}},
	{"Delete the Arc lamp if it costs more than 100", "Arc", rows("all", "Lamp = Arc", "Price > 100"), run.Stuck, "No record is as the task says", nil},
	{"Delete the lamp under £30", "", rows("all", "Price < 30"), run.NeedsInput, "2 records fit", nil},
	{"Delete all broken lamps", "", rows("all"), run.NeedsInput, `"broken"`, nil},
	{"Delete the oldest lamp", "", rows("lowest Price"), run.NeedsInput, "no column to rank by", nil},
	{"Delete the Arc lamp if it is sold out", "Arc", rows("all", "Lamp = Arc"), run.NeedsInput, `"sold"`, nil},
}

func TestADescriptionIsWorkedOutOverEveryPageOfTheList(t *testing.T) {
	for _, c := range descriptions {
		tr, _ := newShop(c.task, onLamp("delete", c.which), c.rows)
		tr.want(t, c.status, c.says, c.deleted...)
	}
}

func TestNoQueryPicksAWrongRecord(t *testing.T) {
	for _, c := range descriptions[:5] {
		for _, pick := range []string{"all", "lowest Price", "highest Price", "highest Watts", "lowest Watts"} {
			for _, where := range [][]string{nil, {"Price > 30"}, {"Price < 30"}, {"Watts < 30"}, {"Price > 100"}, {"Price < 100"}, {"Lamp = Arc"}} {
				tr, s := newShop(c.task, onLamp("delete", c.which), rows(pick, where...))
				if result := tr.do(t.Context(), t); (len(s.writes) > 0 || result.Status == run.Complete) && !slices.Equal(s.writes, c.deleted) {
					t.Errorf("%s as %s %q: %q", c.task, pick, where, s.writes)
				}
			}
		}
	}
}

func buyCheapest() (*trial, *shop) {
	return newShop("Buy the cheapest lamp for Ada Byron", onLamp("press", "", "name", "Ada Byron"), rows("lowest Price"))
}

func TestAPurchaseGoesThroughTheCheckout(t *testing.T) {
	tr, _ := buyCheapest()
	tr.want(t, run.Complete, "L-7", "/basket/Dome", "/orders")
}

func TestThePaymentIsHeldWithWhatItIsFor(t *testing.T) {
	tr, _ := buyCheapest()
	tr.Authorized = false
	tr.AuthorizedChanges = []string{tr.want(t, run.NeedsConfirmation, "Add to basket").Held.ID}
	if held := tr.want(t, run.NeedsConfirmation, "Pay now", "/basket/Dome").Held; held.Record != "Dome, £18.75; Delivery, £3.00" {
		t.Errorf("the gate shows %q", held.Record)
	}
}

func TestNothingIsPaidForABasketThatHoldsMore(t *testing.T) {
	for _, earlier := range []string{"Cone | £105.00", "Dome | 2 | £37.50", "Dome | £18.75"} {
		tr, s := buyCheapest()
		s.basket = []string{earlier}
		tr.want(t, run.NeedsInput, "holds more", "/basket/Dome")
	}
}

func TestNothingIsPaidUnlessTheWordsAndTheModelBothSaySo(t *testing.T) {
	tr, _ := newShop("Put the Bell lamp in my basket", onLamp("press", "Bell"), "")
	tr.want(t, run.Complete, "added", "/basket/Bell")
	tr, _ = newShop("Order the Bell lamp", onLamp("press", "Bell"), "")
	tr.replies["checks_out"] = "A"
	tr.want(t, run.Unverified, "not paid for", "/basket/Bell")
}
