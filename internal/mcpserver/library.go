package mcpserver

import (
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/serving"
	"github.com/localbrowse/localbrowse/run"
)

type matches struct {
	Status    run.Status    `json:"status" jsonschema:"complete, incomplete when no file matches, or running while the files are indexed."`
	Reason    string        `json:"reason,omitempty" jsonschema:"What was not searched."`
	Next      string        `json:"next" jsonschema:"What to do now."`
	Citations []library.Hit `json:"citations" jsonschema:"The files, the best first."`
}

func (m matches) status() run.Status { return m.Status }

func (s *Server) searchLibrary(ctx context.Context, request *mcp.CallToolRequest, call serving.Search) (matches, error) {
	ctx, stop := context.WithTimeout(ctx, s.callWait)
	defer stop()
	reporter := newReporter(request)
	hits, indexed, err := s.host.Search(ctx, call, func(done, total int64) {
		reporter.show(ctx, run.Progress{Job: "Indexing the library", Done: done, Total: total})
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return matches{Status: run.Running, Citations: []library.Hit{}, Next: "The files are still being indexed, and that goes on. Search again."}, nil
	}
	found := matches{
		Status: run.Complete, Citations: append([]library.Hit{}, hits...),
		Next: "A snippet only shows that words match. For a checked answer with quotes, call research.",
	}
	if len(hits) == 0 {
		found.Status, found.Next = run.Incomplete, "No file matches. Try other words, in the language of the files."
	}
	if len(indexed.Unreadable)+len(indexed.Archives) > 0 {
		found.Reason = fmt.Sprintf("Not searched: %d unreadable files, and %d Kiwix archives, which only research reads.",
			len(indexed.Unreadable), len(indexed.Archives))
	}
	return found, err
}
