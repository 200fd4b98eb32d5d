package reports

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/localbrowse/localbrowse/run"
)

var update = flag.Bool("update", false, "rewrite the stored sample's Markdown report and table")

// sampleFolder is an invented run, stored in the first format.
const sampleFolder = "testdata/format-1"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(parts ...string) string { return string(must(os.ReadFile(filepath.Join(parts...)))) }

func sample() run.Result { return must(Load(sampleFolder)) }

func TestAStoredRunOpensAndGivesTheSameReportAgain(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(sampleFolder)))
	folder := must(Reopen(dir))
	result := must(Load(dir))
	if result.Status != run.Incomplete || len(result.Citations) != 5 || result.Folder != dir {
		t.Errorf("read back %+v", result)
	}
	check(t, folder.Save(result))
	check(t, folder.Close())
	for _, name := range []string{MarkdownFile, tableFile} {
		got := read(dir, name)
		if *update {
			check(t, os.WriteFile(filepath.Join(sampleFolder, name), []byte(got), 0o600))
		}
		if got != read(sampleFolder, name) {
			t.Errorf("%s differs from the stored one; if that is meant, run with -update:\n%s", name, got)
		}
	}
}

func BenchmarkSave(b *testing.B) {
	folder, result := must(Reopen(saved(b, b.TempDir(), sample()))), sample()
	for b.Loop() {
		check(b, folder.Save(result))
	}
	check(b, folder.Close())
}

// saved makes a finished run in out, and returns its folder.
func saved(t testing.TB, out string, result run.Result) string {
	folder := must(Create(out, result.Objective, result.Started))
	check(t, folder.Save(result))
	check(t, folder.Close())
	return folder.Path()
}
