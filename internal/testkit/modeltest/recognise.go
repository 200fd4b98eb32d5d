package modeltest

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template/parse"

	"github.com/localbrowse/localbrowse/internal/prompts"
)

// matcher reads a template's fields back out of a prompt.
type matcher struct {
	name   string
	source string
	regexp *regexp.Regexp
	// groups has an entry for each group of the expression.
	groups []group
}

// group is a part of a prompt that shows a field. Without a field's name it shows the element of a range.
type group struct {
	field string
	// element matches the first element of a range, and then the rest.
	element *matcher
	// isCondition marks the text that stands there only if the field is set. isInner marks a group of an element.
	isCondition, isInner bool
}

var matchers = sync.OnceValue(func() (all []*matcher) {
	trees := prompts.Trees()
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		m := &matcher{name: name}
		m.add(trees, trees[name].Root, "")
		// A prompt is sent without the line breaks around it.
		m.regexp = regexp.MustCompile(`(?s)\A` + strings.Trim(m.source, "\n") + `\z`)
		all = append(all, m)
	}
	return all
})

// add extends the expression by a node, in which the dot stands for the named field.
func (m *matcher) add(trees map[string]*parse.Tree, node parse.Node, dot string) {
	switch node := node.(type) {
	case *parse.ListNode:
		for i := 0; node != nil && i < len(node.Nodes); i++ {
			m.add(trees, node.Nodes[i], dot)
		}
	case *parse.TextNode:
		m.source += regexp.QuoteMeta(string(node.Text))
	case *parse.TemplateNode:
		m.add(trees, trees[node.Name].Root, dot)
	case *parse.ActionNode:
		if field, isPlain := fieldOf(node.Pipe, dot); isPlain {
			m.source, m.groups = m.source+`(.*?)`, append(m.groups, group{field: field})
		} else {
			m.source += `[^\n]*?`
		}
	case *parse.IfNode:
		m.addBranch(trees, node.BranchNode, dot, dot)
	case *parse.WithNode:
		field, _ := fieldOf(node.Pipe, dot)
		m.addBranch(trees, node.BranchNode, field, dot)
	case *parse.RangeNode:
		element := &matcher{}
		element.add(trees, node.List, "")
		element.regexp = regexp.MustCompile(`(?s)\A` + element.source + `((?:` + element.source + `)*)\z`)
		field, _ := fieldOf(node.Pipe, dot)
		m.source += `((?:` + element.source + `)*)`
		m.groups = append(m.groups, group{field: field, element: element})
		m.groups = append(m.groups, slices.Repeat([]group{{isInner: true}}, len(element.groups))...)
	}
}

func (m *matcher) addBranch(trees map[string]*parse.Tree, node parse.BranchNode, innerDot, dot string) {
	field, _ := fieldOf(node.Pipe, dot)
	m.source, m.groups = m.source+`(?:(`, append(m.groups, group{field: field, isCondition: true})
	m.add(trees, node.List, innerDot)
	m.source += `)|`
	m.add(trees, node.ElseList, dot)
	m.source += `)`
}

// fieldOf reports false for a pipeline that computes something.
func fieldOf(pipe *parse.PipeNode, dot string) (name string, isPlain bool) {
	if len(pipe.Cmds) != 1 || len(pipe.Cmds[0].Args) != 1 {
		return "", false
	} else if field, isField := pipe.Cmds[0].Args[0].(*parse.FieldNode); isField {
		return field.Ident[0], true
	}
	return dot, true
}

// fill sets what a match shows. It gives how many bytes of the match are the fields' own.
func (m *matcher) fill(into reflect.Value, match []string) (filled int) {
	for i, g := range m.groups {
		text, field := match[i+1], into
		if g.field != "" {
			field = into.FieldByName(g.field)
		}
		switch {
		case g.isInner || text == "":
		case g.element != nil:
			for rest := text; rest != ""; {
				found := g.element.regexp.FindStringSubmatch(rest)
				rest = found[len(g.element.groups)+1]
				element := reflect.New(field.Type().Elem()).Elem()
				g.element.fill(element, found)
				field.Set(reflect.Append(field, element))
			}
			filled += len(text)
		case field.Kind() == reflect.Bool:
			field.SetBool(true)
		case g.isCondition:
		case field.Kind() == reflect.Int:
			number, _ := strconv.Atoi(text) // Anything else is no match of this template, and loses to the right one.
			field.SetInt(int64(number))
			filled += len(text)
		default:
			field.SetString(text)
			filled += len(text)
		}
	}
	return filled
}

// recognise gives the template that accounts for the most of a prompt with words of its own, or "".
func recognise(prompt string) (name string, fields prompts.Fields) {
	least := len(prompt)
	for _, m := range matchers() {
		if match := m.regexp.FindStringSubmatch(prompt); match != nil {
			var shown prompts.Fields
			if filled := m.fill(reflect.ValueOf(&shown).Elem(), match); filled < least {
				name, fields, least = m.name, shown, filled
			}
		}
	}
	return name, fields
}

var (
	letteredLine = regexp.MustCompile(`(?m)^(\p{Lu})[.)] `)
	// alternatives matches from "Yes or No" or "True, False or Unknown" to the end of its sentence.
	alternatives = regexp.MustCompile(`\p{Lu}\pL*(?:, \p{Lu}\pL*)*,? or \p{Lu}[^.\n]*`)
	capitalised  = regexp.MustCompile(`\p{Lu}\pL*`)
)

// labelsShown gives the labels that a template offers. It looks at the template without a page's or a user's words.
func labelsShown(name string, options int) (labels []string) {
	bare := prompts.Render(name, prompts.Fields{Options: make([]string, options)})
	for _, line := range letteredLine.FindAllStringSubmatch(bare, -1) {
		labels = append(labels, line[1])
	}
	if offered := alternatives.FindAllString(bare, -1); labels == nil && offered != nil {
		return capitalised.FindAllString(offered[len(offered)-1], -1)
	}
	return labels
}
