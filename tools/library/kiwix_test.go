package library

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/testkit"
)

func archive(t *testing.T, name string) string {
	t.Helper()
	if _, err := exec.LookPath("kiwix-serve"); err != nil {
		t.Skip("skipped: kiwix-serve is not installed")
	}
	content, err := os.ReadFile(testkit.Data(t, "samples", "zim", name))
	must(t, err)
	return string(content)
}

func TestArchivesAreServedWhateverTheirNames(t *testing.T) {
	for _, name := range []string{"plain.zim", "-v.zim", "Mes données été+hiver.zim", "LOUD.ZIM", "R&D 100% #1?.zim", "维基 a%20b.zim"} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(write(t, t.TempDir(), map[string]string{
				name: archive(t, "wikipedia_en_ray_charles.zim"), "other.zim": archive(t, "no_fulltext_index.zim"),
			}))
			server, err := ServeZIM(t.Context(), []string{"other.zim", name})
			must(t, err)
			defer func() { must(t, server.Close()) }()
			query := url.Values{"books.name": {server.Books()[1]}, "pattern": {"piano"}, "format": {"xml"}}
			response, err := http.Get(server.URL() + "/search?" + query.Encode())
			must(t, err)
			results, err := io.ReadAll(response.Body)
			must(t, err)
			must(t, response.Body.Close())
			if server.Books()[0] != "other" || !bytes.Contains(results, []byte("<item>")) {
				t.Errorf("books %q answered %s", server.Books(), response.Status)
			}
			must(t, server.Close())
			if _, err := catalog(t.Context(), server.URL()); err == nil {
				t.Error("the server still answers")
			}
		})
	}
}

func TestAnArchiveThatCannotBeServedSaysWhy(t *testing.T) {
	whole := archive(t, "wikipedia_en_ray_charles.zim")
	t.Chdir(write(t, t.TempDir(), map[string]string{
		"empty.zim": "", "page.zim": strings.Repeat("<p>Not found</p>", 20), "half.zim": whole[:len(whole)/2],
		"hollow.zim": whole[:80] + strings.Repeat("\xff", len(whole)-80),
		"a/wiki.zim": whole, "b/wiki.zim": archive(t, "wikibooks_be.zim"),
	}))
	for files, want := range map[string]string{
		"missing.zim": "check its path", "a": "not a file", "empty.zim": "not a ZIM archive", "page.zim": "not a ZIM archive",
		"half.zim": "download it again", "hollow.zim": "if it is damaged", "a/wiki.zim b/wiki.zim": "rename one",
	} {
		if _, err := ServeZIM(t.Context(), strings.Fields(files)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", files, err, want)
		}
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := ServeZIM(t.Context(), []string{"a/wiki.zim"}); err == nil || !strings.Contains(err.Error(), "install kiwix-tools") {
		t.Errorf("a missing program gave %v", err)
	}
}

func TestTheServerEndsWhenWeAreKilled(t *testing.T) {
	folder := write(t, t.TempDir(), map[string]string{"a.zim": archive(t, "no_fulltext_index.zim")})
	process, output := start(t, "serve", folder+"/a.zim")
	output.Scan()
	connection, err := net.Dial("tcp", strings.TrimPrefix(output.Text(), "http://"))
	must(t, err)
	defer func() { must(t, connection.Close()) }()
	must(t, process.Process.Kill())
	_ = process.Wait()
	must(t, connection.SetReadDeadline(time.Now().Add(20*time.Second)))
	if _, err := connection.Read(make([]byte, 1)); os.IsTimeout(err) {
		t.Error("kiwix-serve outlived the process that started it")
	}
}
