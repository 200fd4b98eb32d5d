package match

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/secret"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// SignIn is a form that signs in, or one step of that. A field that it lacks has the ID 0.
type SignIn struct{ User, Password, Code, Button Control }

// Origin is that of the form's frame.
func (s SignIn) Origin() string { return s.Button.Origin }

func isCode(c Control) bool {
	return strings.Contains(c.Hints, "one time code") || strings.Contains(c.Hints, "otp") ||
		words.Label.Code.Is(Label(c)) || len(c.Name)-len(words.Label.Code.Remove(c.Name)) > len(" code")
}

// SignInForm tells a form that signs in from one that registers, or that asks for the password to do something else.
func SignInForm(view *browser.View) (SignIn, bool) {
	for _, button := range Where(view.Controls, func(c Control) bool { return c.Role == browser.Button }) {
		saysSo := words.Label.SignsIn.In(button.Name)
		if !saysSo && (!words.Label.Saves.Starts(button.Name) || words.Address.Changes.In(button.Name)) {
			continue
		}
		var passwords, codes, users, others []Control
		for _, c := range Where(view.Controls, func(c Control) bool {
			return IsField(c) && SameForm(c, button) && !c.Searches && c.Role != browser.Checkbox
		}) {
			switch {
			case c.Role != browser.Textbox || c.Tag == "textarea" || IsPassword(c) && strings.Contains(c.Hints, "new"):
				others = append(others, c)
			case IsPassword(c):
				passwords = append(passwords, c)
			case isCode(c):
				codes = append(codes, c)
			default:
				users = append(users, c)
			}
		}
		saysSo = saysSo || words.Label.SignsIn.In(view.Title+" "+button.Group)
		isPlain := len(passwords) == 1 && len(users) == 1 || len(passwords)+len(users) == 0 && slices.ContainsFunc(codes, func(c Control) bool { return !strings.EqualFold(Label(c), "code") })
		if len(others) == 0 && len(passwords) <= 1 && len(users) <= 1 && len(passwords)+len(users)+len(codes) > 0 && (saysSo || isPlain) {
			return SignIn{first(users), first(passwords), first(codes), button}, true
		}
	}
	return SignIn{}, false
}

// IsSignedIn takes a way to sign out for the proof.
func IsSignedIn(view *browser.View) bool {
	return slices.ContainsFunc(view.Controls, func(c Control) bool { return words.Label.SignsOut.Is(c.Name) })
}

func isUserName(k secret.Known) bool {
	return words.Label.User.In(words.Spaced(k.Name)) && !words.Label.Password.In(words.Spaced(k.Name))
}

// UserSecret gives the secret that says who signs in at an origin.
func UserSecret(secrets []secret.Known, origin string) (secret.Known, bool) {
	if at := slices.IndexFunc(secrets, func(k secret.Known) bool { return k.Origin == origin && !k.TOTP && isUserName(k) }); at >= 0 {
		return secrets[at], true
	}
	return secret.Known{}, false
}

// Secret gives the secret of a field's own origin whose name fits it.
func Secret(secrets []secret.Known, field Control) (secret.Known, bool) {
	label := words.Stems(field.Name + " " + field.Hints)
	best := Best(secrets, func(k secret.Known) float64 {
		name := words.Stems(words.Spaced(k.Name))
		fit := float64(words.Shared(name, label)) - 0.1*float64(len(words.Without(name, label)))
		isPassword := words.Label.Password.In(words.Spaced(k.Name))
		switch {
		case k.Origin != field.Origin, k.TOTP && !isCode(field):
			return 0
		case k.TOTP:
			return 9
		case IsPassword(field) && isPassword:
			return 2 + fit
		case IsPassword(field) && !isUserName(k):
			return 1 + fit
		case IsPassword(field), isPassword, !words.Within(name, label):
			return 0
		}
		return fit
	})
	if len(best) == 0 {
		return secret.Known{}, false
	}
	return best[0], true
}

// Banner gives the button that refuses cookies, or that closes something else which lies over the page.
func Banner(view *browser.View) (button Control, refusesCookies bool) {
	buttons := Where(view.Controls, func(c Control) bool { return IsPressable(c) && c.Modal })
	if slices.ContainsFunc(view.Lines, words.Label.Cookies.In) {
		if refusals := Where(buttons, func(c Control) bool { return words.Label.Refuses.In(c.Name) }); len(refusals) > 0 {
			return refusals[0], true
		}
	}
	return first(Where(buttons, func(c Control) bool { return words.Label.Closes.Is(c.Name) })), false
}
