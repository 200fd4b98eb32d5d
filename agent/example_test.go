package agent_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/run"
)

// TestMain keeps the examples' runs out of the user's own.
func TestMain(m *testing.M) {
	data, err := os.MkdirTemp("", "localbrowse")
	if err != nil || os.Setenv("XDG_DATA_HOME", data) != nil {
		log.Fatal(err)
	}
	m.Run()
	_ = os.RemoveAll(data)
}

// quotesOnly needs no model server, download or network. The zero Options use all three.
var quotesOnly = agent.Options{Library: []string{"../examples/library"}, NoModel: true, NoRanker: true}

func firstSentence(text string) string { return strings.SplitAfter(text, ".")[0] }

func Example() {
	ctx := context.Background()
	a, err := agent.New(quotesOnly)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = a.Close() }()

	result, err := a.Research(ctx, agent.Request{Objective: "When was the clubhouse built?", Quick: true, OnEvent: func(event run.Event) {
		if step, isStep := event.(run.Step); isStep && step.Action == "search" {
			fmt.Println("Searching:", step.Detail)
		}
	}})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Status, firstSentence(result.Answer))

	if result, err = a.Ask(ctx, result.Folder, agent.Request{Objective: "and when was the veranda added?"}); err == nil {
		fmt.Println(result.FollowUps[0].Searches, strings.Contains(result.FollowUps[0].Answer, "The veranda was added in 1994"))
	}
	// Output:
	// Searching: When was the clubhouse built
	// unverified Members built the present clubhouse in 1978, from the timber of an old grain store.
	// 0 true
}

func ExampleResearchAs() {
	// Without a model, a field is filled only from a line or a row that has its name, such as "Founded: 1962".
	a, err := agent.New(agent.Options{Library: []string{"testdata/club.md"}, NoModel: true, NoRanker: true})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = a.Close() }()

	type club struct {
		Founded int     `json:"founded"`
		Mascot  *string `json:"mascot"`
	}
	found, result, err := agent.ResearchAs[club](context.Background(), a, agent.Request{Objective: "Heronmere Sailing Club", Quick: true})
	fmt.Println(found.Founded, found.Mascot, result.DataCitations, err)
	// Output: 1962 <nil> map[/founded:[1]] <nil>
}

func TestAProgramInAModuleOfItsOwnEmbedsTheAgent(t *testing.T) {
	repo, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	module := t.TempDir()
	if err := os.CopyFS(module, os.DirFS(filepath.Join(repo, "examples", "embed"))); err != nil {
		t.Fatal(err)
	}
	var output []byte
	for _, args := range [][]string{
		{"mod", "init", "example.test/embed"}, {"work", "init", ".", repo},
		{"run", ".", filepath.Join(repo, "examples", "library"), "When was the club founded?"},
	} {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir, command.Env = module, append(os.Environ(), "GOFLAGS=", "GOWORK=")
		if output, err = command.CombinedOutput(); err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, output)
		}
	}
	if !strings.Contains(string(output), "founded in 1962") {
		t.Errorf("it printed %s", output)
	}
}
