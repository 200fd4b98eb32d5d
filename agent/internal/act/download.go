package act

import (
	"context"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
)

// download saves the file that the task asks for.
func (c *changer) download(ctx context.Context) {
	try := func(ctx context.Context, scope []browser.Control) bool {
		for _, control := range match.Downloads(c.task, scope) {
			if c.tried[c.key(control)] || !match.IsOfKind(c.view, c.task, match.About(c.view), []browser.Control{control}) {
				continue
			}
			c.tried[c.key(control)] = true
			out := c.take(ctx, click(control).to(reveals).under(newReview(c.view, control, c.view.Title, nil)))
			if more := match.Downloads(c.task, match.FreshControls(out.before, c.view)); len(out.downloads) == 0 && len(more) > 0 {
				out = c.take(ctx, click(more[0]).to(reveals).under(newReview(c.view, more[0], c.view.Title, nil)))
			}
			if len(out.downloads) == 0 {
				out = c.take(ctx, wait)
			}
			return len(out.downloads) > 0
		}
		return false
	}
	if len(c.Earlier.Downloads) > 0 {
		return
	}
	if c.task.Which == "" {
		c.until(ctx, func(ctx context.Context) bool { return try(ctx, c.view.Controls) })
	} else if record, isFound := c.findRecord(ctx); isFound {
		c.record = record
		c.inRecord(ctx, try)
	}
	switch wanted := match.FileType(c.task); {
	case len(c.acting.Downloads) == 0:
		c.giveUp(run.Stuck, "No file was saved. Start on the page that offers it, or name its link in the task.")
	case wanted != "" && !strings.HasSuffix(strings.ToLower(c.acting.Downloads[len(c.acting.Downloads)-1]), "."+wanted):
		c.stop(run.Unverified, "A file was saved, but its name does not end in .%s.", wanted)
	}
}
