package page

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// struckText takes two tildes only. GitHub also takes one, which would strike what lies between two ranges such as 5~10.
type struckText struct{ parser.InlineParser }

func newStruckText() struckText { return struckText{extension.NewStrikethroughParser()} }

func (s struckText) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if line, _ := block.PeekLine(); !bytes.HasPrefix(line, []byte("~~")) {
		return nil
	}
	return s.InlineParser.Parse(parent, block, context)
}

// noteMarks reads what note-taking programs add to Markdown. The group of each pattern is the text that they show.
type noteMarks struct{}

var noteMarkPatterns = map[byte]*regexp.Regexp{
	// In TeX, stars and underscores are no emphasis. Text between two amounts of dollars has none of its signs.
	'$': regexp.MustCompile(`\A(\$\$[^$]+\$\$|\$[^\s$\d][^$\n]*[^\s$]\$|\$\d[^$\n]*[\\^=][^$\n]*[^\s$]\$)`),
	'%': regexp.MustCompile(`\A%%\s(?:[^%]|%[^%])*%%()`),
	'[': regexp.MustCompile(`\A\[\[(?:[^\[\]|\n]*\|)?(\pL[^\[\]|\n]*)\]\]`),
}

func (noteMarks) Trigger() []byte { return []byte("$%[") }

func (noteMarks) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	found := block.FindSubMatch(noteMarkPatterns[block.Peek()])
	if found == nil {
		return nil
	}
	shown := ast.NewString(found[1])
	shown.SetRaw(true)
	return shown
}
