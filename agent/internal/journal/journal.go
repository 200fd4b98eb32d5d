// Package journal records all that a run takes from outside: searches, pages and model replies. The research loop
// is deterministic given these, so a stopped run resumes by running again with the journal as its memory.
package journal

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

const (
	fileName = "journal.jsonl"
	format   = 1
)

// entry is one line of the file. The first has Format and Start; each other has one of the rest.
type entry struct {
	Format int             `json:"format,omitempty"`
	Start  json.RawMessage `json:"start,omitempty"`
	// Key is a digest of the query or prompt that Found or Reply answers.
	Key    string          `json:"key,omitempty"`
	Found  *sources.Found  `json:"found,omitempty"`
	Reply  *model.Reply    `json:"reply,omitempty"`
	Step   *run.Step       `json:"step,omitempty"`
	Choice json.RawMessage `json:"choice,omitempty"`
	Model  string          `json:"model,omitempty"`
}

// Journal is the open journal of a run. It is safe for concurrent use.
type Journal struct {
	dir  string
	part int

	mu      sync.Mutex
	file    *os.File
	earlier map[string]entry
	// retrace holds the steps of the stopped run that this one has yet to reach.
	retrace []run.Step
	err     error
}

// Create begins the journal in a run's folder. Start is what the run needs in order to begin again.
func Create[Start any](dir string, start Start) (*Journal, error) { return CreatePart(dir, 0, start) }

// CreatePart is Create for the objective, which is part 0, or for a follow-up.
func CreatePart[Start any](dir string, part int, start Start) (*Journal, error) {
	encoded, err := json.Marshal(start)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(pathOf(dir, part)), 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("begin the journal: %w", err)
	}
	file, err := os.OpenFile(pathOf(dir, part), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, fmt.Errorf("begin the journal: %w", err)
	}
	j := &Journal{dir: dir, part: part, file: file}
	if part > 0 {
		j.earlier = map[string]entry{} // The pages that the run has kept stay as they are.
	}
	if j.append(entry{Format: format, Start: encoded}); j.err != nil {
		return nil, j.Close()
	}
	return j, nil
}

// Discard gives a journal that keeps nothing, for work that is no run.
func Discard() *Journal { return &Journal{} }

// OpenPart reads the journal of a part of an earlier run. A line that was cut short is dropped, with all that follows it.
func OpenPart[Start any](dir string, part int) (*Journal, Start, error) {
	var start Start
	path := pathOf(dir, part)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, start, fmt.Errorf("this run cannot be resumed, so start it again: %w", err)
	}
	entries, whole := parse(text)
	if start, err = startIn[Start](entries, path); err != nil {
		return nil, start, err
	}
	j := &Journal{dir: dir, part: part, earlier: map[string]entry{}}
	for _, line := range entries[1:] {
		if line.Step != nil {
			j.retrace = append(j.retrace, *line.Step)
		} else {
			j.earlier[line.Key] = line
		}
	}
	if err = os.Truncate(path, int64(whole)); err == nil {
		j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err != nil {
		return nil, start, fmt.Errorf("open the journal: %w", err)
	}
	return j, start, nil
}

func startIn[Start any](entries []entry, path string) (start Start, err error) {
	switch {
	case len(entries) > 0 && entries[0].Format > format:
		return start, fmt.Errorf("%s was written by a newer localbrowse: update it to resume this run", path)
	case len(entries) == 0 || json.Unmarshal(entries[0].Start, &start) != nil:
		return start, fmt.Errorf("%s is damaged, so start the run again", path)
	}
	return start, nil
}

// parse gives the entries, and the length of the text that they fill.
func parse(text []byte) (entries []entry, whole int) {
	for line := range bytes.Lines(text) {
		var parsed entry
		if !bytes.HasSuffix(line, []byte("\n")) || json.Unmarshal(line, &parsed) != nil {
			break
		}
		entries, whole = append(entries, parsed), whole+len(line)
	}
	return entries, whole
}

// append writes a line. One that was costly to get is flushed to the disk.
func (j *Journal) append(line entry) {
	text, err := json.Marshal(line)
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.err != nil || j.file == nil {
		return
	}
	if err == nil {
		_, err = j.file.Write(append(text, '\n'))
	}
	if err == nil && line.Step == nil {
		err = j.file.Sync()
	}
	if err != nil {
		j.err = fmt.Errorf("write the journal: %w", err)
	}
}

// Step records a step, and reports whether it is new: one that the stopped run took already is not.
func (j *Journal) Step(step run.Step) (isNew bool) {
	j.mu.Lock()
	if isNew = len(j.retrace) == 0 || j.retrace[0] != step; isNew {
		j.retrace = nil
	} else {
		j.retrace = j.retrace[1:]
	}
	j.mu.Unlock()
	if isNew {
		j.append(entry{Step: &step})
	}
	return isNew
}

// Retracing reports whether the run is still behind the point where it was stopped.
func (j *Journal) Retracing() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.retrace) > 0
}

// Search gives what the query brought before, or else searches. A query that no engine answered is tried again.
func (j *Journal) Search(query sources.Query, search func() (sources.Found, error)) (sources.Found, error) {
	key := digest(query)
	if found := j.earlier[key].Found; found != nil {
		return *found, nil
	}
	found, err := search()
	answered := len(found.Hits) > 0
	for _, attempt := range found.Attempts {
		answered = answered || attempt.Outcome == run.SearchNoResults
	}
	if err == nil && answered {
		j.append(entry{Key: key, Found: &found})
	}
	return found, err
}

// Ask gives the reply that was paid for before, or else asks. A choice that named none of its labels is asked again.
func (j *Journal) Ask(request model.Request, ask func() (model.Reply, error)) (model.Reply, error) {
	key := digest(request)
	if reply := j.earlier[key].Reply; reply != nil {
		return *reply, nil
	}
	reply, err := ask()
	if err == nil && (reply.Text != "" || len(request.Choices) == 0) {
		j.append(entry{Key: key, Reply: &reply})
	}
	return reply, err
}

// Once gives what the run chose under this name before it was stopped, or else chooses. It is for choices that depend on
// the clock or on the machine.
func Once[T any](j *Journal, name string, choose func() T) (choice T) {
	if json.Unmarshal(j.earlier[name].Choice, &choice) == nil {
		return choice
	}
	choice = choose()
	text, _ := json.Marshal(choice) // A choice that cannot be stored is made again.
	j.append(entry{Key: name, Choice: text})
	return choice
}

const modelKey = "model"

// Model is the name of the model that the stopped run used, or "".
func (j *Journal) Model() string { return j.earlier[modelKey].Model }

// NoteModel records which model the run uses.
func (j *Journal) NoteModel(name string) {
	if name != j.Model() {
		j.append(entry{Key: modelKey, Model: name})
	}
}

// Err gives the first failure to write.
func (j *Journal) Err() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.err
}

// Close ends the journal.
func (j *Journal) Close() error { return errors.Join(j.Err(), j.file.Close()) }

func digest[T sources.Query | model.Request | string](value T) string {
	text, _ := json.Marshal(value) // These types always marshal.
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:10])
}
