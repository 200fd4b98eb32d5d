package reports

import (
	"regexp"
	"strconv"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/localbrowse/localbrowse/run"
)

// answerParser knows no links, images or HTML, so in an answer they can only ever be text.
var answerParser = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(markParser{}, 200),
		util.Prioritized(parser.NewEmphasisParser(), 500),
	),
	parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
)

// answer is a result's answer, parsed.
type answer struct {
	source []byte
	root   ast.Node
}

func parseAnswer(result run.Result) answer {
	source := []byte(printable(result.Answer))
	return answer{source, answerParser.Parse(text.NewReader(source))}
}

// table is the answer's first table, or nil.
func (a answer) table() *tables.Table {
	if all := nodesOf[*tables.Table](a.root); len(all) > 0 {
		return all[0]
	}
	return nil
}

// nodesOf lists the nodes of one type under root, in the order of the text.
func nodesOf[T ast.Node](root ast.Node) []T {
	var found []T
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if wanted, ok := node.(T); ok && entering {
			found = append(found, wanted)
		}
		return ast.WalkContinue, nil
	})
	return found
}

// mark is a citation mark such as [1], and its place in the source.
type mark struct {
	ast.BaseInline
	id, start, stop int
}

var (
	markKind    = ast.NewNodeKind("Mark")
	markPattern = regexp.MustCompile(`^\[([1-9]\d{0,5})\]`)
)

func (m *mark) Kind() ast.NodeKind            { return markKind }
func (m *mark) Dump(source []byte, level int) { ast.DumpHelper(m, source, level, nil, nil) }

type markParser struct{}

func (markParser) Trigger() []byte { return []byte{'['} }

func (markParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	match := markPattern.FindSubmatch(line[:min(len(line), len("[999999]"))])
	if match == nil {
		return nil
	}
	id, _ := strconv.Atoi(string(match[1])) // The pattern admits only digits.
	block.Advance(len(match[0]))
	return &mark{id: id, start: segment.Start, stop: segment.Start + len(match[0])}
}
