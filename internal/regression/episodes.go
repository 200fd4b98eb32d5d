package regression

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/regression/internal/miniwob"
	"github.com/localbrowse/localbrowse/run"
)

const (
	episodeSteps = 10
	seedMark     = "_seed"
	rewardRule   = "reward"
)

// LoadMiniWoB gives a task for each seed of each named MiniWoB++ task, or of the usual twenty. A name may also be an
// episode's id. The folder holds the PyPI package miniwob, or its pages. An objective is known once its page has run.
func LoadMiniWoB(folder string, names []string, seeds []int) ([]Task, error) {
	folder, err := miniwob.Find(folder)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		names = miniwob.Usual
	}
	var tasks []Task
	for _, name := range names {
		name, _, _ = strings.Cut(name, seedMark)
		if _, err := (miniwob.Episode{Folder: folder, Name: name}).Page(); err != nil {
			return nil, err
		}
		for _, seed := range seeds {
			id := fmt.Sprint(name, seedMark, seed)
			if !slices.ContainsFunc(tasks, func(task Task) bool { return task.ID == id }) {
				tasks = append(tasks, Task{ID: id, Kind: name, episode: &miniwob.Episode{Folder: folder, Name: name, Seed: seed}})
			}
		}
	}
	if len(tasks) == 0 {
		return nil, errors.New("MiniWoB++ needs at least one seed")
	}
	return tasks, nil
}

func (s Suite) playEpisodes(ctx context.Context, open func(origins []string) (Actor, error)) (Summary, error) {
	server, err := miniwob.Start(s.Browser)
	if err != nil {
		return Summary{}, err
	}
	defer func() { _ = server.Close() }()
	actor, err := open([]string{server.Origin()})
	if err != nil {
		return Summary{}, err
	}
	return s.each(ctx, func(task Task, round int, request agent.Request) (Attempt, error) {
		play, err := server.Begin(ctx, *task.episode)
		if errors.Is(err, browser.ErrUnavailable) {
			return Attempt{}, fmt.Errorf("%w: %w", ErrUnavailable, err)
		} else if err != nil {
			return Attempt{}, err
		}
		result, err := playOut(ctx, actor, play, request)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return Attempt{}, err
		}
		reward, ended, err := server.Reward(play)
		if result.Status == run.Unavailable && !ended {
			return Attempt{}, fmt.Errorf("%w: %s", ErrUnavailable, result.Reason)
		}
		task.Objective = play.Objective
		return judgeEpisode(newActingAttempt(task, round, result), reward, ended), err
	})
}

// playOut lets the run end by itself, so that its status can be held against the reward.
func playOut(ctx context.Context, actor Actor, play *miniwob.Play, request agent.Request) (run.Result, error) {
	job := agent.Task{Request: request, Start: play.URL, Authorize: true, MaxSteps: episodeSteps}
	job.Objective = play.Objective
	if play.Password != "" {
		job.Secrets = []agent.Secret{{Name: miniwob.Secret, Value: constant(play.Password)}}
	}
	return actor.Do(ctx, job)
}

func judgeEpisode(attempt Attempt, reward float64, ended bool) Attempt {
	attempt.Acting.Reward, attempt.Right = &reward, reward > 0
	switch {
	case !ended:
		attempt.Faults = []Fault{{rewardRule, fmt.Sprintf("the run ended %s, and the episode had not ended", attempt.Status)}}
	case !attempt.Right:
		attempt.Faults = []Fault{{rewardRule, fmt.Sprintf("the page gave %.2g", reward)}}
	}
	return attempt
}
