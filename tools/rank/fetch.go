package rank

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/gomlx/go-huggingface/hub"
	"github.com/natefinch/atomic"

	"github.com/localbrowse/localbrowse/internal/dirs"
)

// ModelName is the cross-encoder's name on Hugging Face.
const ModelName = "cross-encoder/ms-marco-MiniLM-L6-v2"

type modelFile struct {
	name   string
	size   int64
	sha256 string
}

var modelFiles = []modelFile{
	{"config.json", 794, "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"},
	{"vocab.txt", 231508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"},
	{"model.safetensors", 90870598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"},
}

// stallLimit is how long the server may stay silent before a download is given up.
const stallLimit = time.Minute

// Cached gives the folder that [Fetch] fills, and whether the model is there. It never uses the network.
func Cached() (dir string, ok bool) {
	dir = dirs.Cache("ranker")
	return dir, len(missing(dir, modelFiles)) == 0
}

// Fetch downloads the model from Hugging Face, or from the mirror in HF_ENDPOINT, and gives its folder.
// It checks each file's SHA-256, and uses no network when the model is already there.
// Of several processes, one downloads and the others wait. Progress, which may be nil, is told of bytes.
func Fetch(ctx context.Context, progress func(done, total int64)) (dir string, err error) {
	dir, ok := Cached()
	if ok {
		return dir, nil
	}
	if err := fetch(ctx, dir, modelFiles, progress); err != nil {
		return "", fmt.Errorf("fetch the ranker %s: %w", ModelName, err)
	}
	return dir, nil
}

func missing(dir string, files []modelFile) []modelFile {
	var absent []modelFile
	for _, file := range files {
		if info, err := os.Stat(filepath.Join(dir, file.name)); err != nil || info.Size() != file.size {
			absent = append(absent, file)
		}
	}
	return absent
}

func fetch(ctx context.Context, dir string, files []modelFile, progress func(done, total int64)) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()

	// Only the lock's holder writes here, so this also sweeps up after a process that was killed.
	staging := filepath.Join(dir, ".partial")
	defer func() { _ = os.RemoveAll(staging) }()

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(fmt.Errorf("the server sent nothing for %v", stallLimit)) })
	defer stall.Stop()

	files = missing(dir, files)
	var done, total int64
	for _, file := range files {
		total += file.size
	}
	count := byteCounter(func(n int) {
		stall.Reset(stallLimit)
		if done += int64(n); progress != nil {
			progress(min(done, total), total)
		}
	})
	repo := hub.New(ModelName).WithRevision("main").WithCacheDir(staging)
	for _, file := range files {
		partial := filepath.Join(staging, file.name)
		if err := download(ctx, repo, file, partial, count); err != nil {
			return fmt.Errorf("%s: %w (check the connection, or name a mirror in HF_ENDPOINT)", file.name, err)
		}
		if err := atomic.ReplaceFile(partial, filepath.Join(dir, file.name)); err != nil {
			return err
		}
	}
	return nil
}

type byteCounter func(n int)

func (count byteCounter) Write(p []byte) (int, error) {
	count(len(p))
	return len(p), nil
}

// download asks hub only for the address. Its own downloads cannot be cancelled, tell no caller of their progress,
// and end in symbolic links, which Windows refuses to ordinary users.
func download(ctx context.Context, repo *hub.Repo, file modelFile, path string, count byteCounter) error {
	address, err := locate(ctx, repo, file.name)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return saveChecked(path, io.TeeReader(response.Body, count), file)
}

// locate runs hub's look-up aside, because that takes no context.
func locate(ctx context.Context, repo *hub.Repo, name string) (string, error) {
	var address string
	failure := make(chan error, 1)
	go func() {
		var err error
		address, err = repo.FileURL(name)
		failure <- err
	}()
	select {
	case err := <-failure:
		return address, err
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

func saveChecked(path string, body io.Reader, file modelFile) error {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = out.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(out, hash), io.LimitReader(body, file.size+1)); err != nil {
		return err
	}
	if sum := hex.EncodeToString(hash.Sum(nil)); sum != file.sha256 {
		return fmt.Errorf("its SHA-256 is %s, not the expected %s", sum, file.sha256)
	}
	return out.Sync()
}
