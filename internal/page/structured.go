package page

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

const (
	deepestValue = 256
	widestRecord = 64  // fields
	longestPath  = 120 // bytes
)

// value is a value of JSON or YAML, with its members in the order of the file.
type value struct {
	key, text string
	members   []value
	isList    bool
}

// readJSON reads one value, or one on each line. What is not strict JSON, such as a file with comments, is source code.
func readJSON(ctx context.Context, in source) (*Page, error) {
	text, err := plainUTF8(in)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	all := value{isList: true}
	for decoder.More() {
		next, err := decodeJSON(decoder, 0)
		if errors.Is(err, refusal.ErrTooLarge) {
			return nil, err
		} else if err != nil {
			return readCode(ctx, in)
		}
		all.members = append(all.members, next)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return readCode(ctx, in)
	}
	if len(all.members) == 1 {
		all = all.members[0]
	}
	var w flow
	w.readValue("", all)
	return &Page{Blocks: w.blocks}, nil
}

func decodeJSON(decoder *json.Decoder, depth int) (value, error) {
	if depth > deepestValue {
		return value{}, refusal.TooDeep(deepestValue)
	}
	token, err := decoder.Token()
	opening, hasMembers := token.(json.Delim)
	if err != nil || token == nil {
		return value{}, err
	} else if !hasMembers {
		return value{text: fmt.Sprint(token)}, nil
	}
	v := value{isList: opening == '['}
	for decoder.More() {
		key := ""
		if !v.isList {
			if token, err = decoder.Token(); err != nil {
				return value{}, err
			}
			key = fmt.Sprint(token)
		}
		member, err := decodeJSON(decoder, depth+1)
		if err != nil {
			return value{}, err
		}
		member.key = key
		v.members = append(v.members, member)
	}
	_, err = decoder.Token()
	return v, err
}

// yamlValue does not follow aliases, which can make a small file huge.
func yamlValue(node *yaml.Node) value {
	v := value{text: node.Value, isList: node.Kind == yaml.SequenceNode}
	for i, inner := range node.Content {
		if node.Kind != yaml.MappingNode {
			v.members = append(v.members, yamlValue(inner))
		} else if i%2 == 1 {
			member := yamlValue(inner)
			member.key = node.Content[i-1].Value
			v.members = append(v.members, member)
		}
	}
	return v
}

// readValue adds a line such as "boiler.engineer: Ann" for each value, and a table for a list of records.
func (w *flow) readValue(path string, v value) {
	if text, isPlain := v.plain(); isPlain {
		if text = collapse(text); text != "" {
			w.add(Block{Kind: Paragraph, Text: strings.TrimPrefix(collapse(path)+": "+text, ": ")})
		}
		return
	}
	if columns, rows := v.records(); rows != nil {
		if path != "" {
			w.add(Block{Kind: Paragraph, Text: collapse(path + ":")})
		}
		group, header := w.newGroup(), ""
		for _, cells := range slices.Insert(rows, 0, columns) {
			row := rowOf(cells)
			row.Group, row.Header = group, header
			if w.add(row); header == "" {
				header = row.Text
			}
		}
		return
	}
	for i, member := range v.members {
		if v.isList {
			w.readValue(pathTo(path, fmt.Sprint(i+1)), member)
		} else {
			w.readValue(pathTo(path, member.key), member)
		}
	}
}

func pathTo(path, key string) string {
	path = strings.TrimPrefix(path+"."+key, ".")
	return strings.ToValidUTF8(path[max(0, len(path)-longestPath):], "")
}

// plain is the text of a single value, or of a list of them.
func (v value) plain() (string, bool) {
	if len(v.members) == 0 {
		return v.text, true
	}
	if !v.isList || slices.ContainsFunc(v.members, func(member value) bool { return len(member.members) > 0 }) {
		return "", false
	}
	texts := make([]string, len(v.members))
	for i, member := range v.members {
		texts[i] = member.text
	}
	return strings.Join(texts, ", "), true
}

// records gives no rows unless v is a list of objects whose values fit in the cells of a table.
func (v value) records() (columns []string, rows [][]string) {
	const longestCell = 400
	if !v.isList || len(v.members) < 2 {
		return nil, nil
	}
	var fill func(path string, field value, row *[]string) bool
	fill = func(path string, field value, row *[]string) bool {
		text, isPlain := field.plain()
		if !isPlain {
			return !field.isList && !slices.ContainsFunc(field.members, func(inner value) bool { return !fill(pathTo(path, inner.key), inner, row) })
		}
		at := slices.Index(columns, path)
		if at < 0 {
			at, columns = len(columns), append(columns, path)
		}
		*row = append(*row, make([]string, len(columns)-len(*row))...)
		(*row)[at] = text
		return path != "" && len(columns) <= widestRecord && len(text) <= longestCell
	}
	rows = make([][]string, len(v.members))
	for i, record := range v.members {
		if !fill("", record, &rows[i]) {
			return nil, nil
		}
	}
	return columns, rows
}
