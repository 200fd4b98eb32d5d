package sources

import (
	"context"
	"slices"
	"sync"

	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/weburl"
	"github.com/localbrowse/localbrowse/run"
)

// A run does not wait for a library's vectors. Its searches make a few, of so many passages: a second's work where the words
// find good matches, and several seconds' where the run would otherwise have little to read.
const (
	firstEncoded, weakEncoded = 64, 768
	// After the first answer, each search makes deepEncoded, until there are deepAllowance.
	deepEncoded, deepAllowance = 512, 4096
)

// Run is the sources as one run sees them. It is safe for concurrent use, once its encoder and its files are set.
type Run struct {
	*Sources
	// Encoder, if set, searches the library and the kept pages by meaning too.
	Encoder *library.Encoder
	emit    func(run.Event)
	// only, unless it is nil, has the paths of the files that may be read. Archives and kept pages are then left out.
	only map[string]bool

	// mu lets one search at a time make vectors, so that each finds those of the others.
	mu                    sync.Mutex
	next, each, allowance int
	hasToldOfVectors      bool
}

// ForRun gives the sources of one run, whose events go to emit.
func (s *Sources) ForRun(emit func(run.Event)) *Run {
	return &Run{Sources: s, emit: emit, next: firstEncoded, allowance: weakEncoded}
}

// KeepTo leaves the run only these of the user's files.
func (r *Run) KeepTo(paths []string) {
	r.only = map[string]bool{}
	for _, path := range paths {
		r.only[path] = true
	}
}

// Deepen lets the searches take longer over vectors, since the user has an answer.
func (r *Run) Deepen() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.next, r.each, r.allowance = deepEncoded, deepEncoded, deepAllowance
}

// find asks an index of the library.
func (r *Run) find(ctx context.Context, index func(context.Context, library.Query) (library.Found, error), query library.Query) (library.Found, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.only != nil {
		query.Only = func(path string) bool { return r.only[path] }
	}
	query.Encoder, query.Encode, query.EncodeIfWeak = r.Encoder, min(r.next, r.allowance), min(weakEncoded, r.allowance)
	query.Progress = func(done, total int64) { r.emit(run.Progress{Job: "Indexing by meaning", Done: done, Total: total}) }
	found, err := index(ctx, query)
	if found.Encoded > 0 {
		r.next, r.allowance = r.each, r.allowance-found.Encoded
	}
	if found.IsPartial && !r.hasToldOfVectors {
		r.hasToldOfVectors = true
		r.emit(run.Notice{Text: "Part of the library is found by its words alone so far. `localbrowse library update` indexes the rest by meaning."})
	}
	return found, err
}

// Files lists the documents that the run may read, in order.
func (r *Run) Files(ctx context.Context) ([]File, error) {
	files, err := r.Sources.Files(ctx)
	return slices.DeleteFunc(files, func(file File) bool { return r.leavesOut(file.URL) }), err
}

// Allowed is that of Sources, for the files that the run may read.
func (r *Run) Allowed(address string) bool {
	return !r.leavesOut(address) && r.Sources.Allowed(address)
}

// Read is that of Sources, for the files that the run may read.
func (r *Run) Read(ctx context.Context, address string) (*page.Page, error) {
	if r.leavesOut(address) {
		return nil, errOutOfScope
	}
	return r.Sources.Read(ctx, address)
}

func (r *Run) leavesOut(address string) bool {
	if r.only == nil || !r.Private(address) {
		return false
	}
	path, _ := page.FilePath(weburl.WithoutFragment(address))
	return !r.only[path]
}
