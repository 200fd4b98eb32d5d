package langchain_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/llms/openai"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/agent/langchain"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/run"
)

const question = "In which year was the club founded?"

func TestMain(m *testing.M) {
	data, err := os.MkdirTemp("", "localbrowse")
	if err != nil || os.Setenv("XDG_DATA_HOME", data) != nil {
		log.Fatal(err)
	}
	m.Run()
	_ = os.RemoveAll(data)
}

// scriptedLLM is the scripted model as one of langchaingo's.
type scriptedLLM struct{ llms.Model }

func (scriptedLLM) GenerateContent(ctx context.Context, chat []llms.MessageContent, _ ...llms.CallOption) (*llms.ContentResponse, error) {
	_, reply := modeltest.New(example{}).Reply(ctx, fmt.Sprint(chat[len(chat)-1].Parts[0]))
	return &llms.ContentResponse{Choices: []*llms.ContentChoice{{Content: reply}}}, nil
}

// example fails an example, by adding to its output.
type example struct{ testing.TB }

func (example) Errorf(format string, args ...any) { fmt.Printf(format, args...) }

func Example() {
	var llm llms.Model = scriptedLLM{} // Any will do.
	a, err := agent.New(agent.Options{OwnModel: langchain.Model("mine", llm), Library: []string{"../../examples/library"}, NoRanker: true})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = a.Close() }()

	tool := langchain.Tool(a, agent.Request{Quick: true}) // Give it to any langchaingo agent.
	text, err := tool.Call(context.Background(), question)
	lines := strings.Split(text, "\n")
	fmt.Println(strings.Fields(text)[0], lines[len(lines)-1], err)
	// Output: **1962**. Status: complete. <nil>
}

func TestAProvidersOwnClientDrivesARunAndItsUsageIsCounted(t *testing.T) {
	scripted := modeltest.New(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Messages []struct{ Role, Content string }
		}
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil || len(request.Messages) != 2 || request.Messages[0].Role != "system" {
			t.Errorf("got %+v, %v", request, err)
			return
		}
		c, reply := scripted.Reply(r.Context(), request.Messages[1].Content)
		if slices.Contains(c.Labels, reply) {
			reply += ", going by the text."
		}
		_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"content":%q},"finish_reason":"stop"}],"usage":{"prompt_tokens":70,"completion_tokens":3}}`, reply)
	}))
	defer server.Close()
	llm, err := openai.New(openai.WithBaseURL(server.URL), openai.WithToken("none"))
	if err != nil {
		t.Fatal(err)
	}
	a, err := agent.New(agent.Options{OwnModel: langchain.Model("mine", llm), Library: []string{"../../examples/library"}, NoRanker: true})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = a.Close() }()
	result, err := a.Research(t.Context(), agent.Request{Objective: question, Quick: true})
	if used := result.Usage; err != nil || result.Status != run.Complete || result.Model != "mine" || used.Calls == 0 || used.PromptTokens != 70*used.Calls || used.WrittenTokens != 3*used.Calls {
		t.Errorf("got %v, %+v", err, result)
	}
	if text, err := langchain.Tool(a, agent.Request{}).Call(t.Context(), " "); err != nil || !strings.Contains(text, "has no words") {
		t.Errorf("an empty input gave %q, %v", text, err)
	}
}
