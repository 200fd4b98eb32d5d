package ui

import (
	"cmp"
	"context"
	"net/http"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/tools/model"
)

// The parts that can be downloaded. Each is the name of its chore too.
const (
	partModel   = "model"
	partBrowser = "browser"
	partRanker  = "ranker"
)

type setupView struct {
	frame
	Browser             browserState
	HasRanker, NoRanker bool
	RankerDownload      chore
	Offline             bool
}

func (s *Server) showSetup(w http.ResponseWriter, _ *http.Request) error {
	options := s.config.Options
	s.parts.tryModel()
	page := &setupView{
		frame:   frame{Title: "Setup", Section: "setup", Model: s.parts.model()},
		Browser: s.parts.browser(), NoRanker: options.NoRanker, RankerDownload: s.chores.get(partRanker), Offline: options.Offline,
	}
	if page.HasRanker = options.RankerDir != ""; !page.HasRanker && !page.NoRanker {
		page.HasRanker = hasRankers()
	}
	if page.Model.Pending() || page.Model.IsUntried || page.Browser.Looking || page.Browser.Download.Working || page.RankerDownload.Working {
		page.Live = "/setup"
	}
	return s.render(w, "setup", page)
}

func (s *Server) fetchPart(w http.ResponseWriter, r *http.Request) error {
	fetch, known := map[string]func(context.Context, func(done, total int64)) (string, error){
		partModel: s.parts.fetchModel, partBrowser: s.parts.fetchBrowser, partRanker: fetchRankers,
	}[field(r, "part")]
	switch {
	case !known:
		return refused("Only the model, the browser and the ranker can be downloaded.")
	case s.config.Options.Offline:
		return refused("Nothing is downloaded while localbrowse is offline. Start it again without --offline.")
	}
	s.chores.start(field(r, "part"), fetch)
	return seeOther(w, r, "/setup")
}

func hasRankers() bool {
	_, hasRanker := rank.Cached()
	_, hasEncoder := rank.SearchEmbedder.Cached()
	return hasRanker && hasEncoder
}

// fetchRankers fetches the cross-encoder, and the encoder that searches by meaning.
func fetchRankers(ctx context.Context, progress func(done, total int64)) (string, error) {
	if _, err := rank.Fetch(ctx, progress); err != nil {
		return "", err
	}
	return rank.SearchEmbedder.Fetch(ctx, progress)
}

func (p *parts) fetchModel(ctx context.Context, progress func(done, total int64)) (string, error) {
	wanted := p.modelConfig()
	wanted.Name = cmp.Or(wanted.Name, model.Offered(wanted).Name)
	defer p.lookForModel(ctx)
	return "", model.Pull(ctx, wanted, progress)
}

func (p *parts) fetchBrowser(ctx context.Context, progress func(done, total int64)) (string, error) {
	defer p.lookForBrowser(ctx)
	return "", browser.Install(ctx, browser.Config{Path: p.options.Browser}, func(now browser.Progress) { progress(int64(now.Percent), 100) })
}
