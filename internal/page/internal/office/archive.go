// Package office opens the documents of office programs, most of which are ZIP archives of XML, and gives their content as HTML.
package office

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/beevik/etree"
	"golang.org/x/net/html/charset"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// Limits on an archive.
const (
	MaxUnpacked = 512 << 20 // bytes in all, pictures included
	maxMarkup   = 128 << 20 // bytes of XML and HTML
	maxDepth    = 256       // elements inside one another
)

// Archive is a document's files.
type Archive struct {
	files  *zip.Reader
	format string
	room   int64 // how many more bytes may be read
}

var (
	// Office wraps an encrypted document in a compound file, as a stream of this name.
	compoundFile     = []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
	encryptedPackage = []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))
)

// Open checks an archive against the limits without unpacking it. The sizes that it declares can be
// trusted, since archive/zip fails rather than read past them. The format is named in errors.
func Open(data []byte, format string) (*Archive, error) {
	if bytes.HasPrefix(data, compoundFile) && bytes.Contains(data, encryptedPackage) {
		return nil, refusal.ErrProtected
	}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, refusal.Damaged(format, err)
	}
	var unpacked, markup uint64
	for _, file := range files.File {
		size := min(file.UncompressedSize64, MaxUnpacked+1)
		if unpacked += size; slices.Contains([]string{".xml", ".rels", ".xhtml", ".html"}, strings.ToLower(path.Ext(file.Name))) {
			markup += size
		}
		switch encrypted := file.Flags&1 != 0; {
		case encrypted:
			return nil, refusal.ErrProtected
		case markup > maxMarkup:
			return nil, refusal.TooLarge("its text unpacks to", maxMarkup)
		case unpacked > MaxUnpacked:
			return nil, refusal.TooLarge("it unpacks to", MaxUnpacked)
		}
	}
	return &Archive{files: files, format: format, room: maxMarkup}, nil
}

func (a *Archive) read(name string) ([]byte, error) {
	if info, err := fs.Stat(a.files, name); err == nil {
		if a.room -= info.Size(); a.room < 0 {
			return nil, refusal.TooLarge("its text unpacks to", maxMarkup)
		}
	}
	data, err := fs.ReadFile(a.files, name)
	if err != nil {
		return nil, refusal.Damaged(a.format, err)
	}
	return data, nil
}

// xml is the root element of a file.
func (a *Archive) xml(name string) (*etree.Element, error) {
	data, err := a.read(name)
	if err != nil {
		return nil, err
	}
	document := etree.NewDocument()
	document.ReadSettings = etree.ReadSettings{CharsetReader: charset.NewReaderLabel, MaxDepth: maxDepth}
	switch err := document.ReadFromBytes(data); {
	case errors.Is(err, etree.ErrMaxDepth):
		return nil, refusal.TooDeep(maxDepth)
	case err != nil:
		return nil, refusal.Damaged(a.format, err)
	case document.Root() == nil:
		return nil, refusal.Damaged(a.format, errors.New("a part of it is empty"))
	}
	return document.Root(), nil
}

// optional is the root element of a file that the text can be read without, or else an empty element.
func (a *Archive) optional(name string) *etree.Element {
	if root, err := a.xml(name); err == nil {
		return root
	}
	return etree.NewElement("missing")
}

// About is what a document declares about itself.
type About struct{ Title, Language, Date string }

// dublinCore reads the metadata terms that all these formats share.
func dublinCore(root *etree.Element) About {
	first := func(tags ...string) string {
		for _, tag := range tags {
			if found := root.FindElement(".//" + tag); found != nil {
				return found.Text()
			}
		}
		return ""
	}
	return About{Title: first("title"), Language: first("language"), Date: first("modified", "date")}
}

// child is the first element at a path under e, or nil.
func child(e *etree.Element, path ...string) *etree.Element {
	for _, tag := range path {
		if e == nil {
			break
		}
		e = e.SelectElement(tag)
	}
	return e
}

// attr is the value of an attribute, whatever its prefix, of the first element at a path under e.
func attr(e *etree.Element, name string, path ...string) string {
	if e = child(e, path...); e == nil {
		return ""
	}
	return e.SelectAttrValue(name, "")
}
