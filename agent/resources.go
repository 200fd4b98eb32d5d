package agent

import (
	"context"
	"errors"

	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/research"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/encoder"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

// whileLoading calls fetch while no other run is loading its own.
func (a *Agent) whileLoading(ctx context.Context, fetch func() error) error {
	if err := a.loading.Acquire(ctx, 1); err != nil {
		return err
	}
	defer a.loading.Release(1)
	return fetch()
}

// connect gives a client of the model for one run. It is nil when the run is to give quotes only, as when no server
// was named and none is found.
func (a *Agent) connect(ctx context.Context, send func(run.Event)) (own *model.Client, err error) {
	if a.options.NoModel {
		return nil, nil
	}
	err = a.whileLoading(ctx, func() (err error) {
		if a.model == nil && a.options.OwnModel != nil {
			a.model = model.Wrap(a.options.OwnModel, a.options.Parallel)
		} else if a.model == nil {
			a.model, err = model.Connect(ctx, model.Config{
				URL: a.options.ModelURL, Name: a.options.Model, AllowCloud: a.options.AllowCloudModel, Offline: a.options.Offline,
				Slots: a.options.Parallel,
			})
		}
		if err == nil {
			own = a.model.ForRun(func(reason string) { send(run.Notice{Text: reason}) })
		}
		return err
	})
	if errors.Is(err, model.ErrNoServer) {
		send(run.Notice{Text: "Giving quotes only, because " + err.Error()})
		return nil, nil
	}
	return own, err
}

// loadRanker gives the cross-encoder, or nil when BM25 alone is to rank. Only a folder that the user named must work.
func (a *Agent) loadRanker(ctx context.Context, send func(run.Event)) (ranker *rank.CrossEncoder, err error) {
	if a.options.NoRanker {
		return nil, nil
	}
	err = a.whileLoading(ctx, func() (err error) {
		if a.ranker == nil {
			a.ranker, err = a.fetchRanker(ctx, send)
		}
		ranker = a.ranker
		return err
	})
	if err == nil || a.options.RankerDir != "" {
		return ranker, err
	}
	if ctx.Err() == nil {
		send(run.Notice{Text: "Ranking by words alone: " + err.Error()})
	}
	return nil, nil
}

func (a *Agent) fetchRanker(ctx context.Context, send func(run.Event)) (_ *rank.CrossEncoder, err error) {
	dir, isCached := rank.Cached()
	switch {
	case a.options.RankerDir != "":
		dir = a.options.RankerDir
	case isCached:
	case a.options.Offline || a.options.Replay != "":
		err = errors.New("the cross-encoder has not been fetched; run `localbrowse setup` when you are online")
	default:
		dir, err = rank.Fetch(ctx, func(done, total int64) { send(run.Progress{Job: "Fetching the ranker", Done: done, Total: total}) })
	}
	if err != nil {
		return nil, err
	}
	return rank.Load(dir)
}

// loadEncoder gives the sentence encoder, or nil when words alone are to search. It is too large for a run to fetch.
func (a *Agent) loadEncoder(ctx context.Context, send func(run.Event)) (loaded *library.Encoder) {
	if a.options.NoRanker {
		return nil
	}
	err := a.whileLoading(ctx, func() (err error) {
		if a.encoder == nil {
			a.encoder, err = encoder.Load()
		}
		loaded = a.encoder
		return err
	})
	if err != nil && ctx.Err() == nil {
		send(run.Notice{Text: "Searching by words alone: " + err.Error()})
	}
	return loaded
}

// loadResources readies the model, the encoders and the sources, hands them to the run, and names them in the result.
func (a *Agent) loadResources(ctx context.Context, s *session, found *sources.Run, work *research.Run) error {
	client, err := a.connect(ctx, s.send)
	if err != nil {
		return err
	}
	if client != nil {
		work.Model, work.Slots, s.result.Model = llm.New(client, client, work.Store.Journal), client.Slots(), client.Name()
		work.Store.Journal.NoteModel(client.Name())
	}
	err = a.whileLoading(ctx, func() (err error) {
		s.result.Library, err = a.sources.Prepare(ctx, s.send)
		return err
	})
	if err != nil {
		return err
	}
	work.HasFiles = s.result.Library != nil
	ranker, err := a.loadRanker(ctx, s.send)
	if ranker != nil {
		work.Store.Ranker, s.result.Ranker = ranker, rank.ModelName
	}
	found.Encoder = a.loadEncoder(ctx, s.send)
	if work.Store.Encoder = found.Encoder; found.Encoder != nil {
		s.result.Encoder = found.Encoder.Name
	} else if work.HasFiles {
		s.result.Library.WordsOnly = !a.options.NoRanker
	}
	return err
}
