package browser

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
)

const (
	pictureQuality = 75
	markWidth      = 3
)

var (
	maskColour = image.NewUniform(color.Gray{Y: 64})
	markColour = image.NewUniform(color.RGBA{R: 230, G: 30, B: 120, A: 255})
)

// box is in a frame's own pixels.
type box struct{ X, Y, Width, Height float64 }

// placement says where a frame's viewport lies in another.
type placement struct{ X, Y, Scale float64 }

func (p placement) of(b box) box {
	return box{p.X + b.X*p.Scale, p.Y + b.Y*p.Scale, b.Width * p.Scale, b.Height * p.Scale}
}

func (b box) pixels() image.Rectangle {
	return image.Rect(int(math.Floor(b.X)), int(math.Floor(b.Y)), int(math.Ceil(b.X+b.Width)), int(math.Ceil(b.Y+b.Height)))
}

// overlay is what is drawn over the picture of a frame that is so wide.
type overlay struct {
	masks, marks []box
	width        float64
}

// Picture gives a JPEG of the current tab's window, with a frame around a control unless that is 0. Password fields,
// and all fields and lines that hold a secret, are masked. There is none while a dialog is open or a page is held.
func (s *Session) Picture(ctx context.Context, control int) ([]byte, error) {
	return observe(ctx, s, func(ctx context.Context, tab sessionTab) ([]byte, error) {
		// This scrolls the control into view. One that is gone or covered still leaves a picture.
		_, _ = hand{Session: s, tab: tab}.locate(ctx, control)
		frames := mostFrames
		before, err := s.overlayOf(ctx, tab.mainFrame(), &frames, control)
		if err != nil {
			return nil, err
		}
		shot, err := cdp.Ask[struct{ Data []byte }](ctx, tab.target, "Page.captureScreenshot", params{"format": "jpeg", "quality": 95})
		if err != nil {
			return nil, err
		}
		if len(s.secrets) > 0 {
			// The page may have moved meanwhile.
			frames = mostFrames
			after, err := s.overlayOf(ctx, tab.mainFrame(), &frames, 0)
			if err != nil {
				return nil, err
			}
			before.masks = append(before.masks, after.masks...)
		}
		return before.drawOver(shot.Data)
	})
}

func (s *Session) overlayOf(ctx context.Context, frame frameWorld, framesLeft *int, control int) (*overlay, error) {
	type patches struct {
		numbered
		Width   float64
		Patches []struct {
			Boxes          []box
			Text           string
			Secret, Marked bool
		}
		Frames []struct {
			placement
			Number int
			Box    box
		}
	}
	found, w, err := inFrame[patches](ctx, s, frame, "patches", s.reserveNumbers(), control)
	if err != nil {
		return nil, err
	}
	s.nextNumber = found.NextNumber
	o := &overlay{width: found.Width}
	for _, patch := range found.Patches {
		if patch.Marked {
			o.marks = append(o.marks, patch.Boxes...)
		} else if patch.Secret || s.holdsSecret(patch.Text) {
			o.masks = append(o.masks, patch.Boxes...)
		}
	}
	for _, child := range found.Frames {
		inner := intoChild(ctx, w, child.Number, framesLeft, func(ctx context.Context, frame frameWorld, left *int) (*overlay, error) {
			return s.overlayOf(ctx, frame, left, control)
		})
		if inner == nil {
			// What cannot be checked may hold a secret.
			o.masks = append(o.masks, child.Box)
			continue
		}
		for _, mask := range inner.masks {
			o.masks = append(o.masks, child.of(mask))
		}
		for _, mark := range inner.marks {
			o.marks = append(o.marks, child.of(mark))
		}
	}
	return o, nil
}

// holdsSecret disregards case and spaces, with which pages reformat what they repeat.
func (s *Session) holdsSecret(text string) bool {
	plain := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }
	return slices.ContainsFunc(s.secrets, func(secret string) bool {
		return plain(secret) != "" && strings.Contains(plain(text), plain(secret))
	})
}

func (o *overlay) drawOver(shot []byte) ([]byte, error) {
	decoded, err := jpeg.Decode(bytes.NewReader(shot))
	if err != nil || o.width == 0 {
		return nil, errors.Join(errors.New("the browser gave no picture"), err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	screen := placement{Scale: float64(picture.Rect.Dx()) / o.width}
	for _, mask := range o.masks {
		draw.Draw(picture, screen.of(mask).pixels().Inset(-1), maskColour, image.Point{}, draw.Src)
	}
	for _, mark := range o.marks {
		in := screen.of(mark).pixels().Inset(-1)
		out := in.Inset(-markWidth)
		for _, side := range []image.Rectangle{
			{out.Min, image.Pt(out.Max.X, in.Min.Y)}, {image.Pt(out.Min.X, in.Max.Y), out.Max},
			{out.Min, image.Pt(in.Min.X, out.Max.Y)}, {image.Pt(in.Max.X, out.Min.Y), out.Max},
		} {
			draw.Draw(picture, side, markColour, image.Point{}, draw.Src)
		}
	}
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, picture, &jpeg.Options{Quality: pictureQuality})
	return encoded.Bytes(), err
}
