package rank

import (
	"context"
	"fmt"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/hub"
)

// ModelName is the name of [EnglishRanker] on Hugging Face.
const ModelName = "cross-encoder/ms-marco-MiniLM-L6-v2"

// A Model is a set of files on Hugging Face, and their place in the user's cache.
type Model struct {
	Name   string // on Hugging Face
	commit string
	folder string
	files  []hub.File
}

var (
	// EnglishRanker is a model for [Load].
	EnglishRanker = Model{ModelName, "233902d25c440f23af6f7d6e94d2946bac0bee0a", "ranker", []hub.File{
		{Name: "config.json", Size: 794, SHA256: "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"},
		{Name: "vocab.txt", Size: 231508, SHA256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"},
		{Name: "model.safetensors", Size: 90870598, SHA256: "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"},
	}}

	// SearchEmbedder is a model for [LoadEmbedder], made to find the passages that answer a question in any language.
	SearchEmbedder = Model{
		"ibm-granite/granite-embedding-107m-multilingual", "d6cffd338414d6a1c1f5decfad5fec62eebc90d5", "encoder", []hub.File{
			{Name: "config.json", Size: 697, SHA256: "aa3b6a5d1d6efeacdb844fb8ba773556463af2195003ad5e70a6f014d11be9cf"},
			{Name: sentenceConfigFile, Size: 54, SHA256: "ed20daeb5b882c3e1f116ce7b3d53e6643d11063aa9baaa31f5ae91770cfad8f"},
			{Name: sentencePieceFile, Size: 5069051, SHA256: "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"},
			{Name: "model.safetensors", Size: 214000232, SHA256: "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283"},
		},
	}
)

// Size is the number of bytes in the model's files.
func (m Model) Size() (bytes int64) {
	for _, file := range m.files {
		bytes += file.Size
	}
	return bytes
}

// Cached gives the folder that [Model.Fetch] fills, and whether the model is there. It never uses the network.
func (m Model) Cached() (dir string, ok bool) {
	dir = dirs.Cache(m.folder)
	return dir, len(hub.Missing(dir, m.files)) == 0
}

// Fetch downloads the model from Hugging Face, or from the mirror in HF_ENDPOINT, and gives its folder.
// It checks each file's SHA-256, and uses no network when the model is already there.
// Of several processes, one downloads and the others wait. Progress, which may be nil, is told of bytes.
func (m Model) Fetch(ctx context.Context, progress func(done, total int64)) (dir string, err error) {
	dir, ok := m.Cached()
	if ok {
		return dir, nil
	}
	if err := hub.Fetch(ctx, m.Name+"@"+m.commit, dir, m.files, progress); err != nil {
		return "", fmt.Errorf("fetch the %s %s: %w", m.folder, m.Name, err)
	}
	return dir, nil
}

// Cached is [Model.Cached] for [EnglishRanker].
func Cached() (dir string, ok bool) { return EnglishRanker.Cached() }

// Fetch is [Model.Fetch] for [EnglishRanker].
func Fetch(ctx context.Context, progress func(done, total int64)) (dir string, err error) {
	return EnglishRanker.Fetch(ctx, progress)
}
