package ui

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/ollama"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/tools/model"
)

// How long a finding about the model stands. One that is missing is looked for often, since the user is getting it.
const (
	trustFound   = 30 * time.Second
	trustMissing = 2 * time.Second
)

const (
	lookingForModel = "look for the model"
	loadingModel    = "load the model"
)

// modelFinding is what a look for the model came to.
type modelFinding string

const (
	modelLooking      modelFinding = "looking"
	modelReady        modelFinding = "ready"
	modelOff          modelFinding = "off"
	modelNoServer     modelFinding = "no-server"
	modelNotInstalled modelFinding = "not-installed"
	modelFailing      modelFinding = "failing"
)

type modelState struct {
	Finding modelFinding
	// Name is the model in use, or else the one to download.
	Name, Server string
	Detail       string
	// Offer is the model that fits the machine.
	Offer model.Offer
	// HasOllama is set when Ollama is on this machine, but does not answer.
	HasOllama bool
	// CanDownload is set when a server answers that can be asked for the model.
	CanDownload bool
	// IsUntried marks a model that is installed, and has not been seen to load.
	IsUntried bool
	Download  chore
}

// trial is what came of asking a model for a word. A server lists a model whether or not it can load it.
type trial struct {
	name, server, problem string
	at                    time.Time
}

// Pending reports whether a model is wanted and has not been found.
func (m modelState) Pending() bool { return m.Finding != modelReady && m.Finding != modelOff }

type browserState struct {
	Looking          bool
	Version, Problem string
	Download         chore
}

// parts knows whether the model and the browser are there. It looks in the background, so no page waits for it.
type parts struct {
	options agent.Options
	chores  *chores

	mu       sync.Mutex
	found    modelState
	foundAt  time.Time
	tried    trial
	chromium browserState
}

func newParts(options agent.Options, work *chores) *parts {
	p := &parts{options: options, chores: work, found: modelState{Finding: modelLooking}, chromium: browserState{Looking: true}}
	if options.NoModel {
		p.found.Finding = modelOff
	}
	p.model()
	work.background(p.lookForBrowser)
	return p
}

func (p *parts) modelConfig() model.Config {
	return model.Config{URL: p.options.ModelURL, Name: p.options.Model, AllowCloud: p.options.AllowCloudModel, Offline: p.options.Offline}
}

// model gives the latest finding, and looks again when that is old.
func (p *parts) model() modelState {
	p.mu.Lock()
	state, age, tried := p.found, time.Since(p.foundAt), p.tried
	p.mu.Unlock()
	if state.Finding != modelOff && (age > trustFound || state.Pending() && age > trustMissing) {
		p.chores.start(lookingForModel, func(ctx context.Context, _ func(int64, int64)) (string, error) {
			p.lookForModel(ctx)
			return "", nil
		})
	}
	state.Download = p.chores.get(partModel)
	if state.Finding == modelReady {
		if state.IsUntried = tried.name != state.Name || tried.server != state.Server; !state.IsUntried && tried.problem != "" {
			state.Finding, state.Detail = modelFailing, tried.problem
		}
	}
	return state
}

// tryModel has the model loaded, unless that has worked or has only just failed.
func (p *parts) tryModel() {
	state := p.model()
	p.mu.Lock()
	isDue := state.IsUntried || p.found.Finding == modelReady && p.tried.problem != "" && time.Since(p.tried.at) > trustFound
	p.mu.Unlock()
	if !isDue {
		return
	}
	p.chores.start(loadingModel, func(ctx context.Context, _ func(int64, int64)) (string, error) {
		client, err := model.Connect(ctx, p.modelConfig())
		if err == nil {
			greeting := model.Message{Role: model.User, Content: prompts.Render("probe_greeting", prompts.Fields{})}
			_, err = client.Ask(ctx, model.Request{Messages: []model.Message{greeting}, MaxTokens: 1})
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.tried = (trial{name: state.Name, server: state.Server, at: time.Now()}); err != nil {
			p.tried.problem = err.Error()
		}
		return "", nil
	})
}

func (p *parts) lookForModel(ctx context.Context) {
	offer := model.Offered(p.modelConfig())
	state := modelState{Finding: modelFailing, Name: cmp.Or(p.options.Model, offer.Name), Offer: offer}
	client, err := model.Connect(ctx, p.modelConfig())
	switch {
	case err == nil:
		state = modelState{Finding: modelReady, Name: client.Name(), Server: client.URL()}
	case errors.Is(err, model.ErrNoModel):
		state.Finding, state.CanDownload = modelNotInstalled, !errors.Is(err, errors.ErrUnsupported)
	case errors.Is(err, model.ErrNoServer):
		state.Finding = modelNoServer
		_, state.HasOllama = ollama.Find()
	}
	if err != nil {
		state.Detail = err.Error()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.found, p.foundAt = state, time.Now()
}

func (p *parts) browser() browserState {
	p.mu.Lock()
	defer p.mu.Unlock()
	state := p.chromium
	state.Download = p.chores.get(partBrowser)
	return state
}

func (p *parts) lookForBrowser(ctx context.Context) {
	info, err := browser.Check(ctx, browser.Config{Path: p.options.Browser})
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.chromium = (browserState{Version: info.Version}); err != nil {
		p.chromium.Problem = err.Error()
	}
}
