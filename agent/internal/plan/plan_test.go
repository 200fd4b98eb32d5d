package plan

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

var update = flag.Bool("update", false, "rewrite the plans in testdata; read the difference before keeping it")

// example is an objective, at the margin of a table, and its items, indented below it.
type example struct{ objective, plan string }

func readTable(t testing.TB, path string) []example {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var examples []example
	for line := range strings.Lines(strings.ReplaceAll(string(text), "\r\n", "\n")) {
		if strings.HasPrefix(line, "\t") {
			examples[len(examples)-1].plan += line
		} else {
			examples = append(examples, example{objective: strings.TrimSpace(line)})
		}
	}
	return examples
}

// tables gives the files of examples. Each is named for its language and then for its kind of objective.
func tables(t testing.TB) []string {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no tables in testdata: %v", err)
	}
	return paths
}

func describe(items []checklist.Item) string {
	var text strings.Builder
	for _, item := range items {
		fmt.Fprintf(&text, "\t%s: %s", item.Kind, item.Question)
		for _, field := range [][2]string{
			{"topic", item.Topic}, {"after", fmt.Sprint(item.After)}, {"subjects", strings.Join(item.Subjects, "; ")},
			{"aspects", strings.Join(item.Aspects, "; ")}, {"count", fmt.Sprint(item.Count)}, {"members", item.Members},
			{"conditions", strings.Join(item.Conditions, "; ")}, {"each", strings.Join(item.Each, "; ")},
			{"distributive", fmt.Sprint(item.Distributive)}, {"preparation", fmt.Sprint(item.Preparation)},
			{"operation", string(item.Operation)}, {"operands", strings.Join(item.Operands, "; ")}, {"unit", item.Unit},
			{"official", fmt.Sprint(item.Official)}, {"maker", item.Maker},
		} {
			switch name, value := field[0], field[1]; value {
			case "", "0", "false":
			case "true":
				text.WriteString(" | " + name)
			default:
				text.WriteString(" | " + name + ": " + value)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestPlans(t *testing.T) {
	for _, path := range tables(t) {
		name := strings.TrimSuffix(filepath.Base(path), ".txt")
		code, _, _ := strings.Cut(name, "_")
		t.Run(name, func(t *testing.T) {
			var table strings.Builder
			for _, want := range readTable(t, path) {
				lang := language.Detect(want.objective)
				if lang.Code != code {
					t.Errorf("%s\nis taken for %s", want.objective, lang.Code)
				}
				got := describe(Make(want.objective, lang))
				if got != want.plan && !*update {
					t.Errorf("%s\ngot:\n%swant:\n%s", want.objective, got, want.plan)
				}
				table.WriteString(want.objective + "\n" + got)
			}
			if *update {
				if err := os.WriteFile(path, []byte(table.String()), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
