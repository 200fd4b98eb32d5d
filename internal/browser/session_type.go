package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// mostKeys is how much of the end of a text is typed key by key. What comes before is pasted.
const mostKeys = 60

// field is what fields.js says of a control.
type field struct{ Kind, Origin string }

func (h hand) field(ctx context.Context) (field, error) {
	f, err := inWorld[field](ctx, h.world, "fieldKind", h.Control)
	if err == nil && f.Kind == "gone" {
		err = ErrGone
	}
	return f, err
}

func (h hand) typeText(ctx context.Context) error {
	f, err := h.field(ctx)
	isSecret := h.SecretFor != ""
	switch {
	case err != nil:
		return err
	case isSecret && f.Origin != h.SecretFor:
		return ErrWrongOrigin
	case isSecret && h.config.Trace != "":
		return fmt.Errorf("%w: the trace would hold the secret", errUnsuited)
	case f.Kind == "none", f.Kind == "file", f.Kind == "files":
		return fmt.Errorf("%w: the control takes no text", errUnsuited)
	case isSecret:
		h.secrets = append(h.secrets, h.Text)
	}
	if f.Kind == "value" {
		return h.setValue(ctx)
	}
	if err := h.click(ctx); err != nil {
		return err
	}
	if f.Kind == "picker" {
		return h.typeInPicker(ctx)
	}
	return h.replaceText(ctx, f.Kind == "lines")
}

func (h hand) setValue(ctx context.Context) error {
	if _, err := h.uncover(ctx, h.Control); err != nil {
		return err
	}
	err := h.onControl(ctx, "setValue", h.Text, h.SecretFor != "")
	if errors.Is(err, errUnsuited) && ctx.Err() == nil {
		return fmt.Errorf("%w: the field wants a value within its range and in the standard form, such as 2031-05-17 or 14:30", err)
	}
	return err
}

// typeInPicker types what the field's calendar or list would have put there, and leaves the field, which closes that.
func (h hand) typeInPicker(ctx context.Context) error {
	if err := h.onControl(ctx, "setReadOnly", false); err != nil {
		return err
	}
	return errors.Join(h.replaceText(ctx, false), h.onControl(ctx, "setReadOnly", true), h.key(ctx, "Tab"))
}

func (h hand) replaceText(ctx context.Context, takesLines bool) error {
	if h.SecretFor != "" {
		return h.onControl(ctx, "typeSecret", h.Text, h.SecretFor)
	}
	if err := h.onControl(ctx, "selectContent", true); err != nil {
		return err
	}
	text := strings.ReplaceAll(h.Text, "\r\n", "\n")
	if !takesLines {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	if text == "" {
		return h.key(ctx, "Delete")
	}
	// As a key, a line break could send the form.
	characters := []rune(text)
	firstKey := len(characters)
	for firstKey > max(len(characters)-mostKeys, 0) && !unicode.IsControl(characters[firstKey-1]) {
		firstKey--
	}
	keyboard := h.page.Keyboard()
	if firstKey > 0 {
		if err := input(ctx, func() error { return keyboard.InsertText(string(characters[:firstKey])) }); err != nil {
			return err
		}
	}
	for _, character := range characters[firstKey:] {
		if err := input(ctx, func() error { return keyboard.Type(string(character)) }); err != nil {
			return err
		}
	}
	// A character that the keyboard lacks comes without the key event for which a page may wait.
	if characters[len(characters)-1] > unicode.MaxASCII {
		return h.key(ctx, "Shift")
	}
	return nil
}

func (h hand) key(ctx context.Context, name string) error {
	err := input(ctx, func() error { return h.page.Keyboard().Press(name) })
	if err != nil && strings.Contains(err.Error(), "Unknown key") {
		return fmt.Errorf("%w: there is no key %q", errUnsuited, name)
	}
	return err
}

func (h hand) press(ctx context.Context) error {
	if h.Control != 0 {
		if _, err := h.locate(ctx, h.Control); err != nil {
			return err
		}
		if err := h.onControl(ctx, "focus"); err != nil {
			return err
		}
	}
	return h.key(ctx, h.Text)
}
