package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/run"
)

// batchJob is what decides a batch's answers, beside each objective and the schema.
type batchJob struct {
	options Options
	quick   bool
	// model is empty when there is none, or its server does not answer.
	model   string
	library library.Version
}

func (a *Agent) describeJob(ctx context.Context, request Request) (job batchJob, err error) {
	job = batchJob{options: a.options, quick: request.Quick}
	if client, _ := a.connect(ctx, func(run.Event) {}); client != nil { // Each run reports a failure itself.
		job.model = client.Name()
	}
	paths := a.options.Library
	if len(paths) == 0 && a.options.Offline {
		if paths, err = savedPaths(context.WithoutCancel(ctx)); err != nil {
			return job, err
		}
	}
	// A batch that is stopped here still gives its table.
	job.library, err = library.VersionOf(context.WithoutCancel(ctx), paths)
	return job, err
}

func savedPaths(ctx context.Context) (paths []string, err error) {
	saved, err := library.Open()
	if err != nil {
		return nil, err
	}
	roots, err := saved.Roots(ctx)
	for _, root := range roots {
		paths = append(paths, root.Path)
	}
	return paths, errors.Join(err, saved.Close())
}

// difference says why a stored run was not made by this job, or is empty when it was.
func (j batchJob) difference(stored run.Result) string {
	header, err := journal.StartOf[journalHeader](stored.Folder, 0)
	var now journalHeader
	now.setOptions(j.options)
	switch {
	case err != nil:
		return "the earlier settings are lost"
	case header.Quick != j.quick || header.HasOwnParts != now.HasOwnParts || header.Options.fingerprint() != now.Options.fingerprint():
		return "the sources or settings have changed"
	case j.model != "" && j.model != stored.Model && (stored.Model != "" || hasEnded(stored.Status)):
		return "the model has changed"
	case header.LibraryVersion != "" && header.LibraryVersion != j.library.Digest,
		header.LibraryVersion == "" && j.library.Modified.After(header.Started):
		return "the library's files have changed"
	}
	return ""
}

// fingerprint describes stored options, but for those that change only how the work is done. An option that is added later counts.
func (o Options) fingerprint() string {
	o.OwnModel, o.OwnSearch, o.Parallel, o.AllowCloudModel = nil, nil, 0, false
	o.Proxy, o.Browser, o.Headed, o.NoKeep, o.Record = "", "", false, false, ""
	for _, list := range []*[]string{&o.Library, &o.Sites, &o.ExcludeSites, &o.AllowOrigins} {
		*list = slices.Sorted(slices.Values(*list))
	}
	return fmt.Sprintf("%+v", o)
}
