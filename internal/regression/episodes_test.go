package regression

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/run"
)

var miniwobFolder = flag.String("miniwob", "", "also play the real pages of MiniWoB++, which pip installed in this folder")

func episodeSuite(t *testing.T, folder string, names []string, seeds ...int) Suite {
	t.Helper()
	tasks, err := LoadMiniWoB(folder, names, seeds)
	if err != nil {
		t.Fatal(err)
	}
	return Suite{Tasks: tasks, Folder: t.TempDir()}
}

func TestAnEpisodeIsScoredByItsFirstReward(t *testing.T) {
	chromium := startChromium(t)
	plays := [][][]string{
		{{"read", "body"}, {"secret", "input", "password"}, {"click", "#open"}, {"reply", "/ended"}},
		{{"click", "text=Half"}, {"reply", "/ended"}},
		{{"click", "text=Wrong"}, {"click", "text=Half"}, {"reply", "/ended"}},
		{},
	}
	played := 0
	player := actorFunc(func(_ context.Context, task agent.Task) run.Result {
		result := follow(t, chromium, task, plays[played], false)
		if played == 0 && result.Answer != "Open Half Wrong [1]" || !task.Authorize || task.MaxSteps != 10 {
			t.Errorf("the page shows %q to %+v", result.Answer, task)
		}
		played, result.Status = played+1, run.Complete
		return result
	})
	suite := episodeSuite(t, "testdata/miniwob", []string{"unlock"}, 5, 6, 7, 8)
	player.run(t, suite)
	summary := player.run(t, suite) // It has nothing left to play.
	for i, reward := range []float64{1, 0.5, -1, 0} {
		got := summary.Attempts[i]
		if *got.Acting.Reward != reward || got.Right != (reward > 0) || got.Objective != fmt.Sprintf(`Open door "%d" with the password password.`, 5+i) {
			t.Errorf("want the reward %v, got %v in %+v", reward, *got.Acting.Reward, got)
		}
	}
	if summary.Total.Right != 2 || summary.Total.Acting.FullRewards != 1 || summary.Total.Acting.FalseSuccesses != 2 {
		t.Errorf("%d right, %+v", summary.Total.Right, summary.Total.Acting)
	}
}

func TestMiniWoBNamesWhatIsMissing(t *testing.T) {
	for _, c := range []struct{ folder, name, want string }{
		{"testdata", "unlock", "pip install"},
		{"testdata/miniwob", "lock", `no task "lock"`},
		{"testdata/miniwob", "../miniwob/unlock", "no task"},
	} {
		if _, err := LoadMiniWoB(c.folder, []string{c.name}, []int{0}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestTheRealPagesOfMiniWoBRepeatAndGiveRewards(t *testing.T) {
	if *miniwobFolder == "" {
		t.Skip("give -miniwob DIR")
	}
	chromium := startChromium(t)
	player := actorFunc(func(_ context.Context, task agent.Task) run.Result {
		t.Log(filepath.Base(task.Out), task.Objective)
		steps := [][]string{{"reply", "/began"}}
		if strings.Contains(task.Start, "enter-password") {
			steps = [][]string{{"secret", "#password", "password"}, {"secret", "#verify", "password"}, {"click", "#subbtn"}, {"reply", "/ended"}}
		}
		return follow(t, chromium, task, steps, false)
	})
	for _, attempt := range player.run(t, episodeSuite(t, *miniwobFolder, nil, 0, 1)).Attempts {
		if attempt.Right != (attempt.Kind == "enter-password") || attempt.Objective == "" {
			t.Errorf("%+v", attempt)
		}
	}
}
