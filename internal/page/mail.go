package page

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message"
	"golang.org/x/net/html/charset"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

const (
	deepestPart = 20
	// maxMailText bounds what the attachments of one file unpack to.
	maxMailText = 4 * maxText
)

var (
	// mailSeparator opens each message of a mailbox. A line of a message that starts alike has been quoted with ">".
	mailSeparator = regexp.MustCompile(`(?m)^From \S+ .*\d:\d\d.*\n`)
	quotedFrom    = regexp.MustCompile(`(?m)^>(>*From )`)
	headerWords   = mime.WordDecoder{CharsetReader: charset.NewReaderLabel}
)

// mailbox gathers messages and their attachments as one page.
type mailbox struct {
	flow
	in      source
	subject Block // of the message being read
	latest  string
	unread  []string
	tables  []Table
	size    int // of the attachments' text
}

func readEML(ctx context.Context, in source) (*Page, error) {
	m := mailbox{in: in}
	data := unixLines(in.data)
	if at := mailSeparator.FindIndex(data[:min(len(data), sniffSize)]); at != nil && at[0] == 0 {
		data = data[at[1]:]
	}
	title, err := m.message(ctx, data, 1, in.depth)
	if err != nil {
		return nil, refusal.Damaged("an email", err)
	}
	return &Page{Title: title, Date: m.latest, Blocks: m.blocks, Tables: m.tables, Unread: m.unread}, ctx.Err()
}

func readMBOX(ctx context.Context, in source) (*Page, error) {
	m := mailbox{in: in}
	data := unixLines(in.data)
	starts := mailSeparator.FindAllIndex(data, -1)
	if len(starts) == 0 || len(bytes.TrimSpace(data[:starts[0][0]])) > 0 {
		return nil, refusal.Damaged("a mailbox", errors.New(`it does not start with a "From " line`))
	}
	starts = append(starts, []int{len(data)})
	for i := 0; i+1 < len(starts) && ctx.Err() == nil; i++ {
		first, firstUnread, name := len(m.blocks), len(m.unread), fmt.Sprintf("message %d", i+1)
		if _, err := m.message(ctx, quotedFrom.ReplaceAll(data[starts[i][1]:starts[i+1][0]], []byte("$1")), 1, in.depth); err != nil {
			m.unread = append(m.unread, "(damaged)")
		}
		for j := range m.unread[firstUnread:] {
			m.unread[firstUnread+j] = name + " " + m.unread[firstUnread+j]
		}
		placeWithin(m.blocks[first:], fmt.Sprintf("message=%d", i+1), name)
	}
	return &Page{Date: m.latest, Blocks: m.blocks, Tables: m.tables, Unread: m.unread}, ctx.Err()
}

// unixLines is needed since a boundary is found only after the kind of line end that the first one had.
func unixLines(data []byte) []byte {
	if !bytes.Contains(data, []byte("\n")) {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
}

// message adds a message under a heading of some level, and gives its subject.
func (m *mailbox) message(ctx context.Context, data []byte, level, depth int) (subject string, err error) {
	entity, err := message.Read(bytes.NewReader(data))
	if entity == nil {
		return "", err
	}
	subject = headerText(entity.Header.Get("Subject"))
	m.subject = Block{Kind: Heading, Level: level, Text: cmp.Or(subject, "(no subject)")}
	if sent, err := mail.ParseDate(entity.Header.Get("Date")); err == nil {
		m.subject.Text += " (" + sent.Format(time.DateOnly) + ")"
		m.latest = max(m.latest, sent.Format(time.DateOnly))
	}
	m.add(m.subject)
	for _, name := range []string{"From", "To", "Cc", "Date", "Subject"} {
		if text := headerText(entity.Header.Get(name)); text != "" {
			m.add(Block{Kind: Paragraph, Text: name + ": " + text})
		}
	}
	m.part(ctx, entity, err, depth)
	return subject, nil
}

func headerText(raw string) string {
	if text, err := UTF8([]byte(raw), ""); err == nil {
		raw = string(text)
	}
	if decoded, err := headerWords.DecodeHeader(raw); err == nil {
		raw = decoded
	}
	return collapse(raw)
}

// part adds a part of a message. Problem is what go-message said of its encoding.
func (m *mailbox) part(ctx context.Context, part *message.Entity, problem error, depth int) {
	kind, parameters, _ := part.Header.ContentType()
	disposition, about, _ := part.Header.ContentDisposition()
	name := headerText(cmp.Or(about["filename"], parameters["name"]))
	label := strings.TrimSpace("attachment " + cmp.Or(name, kind))
	isBody := name == "" && disposition != "attachment" && (kind == "text/plain" || kind == "text/html")
	if isBody {
		label = "text"
	}
	switch {
	case ctx.Err() != nil, strings.HasSuffix(kind, "-signature"):
		return
	case strings.HasPrefix(kind, "image/") && disposition != "attachment" && part.Header.Has("Content-Id"): // part of the layout
		return
	case depth > deepestPart:
		m.skip(label, refusal.TooDeep(deepestPart))
		return
	case kind == "multipart/encrypted", strings.HasSuffix(kind, "pkcs7-mime"):
		m.skip("text", errors.New("encrypted or sealed; save a copy as plain text"))
		return
	case strings.HasPrefix(kind, "multipart/"):
		m.parts(ctx, part.MultipartReader(), kind == "multipart/alternative", depth+1)
		return
	}
	data, err := io.ReadAll(part.Body)
	if message.IsUnknownEncoding(problem) {
		err = problem
	}
	in := source{data: data, contentType: contentTypeOf(part, problem), depth: depth + 1}
	switch {
	case err != nil:
		err = refusal.Damaged("whole", err)
	case kind == "message/rfc822":
		outer := m.subject
		_, err = m.message(ctx, data, min(outer.Level+1, 6), depth+1)
		m.subject = outer
	case isBody && kind == "text/html":
		err = m.htmlBody(ctx, in)
	case isBody:
		err = m.plainBody(in, parameters)
	default:
		err = m.attachment(ctx, in, name, label)
	}
	if err != nil {
		m.skip(label, err)
	}
}

// contentTypeOf is that of a part's body, which go-message has decoded if it knew the charset.
func contentTypeOf(part *message.Entity, problem error) string {
	kind, parameters, _ := part.Header.ContentType()
	switch declared := strings.ToLower(parameters["charset"]); {
	case declared == "", declared == "us-ascii": // which mail often says of other text
		return kind
	case problem == nil:
		return kind + "; charset=utf-8"
	}
	return part.Header.Get("Content-Type")
}

// parts adds every part, or of alternatives the last that has text, which is the richest.
func (m *mailbox) parts(ctx context.Context, parts message.MultipartReader, areAlternatives bool, depth int) {
	start := len(m.blocks)
	for {
		part, err := parts.NextPart()
		if part == nil {
			if err != io.EOF { //nolint:errorlint // a wrapped EOF is a message that was cut short
				m.skip("end", refusal.Damaged("whole", err))
			}
			return
		}
		if kind, _, _ := part.Header.ContentType(); areAlternatives && !slices.Contains([]string{"text/plain", "text/html"}, kind) &&
			!strings.HasPrefix(kind, "multipart/") {
			continue
		}
		before := len(m.blocks)
		if m.part(ctx, part, err, depth); areAlternatives && len(m.blocks) > before {
			m.blocks = slices.Delete(m.blocks, start, before)
		}
	}
}

func (m *mailbox) skip(label string, cause error) {
	m.unread = append(m.unread, fmt.Sprintf("%s (%v)", label, cause))
}

func (m *mailbox) attachment(ctx context.Context, in source, name, label string) error {
	if m.size > maxMailText {
		return refusal.TooLarge("the attachments' text is", maxMailText)
	}
	attached, err := m.in.attached(ctx, name, in)
	if err != nil {
		return err
	}
	start, groups := len(m.blocks), m.groups
	m.add(Block{Kind: Heading, Level: min(m.subject.Level+1, 6), Text: cmp.Or(name, label)})
	for _, block := range attached.Blocks {
		if block.Kind == Heading {
			block.Level = min(block.Level+m.subject.Level+1, 6)
		}
		if block.Group > 0 {
			block.Group += groups
		}
		m.groups, m.size = max(m.groups, block.Group), m.size+len(block.Text)
		m.add(block)
	}
	placeWithin(m.blocks[start:], "", label)
	for _, table := range attached.Tables {
		table.Group, table.Title = table.Group+groups, strings.TrimSpace(label+" "+table.Title)
		m.tables, m.groups, m.size = append(m.tables, table), max(m.groups, table.Group), m.size+len(table.Rows)-table.Unlisted
	}
	for _, part := range attached.Unread {
		m.unread = append(m.unread, label+", "+part)
	}
	return nil
}

// placeWithin says that blocks, which may have places of their own, are in a part of a larger file.
func placeWithin(blocks []Block, place, name string) {
	for i, block := range blocks {
		blocks[i].Place, blocks[i].PlaceName = place, strings.TrimSuffix(name+", "+block.PlaceName, ", ")
	}
}
