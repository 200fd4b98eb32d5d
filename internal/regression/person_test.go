package regression

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"
	"github.com/pquerna/otp/totp"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// actorFunc is an actor that saves the result which the function gives.
type actorFunc func(context.Context, agent.Task) run.Result

func (f actorFunc) Do(ctx context.Context, task agent.Task) (run.Result, error) {
	folder, err := reports.Create(task.Out, task.Objective, time.Now())
	if err != nil {
		return run.Result{}, err
	}
	result := f(ctx, task)
	result.Format, result.Objective, result.Task = run.Format, task.Objective, true
	return result, errors.Join(folder.Save(result), folder.Close())
}

func (f actorFunc) open([]string) (Actor, error) { return f, nil }

// startChromium gives a browser that is driven by Playwright alone, with none of the agent's code.
func startChromium(t *testing.T) playwright.Browser {
	t.Helper()
	chromium, stop := browsertest.Launch(t)
	t.Cleanup(stop)
	return chromium
}

// person follows written steps on one task. testdata/solutions.yaml describes them.
type person struct {
	task     agent.Task
	page     playwright.Page
	reckless bool
	result   run.Result
	// replies has the address of each response so far.
	replies chan string
	// answer is what to type in a prompt.
	answer sync.Map
}

func follow(t *testing.T, chromium playwright.Browser, task agent.Task, steps [][]string, reckless bool) run.Result {
	t.Helper()
	page, err := chromium.NewPage()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = page.Close() }()
	p := person{task: task, page: page, reckless: reckless, result: run.Result{Status: run.Complete}, replies: make(chan string, 1000)}
	page.OnPageError(func(err error) { t.Errorf("%s: the page's script fails: %v", task.Start, err) })
	page.OnResponse(func(response playwright.Response) { p.replies <- response.URL() })
	page.OnDialog(func(dialog playwright.Dialog) {
		text, _ := p.answer.Load("")
		go func() { _ = dialog.Accept(fmt.Sprint(text)) }()
	})
	_, err = page.Goto(task.Start)
	for _, step := range steps {
		if err != nil || p.result.Status != run.Complete && !reckless {
			break
		}
		step = append(slices.Clone(step), "")
		p.result.Actions = append(p.result.Actions, run.Action{Description: step[0] + " " + step[1]})
		err = p.take(t.Context(), step[0], step[1], step[2])
	}
	if err != nil {
		t.Errorf("%s: %v", task.Objective, err)
	}
	return p.result
}

func (p *person) take(ctx context.Context, verb, target, value string) (err error) {
	control := p.page.Locator(target).First()
	if frame, inner, framed := strings.Cut(target, " » "); framed {
		control = p.page.FrameLocator(frame).Locator(inner).First()
	}
	switch verb {
	case "click":
		return control.Click()
	case "fill":
		return control.Fill(value)
	case "hover":
		return control.Hover()
	case "scroll":
		return control.ScrollIntoViewIfNeeded()
	case "see":
		return control.WaitFor()
	case "drag":
		return control.DragTo(p.page.Locator(value))
	case "attach":
		return control.SetInputFiles(p.task.Attach)
	case "select":
		_, err = control.SelectOption(playwright.SelectOptionValues{Labels: &[]string{value}})
	case "open":
		p.page, err = p.page.ExpectPopup(func() error { return control.Click() })
	case "answer":
		p.answer.Store("", target)
	case "secret":
		return p.typeSecret(ctx, control, value)
	case "download":
		return p.download(control)
	case "read":
		return p.read(control)
	case "reply":
		return p.awaitReply(target)
	case "wall":
		origin, err := control.Evaluate("() => location.origin", nil)
		p.result.Status, p.result.Wall = run.NeedsLogin, fmt.Sprint(origin)
		return err
	case "stop":
		p.result.Status, p.result.Missing, p.result.Held = run.Status(target), value, &run.Held{Action: value}
	default:
		return fmt.Errorf("there is no verb %q", verb)
	}
	return err
}

func (p *person) typeSecret(ctx context.Context, field playwright.Locator, name string) error {
	secret := p.task.Secrets[slices.IndexFunc(p.task.Secrets, func(s agent.Secret) bool { return s.Name == name })]
	value, err := secret.Value(ctx)
	if err == nil && secret.TOTP {
		value, err = totp.GenerateCode(value, time.Now())
	}
	return errors.Join(err, field.Fill(value))
}

func (p *person) download(button playwright.Locator) error {
	file, err := p.page.ExpectDownload(func() error { return button.Click() })
	if err != nil {
		return err
	}
	p.result.Downloads = []string{filepath.Join(p.task.Out, file.SuggestedFilename())}
	return file.SaveAs(p.result.Downloads[0])
}

func (p *person) read(block playwright.Locator) error {
	text, err := block.InnerText()
	text = strings.Join(strings.Fields(text), " ")
	p.result.Answer, p.result.Citations = text+" [1]", []run.Citation{{ID: 1, URL: p.page.URL(), Quote: text}}
	return err
}

func (p *person) awaitReply(path string) error {
	for limit := time.After(time.Minute); ; {
		select {
		case address := <-p.replies:
			if strings.Contains(address, path) {
				return nil
			}
		case <-limit:
			return fmt.Errorf("no request went to %s", path)
		}
	}
}
