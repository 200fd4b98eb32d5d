package sources

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/localbrowse/localbrowse/internal/kiwix"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/weburl"
	"github.com/localbrowse/localbrowse/tools/search"
)

// article is an entry of a Kiwix archive. Its address is the archive's with the entry's path after it, as in
// file:///books/wiki.zim/A/Tea, so that it outlasts the server and its port.
type article struct{ archive, path string }

func (a article) address() string {
	return page.FileURL(a.archive) + (&url.URL{Path: "/" + a.path}).EscapedPath()
}

func articleAt(address string) (article, bool) {
	parts := strings.Split(weburl.WithoutFragment(address), "/")
	for i, part := range parts[:len(parts)-1] {
		if !strings.EqualFold(filepath.Ext(part), ".zim") {
			continue
		}
		archive, isFile := page.FilePath(strings.Join(parts[:i+1], "/"))
		if !isFile {
			break
		}
		if info, err := os.Stat(archive); err != nil || !info.IsDir() {
			path, err := url.PathUnescape(strings.Join(parts[i+1:], "/"))
			return article{archive, path}, err == nil
		}
	}
	return article{}, false
}

// archiveServer is a kiwix-serve of ours, and the engine that searches it.
type archiveServer struct {
	*kiwix.Server
	files   []string
	engine  *search.Engine
	started time.Time
}

func startArchiveServer(ctx context.Context, files []string) (*archiveServer, error) {
	server, err := kiwix.Serve(ctx, files)
	if err != nil {
		return nil, err
	}
	engine, err := search.New("kiwix="+server.URL(), search.Access{Do: server.Do})
	if err != nil {
		return nil, errors.Join(err, server.Close())
	}
	return &archiveServer{server, files, engine, time.Now()}, nil
}

func (s *archiveServer) search(ctx context.Context, q Query) Found {
	hits, err := askEngine(ctx, s.engine, q, "")
	for i, hit := range hits {
		path, _ := url.PathUnescape(strings.TrimPrefix(hit.URL, s.URL())) // the engine escaped it
		for n, book := range s.Books() {
			if entry, found := strings.CutPrefix(path, "/raw/"+book+"/content/"); found {
				hits[i].URL = article{s.files[n], entry}.address()
			}
		}
	}
	return outcome(q, "kiwix", hits, err)
}

// read needs no browser: an archive's articles are stored as they are to be shown.
func (s *archiveServer) read(ctx context.Context, a article) (*page.Page, error) {
	entry, err := s.Article(ctx, s.Books()[slices.Index(s.files, a.archive)], a.path)
	if err != nil {
		return nil, err
	}
	return page.Parse(ctx, entry.Body, article{a.archive, entry.Path}.address(), entry.ContentType)
}

// archives are the servers of the library's Kiwix archives. The zero value has none.
type archives struct {
	mu      sync.Mutex
	servers []*archiveServer
}

// areServing reports whether one server still answers for just these files, none of which has changed.
func (a *archives) areServing(ctx context.Context, files []string) bool {
	servers := a.searched()
	if len(servers) != 1 || !slices.Equal(servers[0].files, files) {
		return false
	}
	hasChanged := func(file string) bool {
		info, err := os.Stat(file)
		return err != nil || info.ModTime().After(servers[0].started)
	}
	if slices.ContainsFunc(files, hasChanged) || servers[0].engine.NewRun(ctx) != nil {
		return ctx.Err() != nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, servers[0].URL(), nil)
	if err != nil {
		return false
	}
	response, err := servers[0].Do(request)
	return ctx.Err() != nil || err == nil && response.Body.Close() == nil
}

// serve has servers for files, and returns the files that cannot be served. It leaves a server that will do, since
// another run may be reading from it.
func (a *archives) serve(ctx context.Context, files []string) (unserved []library.Unreadable) {
	if a.areServing(ctx, files) {
		return nil
	}
	_ = a.close() // a server that will not stop ends with this process
	if len(files) == 0 {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if server, err := startArchiveServer(ctx, files); err == nil {
		a.servers = []*archiveServer{server}
		return nil
	}
	// One damaged archive stops a server, so each gets its own.
	for _, file := range files {
		if server, err := startArchiveServer(ctx, []string{file}); err == nil {
			a.servers = append(a.servers, server)
		} else {
			unserved = append(unserved, library.Unreadable{Path: file, Reason: err.Error()})
		}
	}
	return unserved
}

func (a *archives) searched() []*archiveServer {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.servers)
}

// serverOf is nil for a file that is not being served.
func (a *archives) serverOf(file string) *archiveServer {
	for _, server := range a.searched() {
		if slices.Contains(server.files, file) {
			return server
		}
	}
	return nil
}

// readOnce reads an article of any archive, with a server that lasts no longer.
func readOnce(ctx context.Context, a article) (*page.Page, error) {
	if _, err := os.Stat(a.archive); err != nil {
		return nil, err
	}
	server, err := startArchiveServer(ctx, []string{a.archive})
	if err != nil {
		return nil, err
	}
	p, err := server.read(ctx, a)
	return p, errors.Join(err, server.Close())
}

func (a *archives) close() (err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, server := range a.servers {
		err = errors.Join(err, server.Close())
	}
	a.servers = nil
	return err
}
