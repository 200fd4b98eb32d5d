package corpus

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/run"
)

const pagesAtOnce = 4

// Log is told of each step.
type Log func(action, detail, reason string)

// Corpus is the pages of one item. They do not depend on what other items have read, so items can be researched in any
// order or side by side.
type Corpus struct {
	*Store
	Reach
	// Site, if set, is the only one whose pages count.
	Site string
	// Closed stops searching, so that only the pages at hand are used.
	Closed bool

	log Log
	// docs is in the order of the searches' results, never of loading, so that a run repeats.
	docs []*evidence.Document
	// tried holds nil for an address that could not be read.
	tried   map[string]*evidence.Document
	queries map[string][]string
	scores  map[[2]string]float64
	// near holds, by address, the passages that the library has found by their meaning.
	near map[string][]string
	// isForeign is set when the latest ranking's best windows were not all in English.
	isForeign bool
}

// New gives an empty corpus.
func New(store *Store, log Log) *Corpus {
	return &Corpus{
		Store: store, log: log, near: map[string][]string{},
		tried: map[string]*evidence.Document{}, queries: map[string][]string{}, scores: map[[2]string]float64{},
	}
}

// Docs gives every document that may be cited.
func (c *Corpus) Docs() []*evidence.Document {
	return slices.DeleteFunc(slices.Clone(c.docs), func(doc *evidence.Document) bool { return !c.mayCite(doc) })
}

func (c *Corpus) mayCite(doc *evidence.Document) bool {
	return c.Site == "" || doc.Site() == c.Site || doc.Private
}

// IsGiven reports whether the user named the document: it is one of their files, or the start.
func (c *Corpus) IsGiven(doc *evidence.Document) bool { return doc.Private || doc == c.tried[c.Start] }

// Add takes in a page that has been read before.
func (c *Corpus) Add(read *page.Page) { c.add(read.URL, read) }

// add keeps one document for addresses that lead to the same page.
func (c *Corpus) add(address string, read *page.Page) {
	if c.tried[read.URL] == nil {
		kept, orders := evidence.WithoutOrders(read)
		if orders > 0 {
			c.Orders++
			c.log("check", read.URL, fmt.Sprintf("text that speaks to a model is left out, in %d places", orders))
		}
		doc := evidence.NewDocument(kept, c.Sources.Private(read.URL))
		doc.Confidential = c.Sources.Confidential(read)
		c.tried[read.URL], c.docs = doc, append(c.docs, doc)
		c.Pages = append(c.Pages, run.Source{URL: read.URL, Title: kept.Title, Unread: read.Unread})
	}
	c.tried[address] = c.tried[read.URL]
}

// Read loads the pages that are new, several at once, and gives those that could be read.
func (c *Corpus) Read(ctx context.Context, addresses ...string) (docs []*evidence.Document) {
	var fresh []string
	for _, address := range addresses {
		if _, isTried := c.tried[address]; !isTried && !slices.Contains(fresh, address) && ctx.Err() == nil {
			fresh = append(fresh, address)
			c.log("read", address, "")
		}
	}
	pages, errs := c.load(ctx, fresh)
	for i, address := range fresh {
		if errs[i] == nil {
			c.add(address, pages[i])
		} else if ctx.Err() == nil {
			c.tried[address] = nil
			c.skip(address, errs[i])
			c.log("read", address, "skipped: "+errs[i].Error())
		}
	}
	for _, address := range addresses {
		if doc := c.tried[address]; doc != nil && !slices.Contains(docs, doc) && c.mayCite(doc) {
			docs, c.wasServed = append(docs, doc), true
		}
	}
	return docs
}

func (s *Store) load(ctx context.Context, addresses []string) ([]*page.Page, []error) {
	pages, errs := make([]*page.Page, len(addresses)), make([]error, len(addresses))
	var group errgroup.Group
	group.SetLimit(pagesAtOnce)
	for i, address := range addresses {
		group.Go(func() error {
			pages[i], errs[i] = s.read(ctx, address)
			return nil
		})
	}
	_ = group.Wait() // Each page has its own error.
	return pages, errs
}

// Inherit takes in the documents of another corpus, which must no longer be in use.
func (c *Corpus) Inherit(other *Corpus) {
	for _, doc := range other.docs {
		if c.tried[doc.URL] == nil {
			c.tried[doc.URL], c.docs = doc, append(c.docs, doc)
		}
	}
}
