// Package recording stores searches and pages so that runs can meet the same web again.
//
// A recording is a folder with one small WARC 1.1 file for each search and each page, named by a hash of
// what was asked. Each is written whole, so runs can add to a folder at once, and a kill harms nothing.
package recording

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/nlnwa/gowarc/v3"
)

const (
	pagePrefix   = "page-"
	searchPrefix = "search-"
	suffix       = ".warc.gz"
)

// ErrNotRecorded means that the recording does not have what was asked for.
var ErrNotRecorded = errors.New("it is not in the recording")

// Folder is the path of a recording.
type Folder string

// Document is a page as the browser gave it.
type Document struct {
	URL, ContentType string
	Body             []byte
}

// Text is a recorded page's words, for searching.
type Text struct{ URL, Title, Body string }

// Check makes sure that the folder holds a recording that this version can read.
func (f Folder) Check() error {
	files, err := f.files("")
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return fmt.Errorf("there is no %s file in it", suffix)
	}
	if _, err = readWARC(files[0]); errors.Is(err, errFormat) {
		return err
	}
	return nil
}

// SavePage stores a document under the address that was asked for, and under the one where it was found.
func (f Folder) SavePage(asked string, d Document, title, text string) error {
	document := record{gowarc.Resource, d.URL, d.ContentType, d.Body}
	words := record{gowarc.Conversion, d.URL, "text/plain; charset=utf-8", []byte(title + "\n" + text)}
	if err := writeWARC(f.path(pagePrefix, d.URL), document, words); err != nil || asked == d.URL {
		return err
	}
	return writeWARC(f.path(pagePrefix, asked), document)
}

// Page returns the document that an address led to.
func (f Folder) Page(address string) (Document, error) {
	r, err := resource(f.path(pagePrefix, address))
	return Document{URL: r.uri, ContentType: r.contentType, Body: r.body}, err
}

// HasPage reports whether an address was recorded.
func (f Folder) HasPage(address string) bool {
	_, err := os.Stat(f.path(pagePrefix, address))
	return err == nil
}

// SaveSearch stores the JSON that answers a search. The key is a URI.
func (f Folder) SaveSearch(key string, answer []byte) error {
	return writeWARC(f.path(searchPrefix, key), record{gowarc.Resource, key, "application/json", answer})
}

// Search returns what SaveSearch stored.
func (f Folder) Search(key string) ([]byte, error) {
	r, err := resource(f.path(searchPrefix, key))
	return r.body, err
}

// Texts yields each page once, always in the same order. A damaged file is left out here, and named by Page.
func (f Folder) Texts() iter.Seq[Text] {
	return func(yield func(Text) bool) {
		files, _ := f.files(pagePrefix)
		for _, file := range files {
			records, _ := readWARC(file)
			if r, has := records[gowarc.Conversion]; has {
				title, body, _ := strings.Cut(string(r.body), "\n")
				if !yield(Text{URL: r.uri, Title: title, Body: body}) {
					return
				}
			}
		}
	}
}

func (f Folder) path(prefix, key string) string {
	hash := sha256.Sum256([]byte(key))
	return filepath.Join(string(f), fmt.Sprintf("%s%x%s", prefix, hash[:12], suffix))
}

func (f Folder) files(prefix string) ([]string, error) {
	entries, err := os.ReadDir(string(f))
	var files []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) {
			files = append(files, filepath.Join(string(f), name))
		}
	}
	return files, err
}

func resource(file string) (record, error) {
	records, err := readWARC(file)
	if errors.Is(err, fs.ErrNotExist) {
		return record{}, ErrNotRecorded
	}
	return records[gowarc.Resource], err
}
