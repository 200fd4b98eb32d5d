package rank

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

// emptyMirror has no model, and counts the requests.
func emptyMirror(t *testing.T) *atomic.Int32 {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.NotFound(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
	return &requests
}

func TestAFailedFetchNamesTheModelAndTheFix(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	emptyMirror(t)
	_, err := Fetch(t.Context(), nil)
	if _, ok := Cached(); ok || err == nil || !strings.Contains(err.Error(), ModelName) || !strings.Contains(err.Error(), "HF_ENDPOINT") {
		t.Errorf("Fetch = %v; cached %v", err, ok)
	}
}

func TestAModelThatIsThereNeedsNoNetwork(t *testing.T) {
	_, want := realModel(t)
	requests := emptyMirror(t)
	dir, err := Fetch(t.Context(), nil)
	if _, ok := Cached(); !ok || dir != want || err != nil || requests.Load() != 0 {
		t.Errorf("Fetch = %q, %v, with %d requests; cached %v", dir, err, requests.Load(), ok)
	}
}
