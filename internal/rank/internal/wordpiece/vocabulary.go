package wordpiece

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A Vocabulary numbers the pieces of words.
type Vocabulary struct {
	Start, Separator        int32 // the tokens that go around a text
	openings, continuations map[string]int32
	unknown                 int32
}

// Load reads vocab.txt in dir, or else tokenizer.json. Size is the number of tokens that the model has.
func Load(dir string, size int) (*Vocabulary, error) {
	tokens, err := readLines(filepath.Join(dir, "vocab.txt"))
	if errors.Is(err, fs.ErrNotExist) {
		tokens, err = readJSON(filepath.Join(dir, "tokenizer.json"))
	}
	if err != nil {
		return nil, fmt.Errorf("read vocab.txt or tokenizer.json: %w", err)
	}
	if len(tokens) != size {
		return nil, fmt.Errorf("the vocabulary has %d tokens, but the model has %d", len(tokens), size)
	}
	v := &Vocabulary{openings: make(map[string]int32, size), continuations: map[string]int32{}}
	for piece, token := range tokens {
		if token < 0 || int(token) >= size {
			return nil, fmt.Errorf("the vocabulary gives %q the number %d, which the model lacks", piece, token)
		}
		if rest, ok := strings.CutPrefix(piece, "##"); ok {
			v.continuations[rest] = token
		} else {
			v.openings[piece] = token
		}
	}
	for name, token := range map[string]*int32{"[CLS]": &v.Start, "[SEP]": &v.Separator, "[UNK]": &v.unknown} {
		var ok bool
		if *token, ok = tokens[name]; !ok {
			return nil, fmt.Errorf("the vocabulary lacks %s", name)
		}
	}
	return v, nil
}

func readLines(path string) (map[string]int32, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	tokens := map[string]int32{}
	var token int32
	for line := range strings.Lines(string(data)) {
		tokens[strings.TrimRight(line, "\r\n")] = token
		token++
	}
	return tokens, nil
}

func readJSON(path string) (map[string]int32, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var tokenizer struct {
		Model struct {
			Vocab map[string]int32 `json:"vocab"`
		} `json:"model"`
	}
	err = json.Unmarshal(data, &tokenizer)
	return tokenizer.Model.Vocab, err
}
