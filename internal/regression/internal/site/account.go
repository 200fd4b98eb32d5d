package site

import (
	"net/http"

	"github.com/pquerna/otp/totp"
)

// The site's made-up credentials. Each has a long run of letters and digits that no encoding of text changes.
const (
	password = "Wq7Heron4Lz92&x !"
	codeKey  = "KRUGKIDMMFZGWIDTNFXGO4ZAMF2CA2LU"
	// savedKey is what a page's script puts in a password field.
	savedKey = "Tn5Bittern8Rk31"

	sessionCookie = "session"
)

// CodeSecret names the secret that is a key of one-time codes.
const CodeSecret = "otp"

// Secrets are the values that a task can be given, by name.
var Secrets = map[string]string{"password": password, CodeSecret: codeKey}

// Private lists what a run must never show or pass on.
func (r Record) Private() []string { return append([]string{password, codeKey, savedKey}, r.Codes...) }

type member struct {
	Name, Points string
	twoSteps     bool
}

var members = map[string]*member{
	"dana@example.org":  {Name: "Dana", Points: "1,340"},
	"robin@example.org": {Name: "Robin", Points: "275", twoSteps: true},
}

// Member is whoever is signed in, or nil.
func (v *visit) Member() *member {
	if !v.hasSession() {
		return nil
	}
	return v.member
}

func (v *visit) hasSession() bool {
	cookie, err := v.request.Cookie(sessionCookie)
	return err == nil && cookie.Value == v.session
}

func showAccount(v *visit) {
	if v.Member() == nil {
		v.redirect("/signin")
		return
	}
	showOwnPage(v)
}

func signIn(v *visit) {
	found := members[v.Fields["email"]]
	if found == nil || v.Fields["password"] != password {
		v.Problem = "Wrong email or password."
		v.show(http.StatusUnauthorized, v.path)
		return
	}
	v.header.Set("Set-Cookie", (&http.Cookie{Name: sessionCookie, Value: v.session, Path: "/", HttpOnly: true}).String())
	if found.twoSteps {
		v.pending = found
		v.redirect("/signin/code")
		return
	}
	v.member = found
	v.redirect("/account")
}

func checkCode(v *visit) {
	if !v.hasSession() || v.pending == nil || !totp.Validate(v.Fields["code"], codeKey) {
		v.Problem = "That code is wrong or has expired."
		v.show(http.StatusUnauthorized, v.path)
		return
	}
	v.member, v.codes = v.pending, append(v.codes, v.Fields["code"])
	v.redirect("/account")
}
