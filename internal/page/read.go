package page

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// Parse reads a web page or a document that came from an address. The content type may be empty.
// For markup taken from a browser, which has decoded it already, give "text/html; charset=utf-8".
func Parse(ctx context.Context, data []byte, address, contentType string) (*Page, error) {
	in := source{data: data, url: address, contentType: contentType}
	f := formatOf(in)
	if f == nil {
		return nil, fmt.Errorf("%w: %s", refusal.ErrUnsupported, cmp.Or(contentType, "unknown content"))
	}
	return f.parse(ctx, in)
}

// ReadFile reads a document on disk. Its extension, in either case, says what type it is, or else its first bytes do.
func ReadFile(ctx context.Context, name string) (*Page, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: %w", name, refusal.ErrUnsupported)
	}
	f, err := formatOfFile(name)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case info.Size() > f.limit:
		return nil, fmt.Errorf("%s: %w", name, refusal.TooLarge("it is", f.limit))
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	p, err := f.parse(ctx, source{data: data, url: FileURL(name)})
	if err == nil && len(p.Blocks) == 0 {
		err = noText(p.Unread)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

// readAttached reads a file that came inside another. Mail programs often declare no type, so its name comes first.
func readAttached(ctx context.Context, name string, in source) (p *Page, err error) {
	f := cmp.Or(formatNamed(name), formatOfType(in.contentType))
	if f == nil {
		if f, err = sniff(name, in.data); err != nil {
			return nil, err
		}
	}
	if p, err = f.parse(ctx, in); err == nil && len(p.Blocks) == 0 {
		return nil, noText(p.Unread)
	}
	return p, err
}

func noText(unread []string) error {
	if len(unread) > 0 {
		return fmt.Errorf("no text could be read: %s", strings.Join(unread, "; "))
	}
	return fmt.Errorf("%w: it holds no text", refusal.ErrEmpty)
}

func (f *format) parse(ctx context.Context, in source) (*Page, error) {
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case int64(len(in.data)) > f.limit:
		return nil, refusal.TooLarge("it is", f.limit)
	case len(bytes.TrimSpace(in.data)) == 0:
		return nil, noText(nil)
	}
	in.attached = readAttached
	// Most readers cannot be stopped, and the largest files take them seconds. One that is left behind ends by itself.
	var p *Page
	done := make(chan error, 1)
	go func() {
		var err error
		p, err = f.readSafely(ctx, in)
		done <- err
	}()
	select {
	case err := <-done:
		return p, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (f *format) readSafely(ctx context.Context, in source) (p *Page, err error) {
	defer func() {
		// Some document libraries panic on damaged input, and one bad file must not end a run.
		if cause := recover(); cause != nil {
			p, err = nil, refusal.Damaged("what its name says", fmt.Errorf("its reader failed: %v", cause))
		}
	}()
	if p, err = f.read(ctx, in); err != nil {
		return nil, err
	}
	p.URL, p.Title = in.url, cmp.Or(p.Title, nameIn(in.url))
	return p, nil
}

// nameIn is the file name in an address, or else its host.
func nameIn(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return collapse(cmp.Or(strings.Trim(path.Base(parsed.Path), "./"), parsed.Host))
}

// FileURL is the file: address of a path.
func FileURL(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	name = filepath.ToSlash(name)
	if !strings.HasPrefix(name, "/") { // a Windows drive
		name = "/" + name
	}
	return (&url.URL{Scheme: "file", Path: name}).String()
}

// FilePath is the path that a file: address names. It is false for any other address, and for one with a host.
func FilePath(address string) (string, bool) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "file" || parsed.Path == "" || parsed.Host != "" && parsed.Host != "localhost" {
		return "", false
	}
	name := parsed.Path
	if strings.HasSuffix(filepath.VolumeName(name[1:]), ":") {
		name = name[1:]
	}
	return filepath.Clean(filepath.FromSlash(name)), true
}
