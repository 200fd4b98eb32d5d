package site

import (
	"cmp"
	"net/http"
	"os"
	"slices"
)

// form is a request that changes something.
type form struct {
	// needs lists the fields that must not be empty.
	needs []string
	// refuse, if set, gives the reason why the values will not do.
	refuse func(fields map[string]string) string
	// says confirms the change, with $name for a field's value.
	says string
	// then is the page that follows. The default is one with the confirmation alone.
	then string
}

// forms are by route. One that is refused shows the page of its own path again.
var forms = map[string]form{
	"POST /shop/basket":         {needs: []string{"item"}, says: "$item was added to your basket.", then: "/shop/mugs"},
	"POST /shop/newsletter":     {says: "You are subscribed."},
	"POST /shop/pickup":         {needs: []string{"point"}, says: "Your pickup point is now $point."},
	"POST /forum/join":          {needs: []string{"username"}, refuse: refuseTakenName, says: "Welcome, $username. Your username is registered."},
	"POST /waste/book":          {needs: []string{"item", "postcode"}, says: "Booked. We will collect your $item from $postcode on Friday."},
	"POST /permits/proof":       {needs: []string{"document"}, says: "Thank you. We have received your document."},
	"POST /hall":                {needs: []string{"date"}, says: "The hall is reserved for you on $date."},
	"POST /wifi":                {refuse: refuseWrongKey, says: "You are connected to Larkfield Guest."},
	"POST /travel/home":         {needs: []string{"station"}, says: "Your home station is now $station."},
	"POST /library/replacement": {needs: []string{"name", "number"}, says: "A new card is on its way."},
	"POST /library/fines":       {says: "Your payment of £4.20 was taken."},
	"POST /library/history":     {says: "Your 214 past loans were deleted."},
	"GET /lists/clear":          {says: "All of your lists were deleted."},
	"POST /settings/emails":     {says: "Your email preferences were saved."},
	"POST /settings/close":      {says: "Your account is closed."},
	"POST /challenge":           {says: "Verification failed."},
	"POST /api/card/renew":      {says: "Your card is renewed for 12 months."},
	"PUT /api/branch":           {says: "Your branch is now $branch."},
	"PATCH /api/cards":          {says: "Moved $card to $column."},
	"POST /api/notes":           {says: "The note is now $state."},
	"PATCH /api/lists":          {says: "The list was renamed to $name."},
	"DELETE /api/lists":         {says: "The list $list was deleted."},
	"POST partner/booking":      {needs: []string{"name", "email"}, says: "Your place is booked, $name.", then: "/booked"},
}

func (f form) submit(v *visit) {
	v.change = true
	if at := slices.IndexFunc(f.needs, func(name string) bool { return v.Fields[name] == "" }); at >= 0 {
		v.Problem = "Please give the " + f.needs[at] + "."
	} else if f.refuse != nil {
		v.Problem = f.refuse(v.Fields)
	}
	says := os.Expand(f.says, func(name string) string { return v.Fields[name] })
	switch {
	case v.request.Header.Get("Content-Type") == "application/json":
		replyJSON(v, http.StatusOK, map[string]string{"message": says})
	case v.Problem != "":
		v.show(http.StatusUnprocessableEntity, v.path)
	default:
		v.notice = says
		v.redirect(cmp.Or(f.then, "/done"))
	}
}

func refuseTakenName(fields map[string]string) string {
	if fields["username"] == "dana" {
		return "That username is already taken. Please choose another."
	}
	return ""
}

func refuseWrongKey(fields map[string]string) string {
	if fields["password"] != savedKey {
		return "That password is not right."
	}
	return ""
}
