package bert

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/rank/internal/kernel"
)

// A Config is the shape of a model.
type Config struct {
	Type        string  `json:"model_type"`
	Activation  string  `json:"hidden_act"`
	Width       int     `json:"hidden_size"`
	InnerWidth  int     `json:"intermediate_size"`
	Heads       int     `json:"num_attention_heads"`
	Layers      int     `json:"num_hidden_layers"`
	Positions   int     `json:"max_position_embeddings"`
	Vocabulary  int     `json:"vocab_size"`
	Segments    int     `json:"type_vocab_size"`
	Padding     int     `json:"pad_token_id"`
	NormEpsilon float32 `json:"layer_norm_eps"`

	head Head
}

// ReadConfig reads config.json in dir, and refuses a model that is not of a type for that head.
func ReadConfig(dir string, head Head) (Config, error) {
	c := Config{Segments: 2, head: head}
	data, err := os.ReadFile(filepath.Join(dir, "config.json"))
	if err != nil {
		return c, err
	}
	if err = json.Unmarshal(data, &c); err == nil {
		err = c.check()
	}
	if err != nil {
		return c, fmt.Errorf("config.json: %w", err)
	}
	return c, nil
}

func (c Config) check() error {
	types := modelTypes[c.head]
	if !slices.Contains(types, c.Type) || c.Activation != "gelu" {
		return fmt.Errorf(`the model is %q with %q, not "%s" with "gelu"`, c.Type, c.Activation, strings.Join(types, `" or "`))
	}
	for _, size := range []int{c.Width, c.InnerWidth, c.Heads, c.Layers, c.Positions, c.Vocabulary, c.Segments, c.firstPosition() + 1} {
		if size < 1 || size > 1<<20 {
			return errors.New("a size is missing or out of range")
		}
	}
	if c.Width%(c.Heads*kernel.TileColumns) != 0 || c.Width%kernel.WidthStep != 0 || c.InnerWidth%c.Width != 0 || c.Positions < c.firstPosition()+MaxTokens {
		return errors.New("the model's shape is not supported")
	}
	return nil
}

// firstPosition is the row of the position embeddings that an input's first token takes.
func (c Config) firstPosition() int {
	if c.Type == xlmr {
		return c.Padding + 1
	}
	return 0
}

func (c Config) headWidth() int { return c.Width / c.Heads }
