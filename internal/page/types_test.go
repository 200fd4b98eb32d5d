package page_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"image"
	"image/png"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

func TestMailWithAttachments(t *testing.T) {
	attach := func(name string, data []byte) string {
		return "--a\r\nContent-Type: application/octet-stream\r\nContent-Disposition: attachment; filename=\"" + name +
			"\"\r\nContent-Transfer-Encoding: base64\r\n\r\n" + base64.StdEncoding.EncodeToString(data) + "\r\n"
	}
	p := open(t, "a.eml", []byte("From: Ida <ida@example.org>\r\nSubject: =?windows-1251?B?z/Do9+Dr?=\r\nDate: Tue, 3 Mar 2026 09:00:00 +0100\r\n"+
		"Content-Type: multipart/mixed; boundary=a\r\n\r\n--a\r\nContent-Type: multipart/alternative; boundary=b\r\n\r\n"+
		"--b\r\nContent-Type: text/plain\r\n\r\nA poorer copy.\r\n--b\r\nContent-Type: text/html; charset=iso-8859-1\r\n\r\n"+
		"<p>Meet at the caf\xe9.<p hidden>Unseen.<blockquote type=cite>Meet at the quay.</blockquote>\r\n--b--\r\n"+
		attach("guide.docx", fixture(t, "harbour.docx"))+attach("old.doc", []byte("\xd0\xcf\x11\xe0\x00"))+
		"--a\r\nContent-Type: message/rfc822\r\n\r\nSubject: Keys\r\n\r\nThe keys are with Bo.\r\n--a--\r\n"))
	wantAmong(t, p, "From: Ida <ida@example.org>", "Meet at the café.", "Berth | Length | Price > South | 18 m | €65", "The keys are with Bo.")
	if p.Title != "Причал" || p.Date != "2026-03-03" || p.Contains("A poorer copy.") || p.Contains("Unseen.") {
		t.Errorf("title %q, date %q, text:\n%s", p.Title, p.Date, p.Text())
	}
	if len(p.Unread) != 1 || !strings.Contains(p.Unread[0], "old.doc") || !strings.Contains(p.Unread[0], "save it as DOCX") {
		t.Errorf("unread: %q", p.Unread)
	}
	if got := p.Blocks[blockWith(t, p, "South")].PlaceName; got != "attachment guide.docx" {
		t.Errorf("place %q", got)
	}
	if above := p.Blocks[blockWith(t, p, "Meet at the quay.")-1]; above.Kind != page.Heading || !strings.HasPrefix(above.Text, "Quoted") {
		t.Errorf("above the quoted message is %+v", above)
	}
}

func TestAnAttachedSheetKeepsAllItsRows(t *testing.T) {
	sheet := "Berth,Length,Fee\n" + strings.Repeat("North,12,40\n", 20000) + "South,18,65\n"
	p := open(t, "a.eml", []byte("Content-Type: text/csv; name=fees.csv\n\n"+sheet))
	if len(p.Tables) != 1 || !p.Contains("South | 18 | 65") {
		t.Errorf("%d tables, and the text ends %q", len(p.Tables), p.Text()[len(p.Text())-30:])
	}
}

const mailbox = "From ida@example.org Tue Mar  3 09:00:00 2026\nSubject: Launch\nDate: 3 Mar 2026 09:00 +0000\n\nWe launch in May.\n\n>From now on, ask Bo.\n\n" +
	"From bo@example.org Wed Mar  4 09:00:00 2026\nSubject: Re: Launch\nDate: 4 Mar 2026 09:00 +0000\n\n> We launch in May.\n\nIt is June.\n"

func TestAMailboxWithOrWithoutItsExtension(t *testing.T) {
	for name, lineEnd := range map[string]string{"all.mbox": "\n", "Inbox": "\r\n", "mac.mbox": "\r"} {
		p := open(t, name, []byte(strings.ReplaceAll(mailbox, "\n", lineEnd)))
		wantAmong(t, p, "We launch in May.", "From now on, ask Bo.")
		all := p.Passages()
		last := all[len(all)-1]
		if last.Text != "It is June." || !slices.Equal(last.Headings, []string{"Re: Launch (2026-03-04)"}) || p.Blocks[last.Block].PlaceName != "message 2" {
			t.Errorf("%s ends with %+v", name, last)
		}
	}
}

func TestSlides(t *testing.T) {
	p := open(t, "plan.pptx", fixture(t, "plan.pptx"))
	wantPassages(t, p, "Spring meeting", "Dredging costs 40,000 euros", "Lights cost 900", "Berth | Length | Price > North | 12 m | 40", "The grant covers half.")
	if got := p.Blocks[blockWith(t, p, "grant")].PlaceName; p.Title != "Harbour plan" || got != "slide 2" {
		t.Errorf("title %q, place %q", p.Title, got)
	}
}

func TestRichTextInOldCodePages(t *testing.T) {
	wantPassages(t, open(t, "a.rtf", []byte(`{\rtf1\ansi\ansicpg1250{\fonttbl{\f0 Arial;}{\f1\fcharset128 Mincho;}}{\*\generator Pad;}`+
		`\f0 \'a3\'f3d\'9f {\deleted was }is {\v not }{\f1\'93\'8c\'8b\'9e} \{\u8364?5\}\par{\pict\bin3 }}}}Next.}`)), "Łódź is 東京 {€5}", "Next.")
}

func TestJSON(t *testing.T) {
	wantPassages(t, open(t, "a.json", []byte(`{"port": "Oban", "fee": {"day": 12.50, "note": null}, "tags": ["a", "b"],
		"boats": [{"name": "Tern", "hull": {"metres": 7}}, {"hull": {"metres": 9}, "name": "Skua"}]}`)),
		"port: Oban", "fee.day: 12.50", "tags: a, b", "boats:", "name | hull.metres", "name | hull.metres > Tern | 7", "name | hull.metres > Skua | 9")
	wantPassages(t, open(t, "a.jsonl", []byte(`{"a": 1, "b": 2, "c": 3}`+"\n"+`{"c": 6, "a": 4}`)), "a | b | c > 1 | 2 | 3", "a | b | c > 4 | | 6")
	wantPassages(t, open(t, "a.json", []byte("{\n  // why\n  \"a\": 1\n}")), "{\n  // why\n  \"a\": 1\n}")
}

func TestTextUnderAnyName(t *testing.T) {
	wantPassages(t, open(t, "README", []byte("The tide rises\ntwice a day.")), "The tide rises twice a day.")
	wantPassages(t, open(t, "a.log", []byte("pump on\npump off")), "pump on", "pump off")
	wantAmong(t, open(t, "letter.doc", fixture(t, "contract.rtf")), "Registered in Leith")
	p := open(t, "tide.py", []byte(strings.Repeat("# note\n", 40)+"\ndef rise():\n    return 4\n"))
	if last := p.Blocks[len(p.Blocks)-1]; last.Kind != page.Code || last.Text != "def rise():\n    return 4" || last.PlaceName != "line 42" {
		t.Errorf("got %+v", last)
	}
}

func TestOtherFilesAreRefusedWithAWayOut(t *testing.T) {
	for name, c := range map[string]struct {
		data, says string
		want       error
	}{
		"a.zip":     {"PK\x03\x04\x00", "unpack it", refusal.ErrUnsupported},
		"id_key":    {"-----BEGIN OPENSSH PRIVATE KEY-----\nabc\n", "private key", refusal.ErrUnsupported},
		"list.png":  {strings.Repeat("testdata/scan.pdf\n", 3), "a picture", refusal.ErrDamaged},
		"half.rtf":  {`{\rtf1 Dogs are `, "its end is missing", refusal.ErrDamaged},
		"deep.json": {strings.Repeat("[", 300), "256 deep", refusal.ErrTooLarge},
		"a.mbox":    {"Dear Ida", "a mailbox", refusal.ErrDamaged},
	} {
		if _, err := page.ReadFile(t.Context(), save(t, name, []byte(c.data))); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPictures(t *testing.T) {
	var blank bytes.Buffer
	must(t, png.Encode(&blank, image.NewGray(image.Rect(0, 0, 60, 60))))
	if _, err := exec.LookPath("tesseract"); err == nil {
		wantPassages(t, open(t, "sign.png", fixture(t, "sign.png")), "The slipway closes at nine.")
		if _, err := page.ReadFile(t.Context(), save(t, "a.png", blank.Bytes())); !errors.Is(err, refusal.ErrEmpty) {
			t.Errorf("a blank picture: %v", err)
		}
	}
	t.Setenv("PATH", "")
	if _, err := page.ReadFile(t.Context(), save(t, "a.png", blank.Bytes())); err == nil || !strings.Contains(err.Error(), "install tesseract") {
		t.Errorf("without tesseract: %v", err)
	}
}
