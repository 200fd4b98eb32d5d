package page

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// sniffSize is how much of a file tells its type.
const sniffSize = 4 << 10

var (
	mailboxStart = regexp.MustCompile(`\AFrom \S+ .*\n[\w-]+:`)
	mailStart    = regexp.MustCompile(`(?i)\A(?:Return-Path|Received|Delivered-To|MIME-Version|Message-ID): `)
	privateKey   = regexp.MustCompile(`(?m)^-----BEGIN [A-Z ]*PRIVATE KEY|\APuTTY-User-Key-File`)
)

// wayOut says how to make a file readable, by its extension.
var wayOut = map[string]string{
	".doc": "save it as DOCX", ".pages": "export it as DOCX", ".wpd": "save it as DOCX", ".ppt": "save it as PPTX", ".key": "export it as PPTX",
	".numbers": "export it as XLSX", ".msg": "save it as EML", ".pst": "export it as MBOX", ".heic": "save it as JPEG",
	".zip": "unpack it", ".7z": "unpack it", ".rar": "unpack it", ".gz": "unpack it", ".tgz": "unpack it", ".tar": "unpack it",
}

// formatOfFile goes by a file's extension, and opens only a file whose extension says nothing.
func formatOfFile(name string) (*format, error) {
	if named := formatNamed(name); named != nil {
		return named, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	head, err := io.ReadAll(io.LimitReader(file, sniffSize))
	if err != nil {
		return nil, err
	}
	return sniff(name, head)
}

// sniff tells the format of a file from its first bytes.
func sniff(name string, head []byte) (*format, error) {
	head = head[:min(len(head), sniffSize)]
	kind, extension := http.DetectContentType(head), strings.ToLower(path.Ext(name))
	isUTF16 := strings.Contains(kind, "utf-16")
	switch {
	case privateKey.Match(head):
		return nil, fmt.Errorf("%w: a private key, which is kept out of the index", refusal.ErrUnsupported)
	case bytes.HasPrefix(head, []byte(`{\rtf`)):
		return formatNamed(".rtf"), nil
	case mailboxStart.Match(head):
		return formatNamed(".mbox"), nil
	case mailStart.Match(head):
		return formatNamed(".eml"), nil
	case kind == "application/pdf", strings.HasPrefix(kind, "text/html"):
		return formatOfType(kind), nil
	case strings.HasPrefix(kind, "text/xml"):
		return formatNamed(".xml"), nil
	case strings.HasPrefix(kind, "text/") && (isUTF16 || bytes.IndexByte(head, 0) < 0):
		return formatNamed(".txt"), nil
	case isPicture(head):
		return formatNamed(".png"), nil
	}
	return nil, fmt.Errorf("%w; %s", refusal.ErrUnsupported, cmp.Or(wayOut[extension], "if it holds text, save it as PDF or plain text"))
}
