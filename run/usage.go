package run

// Tokens a second of a 7B model on the reference laptop, which has no GPU.
const (
	referenceReadRate  = 8
	referenceWriteRate = 4
)

// Usage is what the model was made to do.
type Usage struct {
	Calls int `json:"calls"`
	// PromptTokens counts every token of every prompt, the cached ones included.
	PromptTokens  int     `json:"prompt_tokens"`
	CachedTokens  int     `json:"cached_tokens"`
	WrittenTokens int     `json:"written_tokens"`
	ModelSeconds  float64 `json:"model_seconds"`
}

// ReadTokens is the number of prompt tokens that the cache did not cover.
func (u Usage) ReadTokens() int { return u.PromptTokens - u.CachedTokens }

// ReferenceMinutes is how long this work takes a 7B model on the reference laptop.
func (u Usage) ReferenceMinutes() float64 {
	return (float64(u.ReadTokens())/referenceReadRate + float64(u.WrittenTokens)/referenceWriteRate) / 60
}

// Plus returns the sum of both.
func (u Usage) Plus(more Usage) Usage {
	return Usage{
		Calls:         u.Calls + more.Calls,
		PromptTokens:  u.PromptTokens + more.PromptTokens,
		CachedTokens:  u.CachedTokens + more.CachedTokens,
		WrittenTokens: u.WrittenTokens + more.WrittenTokens,
		ModelSeconds:  u.ModelSeconds + more.ModelSeconds,
	}
}
