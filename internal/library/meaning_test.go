package library

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/testkit"
)

const dropFormat3 = "drop table languages; drop table vectors; drop table passages; drop table signs; drop table encoded; drop table encoder; "

func topics() (*testkit.Topics, Encoder) {
	fake := testkit.NewTopics("boiler chaudière furnace", "garden jardin", "fault error")
	return fake, Encoder{Name: "topics", Embed: fake.Embed, Floor: 0.5}
}

func wantMeant(t *testing.T, l *Library, query Query, want ...string) Found {
	t.Helper()
	query.Limit = 10
	found, err := l.Find(t.Context(), query)
	must(t, err)
	var got []string
	for _, hit := range found.Hits {
		got = append(got, path.Base(hit.URL))
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q found %v, want %v", query.Text, got, want)
	}
	return found
}

func TestFilesAreFoundByMeaningOnceTheyHaveVectors(t *testing.T) {
	l := empty(t)
	_, encoder := topics()
	deep := strings.Repeat("Nothing of note stands here.\n\n", 10_000) + "# Heating\n\nThe boiler is serviced in May."
	folder := testkit.Write(t, t.TempDir(), map[string]string{"a/manual.md": deep, "a/yard.txt": "The garden is small.", "ab/other.txt": "A furnace."})
	add(t, l, folder)
	query := Query{Text: "chaudière", Encoder: &encoder, Within: []string{filepath.Join(folder, "a")}}
	wantMeant(t, l, query)
	must(t, l.Encode(t.Context(), encoder, nil, nil))
	found := wantMeant(t, l, query, "manual.md")
	if len(found.Passages) != 1 || found.Passages[0].Text != "The boiler is serviced in May." || found.Hits[0].Snippet != found.Passages[0].Text {
		t.Errorf("got %+v", found)
	}
	wantMeant(t, l, Query{Text: "boiler", Encoder: &encoder, Only: func(path string) bool { return filepath.Ext(path) == ".txt" }}, "other.txt")
	wantMeant(t, l, Query{Text: "xylophone", Encoder: &encoder})

	encoder.Name = "another"
	wantMeant(t, l, query)
}

func TestAFileWithTheCodeComesFirst(t *testing.T) {
	l := empty(t)
	_, encoder := topics()
	add(t, l, testkit.Write(t, t.TempDir(), map[string]string{"exact.txt": "E-417B: low pressure.", "like.txt": "Boiler error E-471B."}))
	wantMeant(t, l, Query{Text: "boiler error E-417B", Encoder: &encoder, Encode: 9, EncodeIfWeak: 9}, "exact.txt", "like.txt")
}

func TestOnlyChangedTextIsEncodedAgain(t *testing.T) {
	l := empty(t)
	fake, encoder := topics()
	folder := testkit.Write(t, t.TempDir(), map[string]string{"a.md": "# Home\n\n## One\n\nThe boiler.\n\n## Two\n\nThe garden."})
	add(t, l, folder)
	must(t, l.Encode(t.Context(), encoder, nil, nil))
	wantMeant(t, l, Query{Text: "jardin", Encoder: &encoder}, "a.md")

	add(t, l, testkit.Write(t, folder, map[string]string{"a.md": "# Home\n\n## One\n\nThe boiler.\n\n## Two\n\nThe cellar stairs."}))
	wantMeant(t, l, Query{Text: "jardin", Encoder: &encoder})
	fake.Take()
	must(t, l.Encode(t.Context(), encoder, nil, nil))
	if got := fake.Take(); len(got) != 1 || !strings.Contains(got[0], "cellar") {
		t.Errorf("encoded %q", got)
	}
	wantMeant(t, l, Query{Text: "furnace", Encoder: &encoder}, "a.md")
}

func sections(count int) (text string) {
	for i := range count {
		text += fmt.Sprintf("## Part %d\n\nPlain words.\n\n", i)
	}
	return text
}

func TestEncodingGoesOnWhereItWasStopped(t *testing.T) {
	l := empty(t)
	fake, encoder := topics()
	add(t, l, testkit.Write(t, t.TempDir(), map[string]string{"a.md": sections(199) + "## End\n\nThe boiler."}))
	ctx, stop := context.WithCancel(t.Context())
	err := l.Encode(ctx, encoder, nil, func(done, _ int64) {
		if done > 0 {
			stop()
		}
	})
	if stop(); !errors.Is(err, context.Canceled) || len(fake.Take()) != encodingBatch {
		t.Fatalf("got %v", err)
	}
	var last int64
	must(t, reopen(t).Encode(t.Context(), encoder, nil, func(done, total int64) { last = total - done }))
	if got := len(fake.Take()); got != 200-encodingBatch || last != 0 {
		t.Errorf("encoded %d more, and the progress ended %d short", got, last)
	}
	wantMeant(t, l, Query{Text: "furnace", Encoder: &encoder}, "a.md")
}

func TestASearchEncodesTheLikeliestFilesAndNoMoreThanItMay(t *testing.T) {
	l := empty(t)
	fake, encoder := topics()
	folder := testkit.Write(t, t.TempDir(), map[string]string{"quince.md": "# Quince\n\n" + sections(100), "old.md": "A boiler.", "new.md": sections(100)})
	must(t, os.Chtimes(filepath.Join(folder, "old.md"), time.Time{}, time.Now().AddDate(-1, 0, 0)))
	add(t, l, folder)
	wantMeant(t, l, Query{Text: "quince", Encoder: &encoder, EncodeIfWeak: 1000}, "quince.md")
	if got := fake.Take(); len(got) != 1 {
		t.Errorf("a query that words answer had %d texts encoded", len(got))
	}
	found := wantMeant(t, l, Query{Text: "quince", Encoder: &encoder, Encode: 1}, "quince.md")
	if got := fake.Take(); found.Encoded != encodingBatch || !found.IsPartial || !strings.Contains(got[encodingBatch-1], "Quince") {
		t.Errorf("got %+v after %q", found, got)
	}
	wantMeant(t, l, Query{Text: "furnace", Encoder: &encoder, EncodeIfWeak: 100})
	wantMeant(t, l, Query{Text: "furnace", Encoder: &encoder, EncodeIfWeak: 100}, "old.md")
}

func TestKeptPagesAreFoundByMeaningUntilTheyAreForgotten(t *testing.T) {
	l := empty(t)
	_, encoder := topics()
	must(t, l.Keep(t.Context(), webPage("https://example.org/", "The zugzwang boiler.")))
	query := Query{Text: "chaudière", Limit: 5, Encoder: &encoder, EncodeIfWeak: 9}
	if found, err := l.FindKept(t.Context(), query); err != nil || len(found.Hits) != 1 {
		t.Fatalf("got %+v, %v", found, err)
	}
	wantErased(t, "ugzwang", func() error { return l.Forget(t.Context()) })
	if found, err := l.FindKept(t.Context(), query); err != nil || len(found.Hits) != 0 {
		t.Errorf("got %+v, %v", found, err)
	}
}

func execInFiles(t *testing.T, statement string) (changed int64) {
	t.Helper()
	db, err := sql.Open("sqlite", dirs.Data("library", "files.db"))
	must(t, err)
	result, err := db.Exec(statement)
	must(t, errors.Join(err, db.Close()))
	changed, _ = result.RowsAffected()
	return changed
}

func TestRemoveErasesPassagesAndVectors(t *testing.T) {
	l := empty(t)
	_, encoder := topics()
	folder := testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "The zugzwang boiler."})
	add(t, l, folder)
	must(t, l.Encode(t.Context(), encoder, nil, nil))
	wantErased(t, "ugzwang", func() error { return l.Remove(t.Context(), folder) })
	if left := execInFiles(t, "delete from vectors"); left != 0 {
		t.Errorf("%d vectors are left", left)
	}
}

func TestEachLanguageHasItsOwnStemsInNewAndOldIndexes(t *testing.T) {
	l := empty(t)
	add(t, l, testkit.Write(t, t.TempDir(), map[string]string{
		"de.txt": "Die Häuser sind von der Stadt.", "es.txt": "La información es de la ciudad.", "ru.txt": "Столицей стала Москва.",
	}))
	check := func() {
		t.Helper()
		for query, want := range map[string]string{"Haus": "de.txt", "informacion": "es.txt", "informaciones": "es.txt", "столица": "ru.txt"} {
			wantFound(t, l, query, nil, want)
		}
	}
	check()
	must(t, l.Close())
	execInFiles(t, dropFormat3+"insert into postings (postings) values ('delete-all'); update contents set weights = x''; pragma user_version = 2")
	l = reopen(t)
	check()
}
