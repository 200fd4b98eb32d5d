package bert

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
)

// MaxTokens is the greatest length of an Input.
const MaxTokens = 256

// batchTokens is the most that a core takes at once: enough to repay reading the weights, and little enough
// that its values stay in the core's cache.
const batchTokens = MaxTokens

// An Input is one text or two as tokens. The second text's begin at SecondStart.
type Input struct {
	Tokens      []int32
	SecondStart int
}

// Run gives the model's output for each input. Each core takes batches through the whole model on its own,
// so none waits for another, even on a busy machine.
func (m *Model) Run(ctx context.Context, inputs []Input) ([][]float32, error) {
	outputs := make([][]float32, len(inputs))
	q := newQueue(inputs, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for range min(q.cores, len(inputs)) {
		workers.Go(func() {
			w, ok := m.workspaces.Get().(*workspace)
			if !ok {
				w = newWorkspace(m)
			}
			defer m.workspaces.Put(w)
			for start, end := q.take(); start < end && ctx.Err() == nil; start, end = q.take() {
				w.forward(ctx, inputs[start:end], outputs[start:end])
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(outputs, func(output []float32) bool { return output == nil || !finite(output) }) {
		return nil, errors.New("the encoder's model.safetensors is damaged, or changed while in use; download it again")
	}
	return outputs, nil
}

// A queue hands out runs of inputs. They shrink towards the end, so that the cores finish together.
type queue struct {
	inputs []Input
	cores  int

	mu               sync.Mutex
	next, tokensLeft int
}

func newQueue(inputs []Input, cores int) *queue {
	q := &queue{inputs: inputs, cores: cores}
	for _, input := range inputs {
		q.tokensLeft += len(input.Tokens)
	}
	return q
}

func (q *queue) take() (start, end int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	start = q.next
	room := min(batchTokens, q.tokensLeft/q.cores)
	for ; q.next < len(q.inputs); q.next++ {
		length := len(q.inputs[q.next].Tokens)
		if length > room && q.next > start {
			break
		}
		room -= length
		q.tokensLeft -= length
	}
	return start, q.next
}
