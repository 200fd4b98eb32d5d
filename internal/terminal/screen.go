package terminal

import (
	"io"
	"os"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
)

// screen is what an output can do. The zero value is a pipe or a file.
type screen struct {
	// size gives the columns and rows as they are now.
	size   func() (width, height int)
	colour bool
}

func screenOf(out io.Writer) screen {
	file, isFile := out.(*os.File)
	if !isFile || !term.IsTerminal(file.Fd()) || os.Getenv("TERM") == "dumb" {
		return screen{}
	}
	lipgloss.EnableLegacyWindowsANSI(file)
	return screen{colour: os.Getenv("NO_COLOR") == "", size: func() (int, int) {
		if width, height, err := term.GetSize(file.Fd()); err == nil && width > 0 && height > 0 {
			return width, height
		}
		return 80, 24
	}}
}

func (s screen) isTerminal() bool { return s.size != nil }

// The colours are the terminal's own, so they suit a light theme and a dark one.
var (
	bold   = ansi.Style{}.Bold()
	faint  = ansi.Style{}.Faint()
	red    = ansi.Style{}.ForegroundColor(ansi.Red)
	green  = ansi.Style{}.ForegroundColor(ansi.Green)
	yellow = ansi.Style{}.ForegroundColor(ansi.Yellow)
	cyan   = ansi.Style{}.ForegroundColor(ansi.Cyan)
)

func (s screen) paint(style ansi.Style, text string) string {
	if !s.colour || text == "" {
		return text
	}
	return style.Styled(text)
}

// stateLook is how an item's state is shown.
type stateLook struct {
	symbol, words string
	style         ansi.Style
}

func lookOf(item run.Item) stateLook {
	switch item.State {
	case checklist.Answered:
		return stateLook{"✓", "answered", green}
	case checklist.Partial:
		return stateLook{"◐", "partly answered", yellow}
	case checklist.Unchecked:
		return stateLook{"?", "unchecked", yellow}
	case checklist.NotFound:
		return stateLook{"✗", "not found", red}
	}
	return stateLook{"○", "open", faint}
}
