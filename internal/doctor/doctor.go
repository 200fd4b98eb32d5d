// Package doctor checks each part that a run needs by using it, and gives the fix for each failure.
package doctor

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/encoder"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/run"
)

// State says how a part is.
type State int

// With a Warning, runs work less well. With Failed, some do not work.
const (
	OK State = iota
	Warning
	Failed
)

func (s State) String() string { return [...]string{"ok", "warn", "FAIL"}[s] }

// Finding is the state of one part. It has a Fix unless it is OK.
type Finding struct {
	Part        string
	State       State
	Detail, Fix string
}

// A Check tries a part. It shows its progress when that takes long.
type Check func(ctx context.Context, show func(run.Event)) []Finding

// Folders checks that runs and downloads can be saved.
func Folders(context.Context, func(run.Event)) []Finding {
	return []Finding{folder("Data folder", dirs.Data(), "XDG_DATA_HOME"), folder("Cache folder", dirs.Cache(), "XDG_CACHE_HOME")}
}

func folder(part, path, variable string) Finding {
	if err := tryWriting(path); err != nil {
		return Finding{part, Failed, err.Error(), "Make room there and make it writable, or set " + variable + " to another folder."}
	}
	return Finding{Part: part, Detail: path}
}

func tryWriting(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, ".doctor")
	if err != nil {
		return err
	}
	_, err = file.WriteString("test")
	return errors.Join(err, file.Close(), os.Remove(file.Name()))
}

// Ranker loads the cross-encoder from the folder, or with "" from the cache, and has it tell an answer from chatter.
func Ranker(dir string) Check {
	return func(ctx context.Context, _ func(run.Event)) []Finding {
		dir, fix := dir, "Put the files of "+rank.ModelName+" into that folder, or leave out --ranker."
		if dir == "" {
			var cached bool
			if dir, cached = rank.Cached(); !cached {
				return []Finding{{"Ranker", Warning, "not fetched yet, so offline runs rank by words alone", "Run `localbrowse setup`."}}
			}
			fix = "Delete " + dir + " and run `localbrowse setup`."
		}
		if err := tryRanking(ctx, dir); err != nil {
			return []Finding{{"Ranker", Failed, err.Error(), fix}}
		}
		return []Finding{{Part: "Ranker", Detail: dir}}
	}
}

func tryRanking(ctx context.Context, dir string) error {
	encoder, err := rank.Load(dir)
	if err != nil {
		return err
	}
	scores, err := encoder.Score(ctx, "when does the shop open", []string{"The shop opens at nine.", "Moss grows on stones."})
	if err != nil || scores[0] > scores[1] {
		return err
	}
	return errors.New("it cannot tell an answer from an unrelated sentence")
}

// Encoder loads the model that searches by meaning, and has it tell an answer in another language from chatter.
func Encoder(ctx context.Context, _ func(run.Event)) []Finding {
	dir, _ := rank.SearchEmbedder.Cached()
	switch err := tryEncoding(ctx); {
	case errors.Is(err, encoder.ErrMissing):
		return []Finding{{"Encoder", Warning, "not fetched yet, so runs search by words alone", "Run `localbrowse setup`."}}
	case err != nil:
		return []Finding{{"Encoder", Failed, err.Error(), "Delete " + dir + " and run `localbrowse setup`."}}
	}
	return []Finding{{Part: "Encoder", Detail: dir}}
}

func tryEncoding(ctx context.Context) error {
	loaded, err := encoder.Load()
	if err != nil {
		return err
	}
	vectors, err := loaded.Embed(ctx, []string{"when does the shop open", "Der Laden öffnet um neun.", "Moss grows on stones."})
	if err != nil || library.Similarity(vectors[0], vectors[1]) > max(library.Similarity(vectors[0], vectors[2]), loaded.Floor) {
		return err
	}
	return errors.New("it cannot tell an answer from an unrelated sentence")
}

// Program checks an optional program that is needed for one kind of file, by asking for its version.
func Program(name, neededFor, fix string) Check {
	return func(ctx context.Context, _ func(run.Event)) []Finding {
		output, err := exec.CommandContext(ctx, name, "--version").CombinedOutput()
		switch {
		case errors.Is(err, exec.ErrNotFound):
			return []Finding{{name, Warning, "not on PATH; only " + neededFor + " need it", fix}}
		case err != nil:
			return []Finding{{name, Warning, "does not start (" + err.Error() + "); only " + neededFor + " need it", fix}}
		}
		version, _, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
		return []Finding{{Part: name, Detail: version}}
	}
}
