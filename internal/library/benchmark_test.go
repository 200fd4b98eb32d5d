//go:build linux

package library

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/testkit"
)

// cost is what some work took. CPU time is steadier than wall time on a busy machine.
type cost struct{ wall, cpu float64 }

func measure(b *testing.B, work func()) cost {
	cpu := func() (seconds float64) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var usage syscall.Rusage
			must(b, syscall.Getrusage(who, &usage))
			seconds += time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
		}
		return seconds
	}
	began, used := time.Now(), cpu()
	work()
	return cost{time.Since(began).Seconds(), cpu() - used}
}

func (c cost) report(b *testing.B, name string) {
	b.ReportMetric(c.wall, name+"-wall")
	b.ReportMetric(c.cpu, name+"-cpu")
}

func (c cost) over(d cost) cost { return cost{c.wall / d.wall, c.cpu / d.cpu} }

// peakMegabytes is the most resident memory that the process held during work.
func peakMegabytes(b *testing.B, work func()) float64 {
	debug.FreeOSMemory()
	must(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
	work()
	status, err := os.ReadFile("/proc/self/status")
	must(b, err)
	kilobytes, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	must(b, err)
	return kilobytes / 1024
}

func python(b *testing.B, script string, args ...string) []byte {
	command := exec.Command("python3", append([]string{"-c",
		"import json, runpy, sys, tarfile; web = runpy.run_path(sys.argv[1]); " + script, testkit.Data(b, "offline-web", "serve")}, args...)...)
	output, err := command.Output()
	must(b, err)
	return bytes.TrimSpace(output)
}

func offlinePages(b *testing.B) string { return string(python(b, `print(web["unpack"]() / "pages")`)) }

type question struct {
	Kind, Question string
	Pages          []string
}

func singleQuestions(b *testing.B) (questions []question) {
	rows, err := os.ReadFile(testkit.Data(b, "offline-web", "questions.jsonl"))
	must(b, err)
	for row := range bytes.Lines(rows) {
		var q question
		must(b, json.Unmarshal(row, &q))
		if q.Kind == "single" {
			questions = append(questions, q)
		}
	}
	return questions
}

// BenchmarkIndexing compares with the offline web's own indexing, less the time that it takes to unpack its pages.
func BenchmarkIndexing(b *testing.B) {
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
	var pages string
	whole := measure(b, func() { pages = offlinePages(b) })
	unpacking := measure(b, func() { python(b, `tarfile.open(web["ARCHIVE"]).extractall(sys.argv[2])`, b.TempDir()) })
	theirs := cost{whole.wall - unpacking.wall, whole.cpu - unpacking.cpu}

	l := empty(b)
	var first cost
	var report Report
	b.ReportMetric(peakMegabytes(b, func() { first = measure(b, func() { report = add(b, l, pages) }) }), "peak-MB")
	again := measure(b, func() { add(b, l, pages) })
	b.ReportMetric(float64(report.Read), "files")
	theirs.report(b, "their-s")
	unpacking.report(b, "unpacking-s")
	first.report(b, "first-s")
	again.report(b, "update-s")
	first.over(theirs).report(b, "first/theirs")
	first.over(again).report(b, "first/update")
}

// BenchmarkRecall counts the questions whose page is among the first hits, here and in the offline web's search.
func BenchmarkRecall(b *testing.B) {
	l := empty(b)
	add(b, l, offlinePages(b))
	questions := singleQuestions(b)
	var texts []string
	for _, q := range questions {
		texts = append(texts, q.Question)
	}
	var theirs [][]Hit
	must(b, json.Unmarshal(python(b, `print(json.dumps([web["search"](web["unpack"](), q) for q in sys.argv[2:]]))`, texts...), &theirs))
	found := map[string]float64{}
	for i, q := range questions {
		ours, err := l.Search(b.Context(), q.Question, nil, 10)
		must(b, err)
		for name, hits := range map[string][]Hit{"ours": ours, "theirs": theirs[i]} {
			rank := slices.IndexFunc(hits, func(hit Hit) bool {
				address, err := url.PathUnescape(hit.URL)
				must(b, err)
				return slices.ContainsFunc(q.Pages, func(page string) bool { return strings.HasSuffix(address, "/"+page) })
			})
			for _, top := range []int{1, 5, 10} {
				if 0 <= rank && rank < top {
					found[fmt.Sprintf("%s-top-%d", name, top)]++
				}
			}
		}
	}
	for name, count := range found {
		b.ReportMetric(count, name)
	}
	b.ReportMetric(float64(len(questions)), "questions")
}

// BenchmarkTenTimes indexes and searches the pages, and then ten copies of them.
func BenchmarkTenTimes(b *testing.B) {
	pages, questions := offlinePages(b), singleQuestions(b)
	run := func(name, folder string) (indexing, query cost, memory float64) {
		l := empty(b)
		memory = peakMegabytes(b, func() {
			indexing = measure(b, func() { add(b, l, folder) })
			query = measure(b, func() {
				for _, q := range slices.Repeat(questions, 3) {
					_, err := l.Search(b.Context(), q.Question, []string{folder}, 10)
					must(b, err)
				}
			})
		})
		thousands := float64(3*len(questions)) / 1000
		indexing.report(b, name+"-index-s")
		query.over(cost{thousands, thousands}).report(b, name+"-query-ms")
		b.ReportMetric(memory, name+"-peak-MB")
		return indexing, query, memory
	}
	indexing, query, memory := run("1x", pages)
	tenIndexing, tenQuery, tenMemory := run("10x", tenCopies(b, pages))
	tenIndexing.over(indexing).report(b, "index-ratio")
	tenQuery.over(query).report(b, "query-ratio")
	b.ReportMetric(tenMemory/memory, "memory-ratio")
}

// tenCopies makes one real copy and nine of hard links to it.
func tenCopies(b *testing.B, pages string) string {
	folder := b.TempDir()
	must(b, os.CopyFS(filepath.Join(folder, "0"), os.DirFS(pages)))
	for n := 1; n < 10; n++ {
		must(b, fs.WalkDir(os.DirFS(pages), ".", func(name string, entry fs.DirEntry, err error) error {
			switch to := filepath.Join(folder, strconv.Itoa(n), name); {
			case err != nil:
				return err
			case entry.IsDir():
				return os.Mkdir(to, 0o700)
			default:
				return os.Link(filepath.Join(folder, "0", name), to)
			}
		}))
	}
	return folder
}
