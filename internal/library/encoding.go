package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/localbrowse/localbrowse/internal/library/internal/index"
	"github.com/localbrowse/localbrowse/internal/page"
)

const (
	// encodingBatch is how many passages are encoded and stored at once, and so the most that a kill can lose.
	encodingBatch = 64
	// largeDocument is the size in the index from which a document waits until the smaller ones have their vectors.
	largeDocument = 256 << 10
	// progressSteps is the total of the progress of encoding.
	progressSteps = 100
)

// Encoder gives texts vectors of unit length, whose dot product is higher the closer they are in meaning.
type Encoder struct {
	// Name tells its vectors from those of another, which are dropped.
	Name  string
	Embed func(ctx context.Context, texts []string) ([][]float32, error)
	// Floor is the dot product below which a passage has nothing to do with a query.
	Floor float64
}

// Similarity is the dot product of two vectors of one encoder.
func Similarity(a, b []float32) float64 {
	var dot float32
	for i, value := range a {
		dot += value * b[i]
	}
	return float64(dot)
}

// Encode gives vectors to the files at or under the paths of within that lack them; nil means the whole library and the
// kept pages. Searches go on meanwhile, with the vectors that there are. When Encode is stopped or killed, the next call
// goes on from the last batch, and text that has not changed is never encoded again. Progress may be nil.
func (l *Library) Encode(ctx context.Context, encoder Encoder, within []string, progress func(done, total int64)) error {
	files, err := l.filesIn(ctx, Query{Within: within})
	collections := []collection{files}
	if within == nil {
		collections = append(collections, l.keptPages())
	}
	for _, c := range collections {
		job := encoding{collection: c, encoder: encoder, progress: progress}
		if err == nil {
			err = job.run(ctx, nil)
		}
		if err == nil && job.encoded > 0 {
			err = c.index.Prune(ctx)
		}
	}
	if err != nil {
		return fmt.Errorf("index the library by meaning: %w", err)
	}
	return nil
}

// readPending gives the text that a file had when it was indexed.
func (l *Library) readPending(ctx context.Context, doc index.Pending) (*page.Page, error) {
	info, err := os.Stat(doc.Key)
	if err != nil {
		return nil, err
	}
	if was, _ := splitStamp(doc.Stamp); was != stamp(file{doc.Key, info.Size(), info.ModTime().UnixNano()}, page.UsesOCR(doc.Key) && hasOCR()) {
		return nil, errors.New("it has changed since it was indexed")
	}
	return l.Read(ctx, doc.Key)
}

// encoding is one pass over the documents that lack vectors.
type encoding struct {
	collection
	encoder  Encoder
	progress func(done, total int64)
	// budget, unless it is 0, is the number of passages after which the pass ends.
	budget int

	encoded int
	// done and total are sizes of documents.
	done, total float64
	batch       []index.Part
	// texts has what the encoder is to be given for each passage of the batch, in order.
	texts []string
}

// run takes the likely documents first, in the order of their keys there, and then the latest.
func (job *encoding) run(ctx context.Context, likely []string) error {
	pending, err := job.index.Pending(ctx, job.encoder.Name)
	if pending = slices.DeleteFunc(pending, func(doc index.Pending) bool { return !job.admit(doc.Key) }); err != nil || len(pending) == 0 {
		return err
	}
	sortLikeliestFirst(pending, likely)
	for _, doc := range pending {
		job.total += float64(doc.Size)
	}
	job.show(0)
	for _, doc := range pending {
		if job.isSpent() {
			break
		} else if err := job.take(ctx, doc); err != nil {
			return err
		}
	}
	if err = job.flush(ctx); err == nil {
		job.show(progressSteps)
	}
	return err
}

func sortLikeliestFirst(pending []index.Pending, likely []string) {
	type priority struct {
		place    int
		modified int64
	}
	priorities := make(map[int64]priority, len(pending))
	for _, doc := range pending {
		place := slices.Index(likely, doc.Key)
		if place < 0 {
			place = len(likely) + int(min(doc.Size/largeDocument, 1))
		}
		priorities[doc.ID] = priority{place, modifiedIn(doc.Stamp)}
	}
	slices.SortStableFunc(pending, func(a, b index.Pending) int {
		first, second := priorities[a.ID], priorities[b.ID]
		return cmp.Or(cmp.Compare(first.place, second.place), cmp.Compare(second.modified, first.modified))
	})
}

func (job *encoding) isSpent() bool { return job.budget > 0 && job.encoded >= job.budget }

// take adds a document's passages to the batch. One that cannot be read now stays pending.
func (job *encoding) take(ctx context.Context, doc index.Pending) error {
	read, err := job.read(ctx, doc)
	if err != nil {
		job.done += float64(doc.Size)
		return ctx.Err()
	}
	passages := passagesOf(read)
	for start, isLast := doc.Done, false; !isLast && !job.isSpent(); {
		end := min(start+encodingBatch-len(job.texts), len(passages))
		isLast = end == len(passages)
		part := index.Part{Document: doc.ID, Start: start, IsLast: isLast}
		for _, p := range passages[min(start, end):end] {
			text := p.label + "\n" + p.text
			part.Passages, job.texts = append(part.Passages, index.Passage{Text: p.text, Digest: index.Digest(text)}), append(job.texts, text)
		}
		job.done += float64(doc.Size) * float64(len(part.Passages)) / float64(max(len(passages)-doc.Done, 1))
		if job.batch, start = append(job.batch, part), end; len(job.texts) == encodingBatch {
			if err := job.flush(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// flush encodes the batch's texts that are new, and stores it.
func (job *encoding) flush(ctx context.Context) error {
	if len(job.batch) == 0 {
		return nil
	}
	var passages []*index.Passage
	var digests []int64
	for _, part := range job.batch {
		for i, p := range part.Passages {
			passages, digests = append(passages, &part.Passages[i]), append(digests, p.Digest)
		}
	}
	known, err := job.index.Known(ctx, digests)
	if err != nil {
		return err
	}
	var fresh []string
	for i, text := range job.texts {
		if !known[digests[i]] {
			fresh = append(fresh, text)
		}
	}
	vectors, err := job.encoder.Embed(ctx, fresh)
	if err != nil {
		return err
	}
	for _, p := range passages {
		if !known[p.Digest] {
			p.Vector, vectors = vectors[0], vectors[1:]
		}
	}
	err = job.index.PutParts(context.WithoutCancel(ctx), job.batch)
	job.batch, job.texts, job.encoded = nil, nil, job.encoded+len(fresh)
	share := job.done / max(job.total, 1)
	if job.budget > 0 {
		share = max(share, float64(job.encoded)/float64(job.budget))
	}
	job.show(min(int64(share*progressSteps), progressSteps-1))
	return err
}

func (job *encoding) show(done int64) {
	if job.progress != nil {
		job.progress(done, progressSteps)
	}
}
