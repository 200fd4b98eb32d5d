package browser

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// folder shows a folder of the library to a tab as a site of its own. A file: page could load any file on the machine.
type folder struct {
	root *os.Root
	host string
}

// openFolder also gives the address of one file on the folder's site.
func openFolder(root, file string) (*folder, string, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, "", err
	}
	if file, err = filepath.Abs(file); err != nil {
		return nil, "", err
	}
	name, err := filepath.Rel(root, file)
	if err != nil || !filepath.IsLocal(name) {
		return nil, "", fmt.Errorf("%s is outside the library %s", file, root)
	}
	f := &folder{host: strings.ToLower(rand.Text()) + ".invalid"}
	if f.root, err = os.OpenRoot(root); err != nil {
		return nil, "", err
	}
	if err := f.check(name); err != nil {
		f.close()
		return nil, "", err
	}
	return f, (&url.URL{Scheme: "http", Host: f.host, Path: "/" + filepath.ToSlash(name)}).String(), nil
}

func (f *folder) close() { _ = f.root.Close() }

func (f *folder) holds(address string) bool { return sameOrigin(address, "http://"+f.host) }

func (f *folder) check(name string) error {
	info, err := f.root.Stat(name)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file", name)
	case info.Size() > maxPageBytes:
		return errPageTooLarge
	}
	return nil
}

func nameIn(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(parsed.Path, "/")
}

// reply gives the parameters of Fetch.fulfillRequest for an address on the folder's site.
func (f *folder) reply(address string) params {
	name := nameIn(address)
	if f.check(name) != nil {
		return params{"responseCode": http.StatusNotFound}
	}
	body, err := f.root.ReadFile(name)
	if err != nil {
		return params{"responseCode": http.StatusForbidden}
	}
	return params{
		"responseCode":    http.StatusOK,
		"responseHeaders": []params{{"name": "Content-Type", "value": contentType(name, body)}},
		"body":            base64.StdEncoding.EncodeToString(body),
	}
}

// contentType names a charset only for UTF-8, which Chromium never guesses for a site. It finds the others itself.
func contentType(name string, body []byte) string {
	kind, _, _ := strings.Cut(cmp.Or(mime.TypeByExtension(path.Ext(name)), "text/html"), ";")
	if utf8.Valid(body) {
		return kind + "; charset=utf-8"
	}
	return kind
}

// fileURL is the file: URL of an address on the folder's site.
func (f *folder) fileURL(address string) string {
	file := filepath.ToSlash(filepath.Join(f.root.Name(), path.Clean("/"+nameIn(address))))
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(file, "/")}).String()
}
