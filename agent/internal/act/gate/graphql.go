package gate

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/localbrowse/localbrowse/internal/browser"
)

// mostGraphTokens bounds the work, and the depth, of parsing what a page has written.
const mostGraphTokens = 50_000

// isQuery reports whether a request, or each of a batch, holds GraphQL queries and nothing else. The name of the
// operation is ignored, since servers differ in how they go by it.
func isQuery(request browser.Request) bool {
	// A struct would also take "QUERY" for the key, which a server does not.
	var batch []map[string]json.RawMessage
	body := strings.TrimSpace(request.Body)
	if !strings.HasPrefix(body, "[") {
		body = "[" + body + "]"
	}
	if request.Method != http.MethodPost || json.Unmarshal([]byte(body), &batch) != nil {
		return false
	}
	for _, entry := range batch {
		var document string
		if json.Unmarshal(entry["query"], &document) != nil || !onlyReads(document) {
			return false
		}
	}
	return len(batch) > 0
}

// mayMutate also covers a mutation in a form, a multipart body or a socket's message.
func mayMutate(request browser.Request) bool {
	return strings.Contains(request.Body, string(ast.Mutation)) && !isQuery(request)
}

func onlyReads(text string) bool {
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: text}, mostGraphTokens)
	if err != nil {
		return false
	}
	for _, operation := range document.Operations {
		if operation.Operation != ast.Query {
			return false
		}
	}
	return len(document.Operations) > 0
}
