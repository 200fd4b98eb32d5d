package page

import (
	"bytes"
	"cmp"
	"context"
	"regexp"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/tools/page/internal/refusal"
)

// markdown lets HTML through, since the result is only read for its text and never shown.
var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Footnote),
	goldmark.WithRendererOptions(html.WithUnsafe()),
)

var (
	frontMatter = regexp.MustCompile(`(?s)\A---\r?\n(.*?)\n---\r?\n`)
	// deepNesting finds quotes or lists that are nested so deeply that parsing them would take minutes.
	deepNesting = regexp.MustCompile(`^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){101}`)
)

func readMarkdown(_ context.Context, in source) (*Page, error) {
	text, err := plainUTF8(in)
	if err != nil {
		return nil, err
	}
	for line := range bytes.Lines(text) {
		if deepNesting.Match(line) {
			return nil, refusal.TooDeep(100)
		}
	}
	var declared struct{ Title, Date, Lang string }
	if found := frontMatter.FindSubmatch(text); found != nil && yaml.Unmarshal(found[1], &declared) == nil && declared.Title != "" {
		text = text[len(found[0]):]
	}
	var rendered bytes.Buffer
	if err := markdown.Convert(text, &rendered); err != nil {
		return nil, refusal.Damaged("Markdown", err)
	}
	w := flow{base: baseURL(in.url, "")}
	if err := w.readWhole(rendered.Bytes()); err != nil {
		return nil, err
	}
	title := cmp.Or(collapse(declared.Title), firstHeading(w.blocks))
	return &Page{Title: title, Language: declared.Lang, Date: day(declared.Date), Blocks: w.blocks}, nil
}
