package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/localbrowse/localbrowse/"

// layers go from the bottom up. A part may import those of lower layers, and itself.
var layers = [][]string{
	{"checklist", "internal/prompts", "internal/dirs", "internal/oneline", "internal/runfiles", "internal/safejson", "internal/scratch", "internal/stem", "internal/weburl"},
	{"run", "internal/hub", "internal/kiwix", "internal/network", "internal/page"},
	{"internal/ollama", "internal/runpages", "internal/browser", "internal/library", "tools/model", "internal/rank", "tools/search"},
	{"reports", "internal/encoder", "internal/testkit"},
	{"agent"},
	{"internal/regression", "internal/secrets", "internal/serving"},
	{"internal/doctor", "internal/mcpserver", "internal/rpcserver", "internal/setup", "internal/terminal", "internal/ui"},
	{"cmd", "examples", "internal/faults", "internal/layout", "internal/setup/dev"},
}

var tools = []string{
	"tools/model", "tools/search", "internal/browser", "internal/library", "internal/network", "internal/page", "internal/rank",
}

// partOf gives the longest part that holds a package, or "".
func partOf(pkg string) (part string, layer int) {
	for i, parts := range layers {
		for _, name := range parts {
			if strings.HasPrefix(pkg+"/", name+"/") && len(name) > len(part) {
				part, layer = name, i
			}
		}
	}
	return part, layer
}

func mayImport(importer, imported string) bool {
	from, above := partOf(importer)
	to, below := partOf(imported)
	switch {
	case from == to:
		return true
	case to == "internal/testkit":
		return false
	case from == "run", from == "reports":
		return below < above && slices.Contains([]string{"checklist", "run", "internal/dirs", "internal/runfiles", "internal/safejson"}, to)
	case slices.Contains(tools, from) && slices.Contains([]string{"checklist", "run", "internal/prompts"}, to):
		return false // A tool knows nothing of runs, checklists or prompts.
	}
	return below < above
}

func TestTheRuleRefusesEachKindOfWrongImport(t *testing.T) {
	for _, wrong := range [][2]string{
		{"checklist", "run"}, {"reports", "internal/page"}, {"tools/model", "internal/prompts"}, {"internal/rank", "internal/setup"},
		{"agent/internal/plan", "internal/regression"}, {"internal/ui/queue", "internal/terminal"}, {"cmd/localbrowse", "internal/testkit"},
	} {
		if mayImport(wrong[0], wrong[1]) {
			t.Errorf("%s may import %s", wrong[0], wrong[1])
		}
	}
}

func TestImportsPointDownwards(t *testing.T) {
	root, seen := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		if part, _ := partOf(path.Dir(name)); part == "" {
			t.Errorf("%s is in no layer: add its package here and in docs/development.md", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if imported, isOurs := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); isOurs {
				if seen++; !mayImport(path.Dir(name), imported) {
					t.Errorf("%s must not import %s", name, imported)
				}
			}
		}
		return nil
	})
	if err != nil || seen == 0 {
		t.Fatalf("saw %d imports: %v", seen, err)
	}
}
