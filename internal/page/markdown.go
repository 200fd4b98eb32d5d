package page

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// markdown lets HTML through, since the result is only read for its text and never shown.
var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Footnote),
	goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(noteMarks{}, 50), util.Prioritized(newStruckText(), 500))),
	goldmark.WithRendererOptions(html.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500))),
)

var (
	frontMatter = regexp.MustCompile(`(?s)\A\s*(?:---[ \t]*\n(.*?\n)(?:---|\.\.\.)|\+\+\+\n(.*?\n)\+\+\+)[ \t]*(?:\n|\z)`)
	tomlField   = regexp.MustCompile(`^([\w.-]+) *= *["']?(.*?)["']?\s*$`)
	// deepNesting finds quotes or lists that are nested so deeply that parsing them would take minutes.
	deepNesting = regexp.MustCompile(`^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){101}`)
	tableRule   = regexp.MustCompile(`^[\s>|:-]+$`)
)

func readMarkdown(ctx context.Context, in source) (*Page, error) {
	text, err := plainUTF8(in)
	if err != nil {
		return nil, err
	}
	if err := checkCost(text); err != nil {
		return nil, err
	}
	fields, text := cutFrontMatter(text)
	var rendered bytes.Buffer
	if err := markdown.Convert(text, &rendered); err != nil {
		return nil, refusal.Damaged("Markdown", err)
	}
	w := flow{base: baseURL(in.url, "")}
	if err := w.readWhole(ctx, rendered.Bytes()); err != nil {
		return nil, err
	}
	p, body := &Page{}, w.blocks
	w.blocks = nil
	for _, field := range fields {
		switch strings.ToLower(field.key) {
		case "title":
			p.Title = collapse(field.text)
		case "lang":
			p.Language = collapse(field.text)
		case "date":
			p.Date = day(field.text)
			fallthrough
		default:
			w.readValue(field.key, field)
		}
	}
	p.Title, p.Blocks = cmp.Or(p.Title, firstHeading(body)), slices.Concat(w.blocks, body)
	return p, nil
}

// cutFrontMatter parts the fields at the top of a file, in YAML or TOML, from its text.
func cutFrontMatter(text []byte) (fields []value, rest []byte) {
	found := frontMatter.FindSubmatch(text)
	if found == nil {
		return nil, text
	}
	for line := range strings.Lines(string(found[2])) {
		if field := tomlField.FindStringSubmatch(line); field != nil {
			fields = append(fields, value{key: field[1], text: field[2]})
		} else {
			fields = append(fields, value{text: line})
		}
	}
	var document yaml.Node
	if yaml.Unmarshal(found[1], &document) == nil && len(document.Content) == 1 && document.Content[0].Kind == yaml.MappingNode {
		fields = yamlValue(document.Content[0]).members
	}
	if fields == nil { // text between two rules
		return nil, text
	}
	return fields, text[len(found[0]):]
}

// checkCost refuses the shapes on which goldmark's time grows with the square of their size: deep nesting,
// links that are never closed, and short rows that it pads to a wide header.
func checkCost(text []byte) error {
	const mostRereading, mostPadding = 1 << 28, 1 << 20 // bytes, cells
	var rereading, padding, columns int64
	count := func(line []byte, mark string) int64 { return int64(bytes.Count(line, []byte(mark))) }
	for line := range bytes.Lines(text) {
		switch {
		case deepNesting.Match(line):
			return refusal.TooDeep(100)
		case len(bytes.TrimSpace(line)) == 0:
			columns = 0
		case tableRule.Match(line):
			columns = max(columns, count(line, "|"))
		}
		padding += max(0, columns-count(line, "|"))
		rereading += max(0, count(line, "](")-count(line, ")")) * int64(len(line))
		if padding > mostPadding || rereading > mostRereading {
			return fmt.Errorf("%w: it has too many unclosed links or missing table cells; rename it to .txt", refusal.ErrTooLarge)
		}
	}
	return nil
}
