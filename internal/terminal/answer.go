package terminal

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/localbrowse/localbrowse/run"
)

// Answer writes the result's answer: laid out for reading at a terminal, and as Markdown anywhere else.
func Answer(out io.Writer, result run.Result) error {
	answer := strings.TrimSpace(Clean(result.Answer))
	if answer == "" {
		return nil
	}
	if s := screenOf(out); s.isTerminal() {
		answer = layOut(s, answer)
	}
	_, err := fmt.Fprintln(out, answer)
	return err
}

// answerParser leaves links and inline HTML as the text that they are.
var answerParser = parser.NewParser(
	parser.WithBlockParsers(parser.DefaultBlockParsers()...),
	parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(parser.NewEmphasisParser(), 500)),
	parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
)

var escapeOrMark = regexp.MustCompile(`\\[[:punct:]]|\[\d+\]`)

type layout struct {
	screen
	source []byte
}

func layOut(s screen, markdown string) string {
	l := layout{s, []byte(markdown)}
	return l.blocks(answerParser.Parse(text.NewReader(l.source)), "", "\n\n")
}

// blocks lays out a node's children. The caller has written what indents the first line.
func (l layout) blocks(parent ast.Node, indent, gap string) string {
	var parts []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		parts = append(parts, l.block(node, indent))
	}
	return strings.Join(parts, gap+indent)
}

func (l layout) block(node ast.Node, indent string) string {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return l.wrap(l.inline(node), indent)
	case *ast.Heading:
		return l.wrap(l.paint(bold, l.inline(node)), indent)
	case *ast.Blockquote:
		return "│ " + l.blocks(node, indent+"│ ", "\n")
	case *ast.List:
		return l.list(node, indent)
	case *tables.Table:
		return l.table(node)
	}
	// Code is neither wrapped nor indented, so that it can be copied.
	return l.paint(cyan, strings.TrimRight(string(node.Lines().Value(l.source)), "\n"))
}

func (l layout) list(list *ast.List, indent string) string {
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		bullet := "• "
		if list.IsOrdered() {
			bullet = fmt.Sprintf("%d. ", list.Start+len(items))
		}
		items = append(items, bullet+l.blocks(item, indent+strings.Repeat(" ", lipgloss.Width(bullet)), "\n"))
	}
	return strings.Join(items, "\n"+indent)
}

func (l layout) table(node *tables.Table) string {
	grid := table.New().Border(lipgloss.RoundedBorder()).BorderRow(true).
		StyleFunc(func(int, int) lipgloss.Style { return lipgloss.NewStyle().Padding(0, 1) })
	// The header is an ordinary row, since the table would cut a long header short.
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			content := l.inline(cell)
			if row == node.FirstChild() {
				content = l.paint(bold, content)
			}
			cells = append(cells, content)
		}
		grid.Row(cells...)
	}
	if width, _ := l.size(); lipgloss.Width(grid.String()) >= width {
		grid.Width(width - 1)
	}
	return grid.String()
}

func (l layout) inline(parent ast.Node) string {
	var done, pending strings.Builder
	flush := func() {
		done.WriteString(escapeOrMark.ReplaceAllStringFunc(pending.String(), func(found string) string {
			if found[0] == '\\' {
				return found[1:]
			}
			return l.paint(cyan, found)
		}))
		pending.Reset()
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		words, isText := node.(*ast.Text)
		switch {
		case !isText:
			flush()
			done.WriteString(l.paint(bold, l.inline(node)))
		case words.IsRaw():
			done.Write(words.Value(l.source))
		default:
			pending.Write(words.Value(l.source))
			if words.SoftLineBreak() || words.HardLineBreak() {
				pending.WriteByte('\n')
			}
		}
	}
	flush()
	return done.String()
}
