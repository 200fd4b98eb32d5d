package bert

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/localbrowse/localbrowse/tools/rank/internal/kernel"
)

type config struct {
	Type        string  `json:"model_type"`
	Activation  string  `json:"hidden_act"`
	Width       int     `json:"hidden_size"`
	InnerWidth  int     `json:"intermediate_size"`
	Heads       int     `json:"num_attention_heads"`
	Layers      int     `json:"num_hidden_layers"`
	Positions   int     `json:"max_position_embeddings"`
	Vocabulary  int     `json:"vocab_size"`
	NormEpsilon float32 `json:"layer_norm_eps"`
}

func readConfig(path string) (config, error) {
	var c config
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, err
	}
	return c, c.check()
}

func (c config) check() error {
	if c.Type != "bert" || c.Activation != "gelu" {
		return fmt.Errorf(`the model is %q with %q, not "bert" with "gelu"`, c.Type, c.Activation)
	}
	for _, size := range []int{c.Width, c.InnerWidth, c.Heads, c.Layers, c.Positions, c.Vocabulary} {
		if size < 1 || size > 1<<20 {
			return errors.New("a size is missing or out of range")
		}
	}
	if c.Width%(c.Heads*kernel.TileColumns) != 0 || c.InnerWidth%c.Width != 0 || c.Positions < MaxTokens {
		return errors.New("the model's shape is not supported")
	}
	return nil
}

func (c config) headWidth() int { return c.Width / c.Heads }
