package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
)

const (
	maxDownloadBytes = 2 << 30
	// longestFileName leaves room for a number within the 255 bytes of most file systems.
	longestFileName = 200
)

// fileChooser is the event Page.fileChooserOpened.
type fileChooser struct {
	BackendNodeID int
	Mode          string
	target        cdp.Target
}

func (h hand) upload(ctx context.Context) error {
	paths := make([]string, len(h.Files))
	for i, file := range h.Files {
		info, err := os.Stat(file)
		if err == nil && !info.Mode().IsRegular() {
			err = fmt.Errorf("%s is not a file", file)
		}
		if err == nil {
			paths[i], err = filepath.Abs(file)
		}
		if err != nil {
			return fmt.Errorf("%w: %w", errUnsuited, err)
		}
	}
	f, err := h.field(ctx)
	if err != nil {
		return err
	}
	target, input, takesMany := h.world.target, params{"files": paths}, f.Kind == "files"
	if f.Kind == "file" || f.Kind == "files" {
		if _, err = h.uncover(ctx, h.Control); err == nil {
			input["objectId"], err = h.world.element(ctx, h.Control)
		}
	} else {
		var chooser fileChooser
		chooser, err = h.openChooser(ctx)
		target, input["backendNodeId"], takesMany = chooser.target, chooser.BackendNodeID, chooser.Mode == "selectMultiple"
	}
	switch {
	case err != nil:
		return err
	case len(paths) == 0, len(paths) > 1 && !takesMany:
		return fmt.Errorf("%w: the field does not take %d files", errUnsuited, len(paths))
	}
	return target.Send(ctx, "DOM.setFileInputFiles", input)
}

func (h hand) openChooser(ctx context.Context) (fileChooser, error) {
	if err := h.click(ctx); err != nil {
		return fileChooser{}, err
	}
	waiting, cancel := context.WithTimeout(ctx, forChange)
	defer cancel()
	if !h.until(waiting, func() bool { return h.chooser != nil }) {
		return fileChooser{}, fmt.Errorf("%w: the control was clicked, but asked for no file", errUnsuited)
	}
	return locked(h.Session, func() fileChooser { return *h.chooser }), nil
}

type downloadEvent struct {
	GUID, FrameID, SuggestedFilename, State, FilePath string
	ReceivedBytes                                     float64
}

// watchDownloads has a browser of our own save into the scratch folder. Another keeps to the user's settings.
func (s *Session) watchDownloads(ctx context.Context, profile string) error {
	behaviour := params{"behavior": "allowAndName", "downloadPath": s.scratch, "eventsEnabled": true}
	switch {
	case s.isBorrowed():
		behaviour = params{"behavior": "default", "eventsEnabled": true}
	case s.config.Downloads == "":
		behaviour["behavior"] = "deny"
	}
	if !s.isBorrowed() && s.config.Profile == "" {
		behaviour["browserContextId"] = profile
	} else {
		// The browser's main profile goes by no id.
		profile = ""
	}
	on(s, "Browser.downloadWillBegin", func(_ cdp.Target, e downloadEvent) {
		if _, isOurs := s.frames[e.FrameID]; s.isBorrowed() && !isOurs && s.tabWith(e.FrameID) == nil {
			return
		}
		s.downloads[e.GUID] = e.SuggestedFilename
		s.arrived(downloadKey)
		s.arrived(e.FrameID)
		s.expect(e.GUID, forPage)
		s.closeBlankTab(e.FrameID)
	})
	on(s, "Browser.downloadProgress", func(_ cdp.Target, e downloadEvent) {
		name, isOurs := s.downloads[e.GUID]
		switch {
		case !isOurs:
		case e.State == "completed":
			delete(s.downloads, e.GUID)
			go s.finishDownload(e, name)
		case e.State == "canceled":
			delete(s.downloads, e.GUID)
			s.arrived(e.GUID)
		case e.ReceivedBytes > maxDownloadBytes:
			cancel := params{"guid": e.GUID}
			if profile != "" {
				cancel["browserContextId"] = profile
			}
			s.failure = fmt.Errorf("the download %q is larger than %d GB", name, maxDownloadBytes>>30)
			go s.browser.Post("Browser.cancelDownload", cancel)
		default:
			s.expect(e.GUID, forPage)
		}
	})
	err := s.browser.Send(ctx, "Browser.setDownloadBehavior", behaviour)
	if s.isBorrowed() {
		// Apps built on Chromium may not report downloads.
		return nil
	}
	return err
}

func (s *Session) finishDownload(e downloadEvent, name string) {
	path := e.FilePath
	var err error
	if !s.isBorrowed() {
		path, err = moveInto(s.config.Downloads, safeFileName(name), filepath.Join(s.scratch, e.GUID))
	}
	s.update(func() {
		if err != nil {
			s.failure = fmt.Errorf("the download %q could not be saved: %w", name, err)
		} else if path != "" {
			s.effect.Downloads = append(s.effect.Downloads, path)
		}
		s.arrived(e.GUID)
	})
}

// safeFileName keeps a site's name for a file from leaving its folder, hiding, or posing as another.
func safeFileName(name string) string {
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || !unicode.IsGraphic(r) {
			return '_'
		}
		return r
	}, name)
	if len(name) > longestFileName {
		name = strings.ToValidUTF8(name[len(name)-longestFileName:], "")
	}
	if name = strings.Trim(name, ". -"); !filepath.IsLocal(name) {
		return "download"
	}
	return name
}

// moveInto numbers the name if it is taken. It copies, since the folder may be on another disk.
func moveInto(folder, name, source string) (string, error) {
	from, err := os.Open(source)
	if err != nil {
		return "", err
	}
	defer func() { _, _ = from.Close(), os.Remove(source) }()
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	extension := filepath.Ext(name)
	path := filepath.Join(folder, name)
	for number := 2; ; number++ {
		to, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			path = filepath.Join(folder, fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), number, extension))
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = io.Copy(to, from)
		if err = cmp.Or(err, to.Close()); err != nil {
			_ = os.Remove(path)
		}
		return path, err
	}
}
