package ui

import (
	"cmp"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
)

// pickerView lets the user walk to a folder, since a browser's own picker never tells a page the path.
type pickerView struct {
	frame
	Path string
	// Trail leads from the root to the folder, and Inside are the folders in it.
	Trail, Inside []string
	Documents     int
}

func (s *Server) showFolders(w http.ResponseWriter, r *http.Request) error {
	path, err := existingPath(cmp.Or(r.Form.Get("in"), "~"))
	if err != nil {
		return &problem{status: http.StatusNotFound, Heading: "This folder cannot be opened", Text: err.Error(), Way: "Back to the library", WayAddress: "/library"}
	}
	shown := &pickerView{frame: frame{Title: "Choose a folder", Section: "library"}, Path: path, Trail: []string{path}}
	for parent := filepath.Dir(path); parent != shown.Trail[0]; parent = filepath.Dir(parent) {
		shown.Trail = slices.Insert(shown.Trail, 0, parent)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		shown.Problem = err.Error()
	}
	for _, entry := range entries {
		switch inside := filepath.Join(path, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case page.Supported(inside) && !entry.IsDir():
			shown.Documents++
		case isFolder(inside):
			shown.Inside = append(shown.Inside, inside)
		}
	}
	slices.SortFunc(shown.Inside, func(a, b string) int { return strings.Compare(fold(a), fold(b)) })
	return s.render(w, "folders", shown)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
