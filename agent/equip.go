package agent

import (
	"context"
	"errors"

	"github.com/localbrowse/localbrowse/agent/internal/research"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
	"github.com/localbrowse/localbrowse/tools/rank"
)

// connect finds the model. When no server was named and none is found, the run goes on with quotes only.
func (a *Agent) connect(ctx context.Context) error {
	if a.model != nil || a.options.NoModel {
		return nil
	}
	client, err := model.Connect(ctx, model.Config{
		URL: a.options.ModelURL, Name: a.options.Model, AllowCloud: a.options.AllowCloudModel, Offline: a.options.Offline,
		OnWait: func(reason string) { a.notify(reason) },
	})
	if errors.Is(err, model.ErrNoServer) {
		a.notify("Giving quotes only, because " + err.Error())
		return nil
	}
	a.model = client
	return err
}

// loadRanker fetches the cross-encoder once. Only a folder that the user named must work: else BM25 alone ranks.
func (a *Agent) loadRanker(ctx context.Context, onEvent func(run.Event)) (err error) {
	if a.ranker != nil || a.options.NoRanker {
		return nil
	}
	if a.options.RankerDir != "" {
		a.ranker, err = rank.Load(a.options.RankerDir)
		return err
	}
	dir, isCached := rank.Cached()
	switch {
	case isCached:
	case a.options.Offline || a.options.Replay != "":
		err = errors.New("the cross-encoder has not been fetched; run `localbrowse setup` when you are online")
	default:
		dir, err = rank.Fetch(ctx, func(done, total int64) { onEvent(run.Progress{Job: "Fetching the ranker", Done: done, Total: total}) })
	}
	if err == nil {
		a.ranker, err = rank.Load(dir)
	}
	if err != nil && ctx.Err() == nil {
		a.notify("Ranking by words alone: " + err.Error())
	}
	return nil
}

// equip readies the model, the ranker and the sources, hands them to the run, and names them in the result.
func (a *Agent) equip(ctx context.Context, s *session, work *research.Run) (err error) {
	a.notify = func(text string) { s.send(run.Notice{Text: text}) }
	if err := a.connect(ctx); err != nil {
		return err
	}
	if a.model != nil {
		a.model.ForgetCache()
		work.Model, s.result.Model = a.model, a.model.Name()
		work.Settings = work.Journal.Settings(a.model.Settings())
	}
	if s.result.Library, err = a.sources.Prepare(ctx, s.send); err != nil {
		return err
	}
	if err := a.loadRanker(ctx, s.send); err != nil {
		return err
	}
	if a.ranker != nil {
		work.Ranker, s.result.Ranker = a.ranker, rank.ModelName
	}
	return nil
}
