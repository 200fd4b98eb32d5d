package recording

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/natefinch/atomic"
	"github.com/nlnwa/gowarc/v3"
)

const (
	// version is a line of the warcinfo record that opens every file.
	version = "localbrowse-recording: 1\r\n"
	// maxRecordBytes is above the largest document that a run reads.
	maxRecordBytes = 256 << 20
)

var errFormat = errors.New("it was not recorded in the format of this version of localbrowse")

type record struct {
	kind             gowarc.RecordType
	uri, contentType string
	body             []byte
}

func writeWARC(file string, records ...record) error {
	info := record{kind: gowarc.Warcinfo, contentType: gowarc.ApplicationWarcFields,
		body: []byte("software: localbrowse\r\nformat: WARC File Format 1.1\r\n" + version)}
	var packed bytes.Buffer
	for _, r := range append([]record{info}, records...) {
		if err := r.write(&packed); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(file, &packed)
}

// write gives the record a gzip member of its own, as the standard advises.
func (r record) write(w io.Writer) (err error) {
	builder := gowarc.NewRecordBuilder(r.kind, gowarc.WithBufferMaxMemBytes(maxRecordBytes), gowarc.WithAddMissingRecordId(true),
		gowarc.WithAddMissingContentLength(true), gowarc.WithAddMissingDigest(true))
	builder.AddWarcHeaderTime(gowarc.WarcDate, time.Now())
	builder.AddWarcHeader(gowarc.ContentType, r.contentType)
	if r.uri != "" {
		builder.AddWarcHeader(gowarc.WarcTargetURI, r.uri)
	}
	if _, err := builder.Write(r.body); err != nil {
		return errors.Join(err, builder.Close())
	}
	built, _, err := builder.Build()
	if err != nil {
		return errors.Join(err, builder.Close())
	}
	member := gzip.NewWriter(w)
	_, _, err = gowarc.NewMarshaler().Marshal(member, built, 0)
	return errors.Join(err, member.Close(), built.Close())
}

func readWARC(file string) (map[gowarc.RecordType]record, error) {
	reader, err := gowarc.NewWarcFileReader(file, 0, gowarc.WithBufferMaxMemBytes(maxRecordBytes))
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	damaged := fmt.Errorf("%s is damaged: record it again", file)
	records := map[gowarc.RecordType]record{}
	for next, err := range reader.Records() {
		if err != nil {
			return nil, damaged
		}
		r, err := readRecord(next.WarcRecord)
		if err != nil {
			return nil, damaged
		}
		records[r.kind] = r
	}
	if _, has := records[gowarc.Resource]; !has {
		return nil, damaged
	}
	if !bytes.Contains(records[gowarc.Warcinfo].body, []byte(version)) {
		return nil, errFormat
	}
	return records, nil
}

func readRecord(stored gowarc.WarcRecord) (record, error) {
	defer func() { _ = stored.Close() }()
	header := stored.WarcHeader()
	r := record{kind: stored.Type(), uri: header.Get(gowarc.WarcTargetURI), contentType: header.Get(gowarc.ContentType)}
	block, err := stored.Block().RawBytes()
	if err != nil {
		return r, err
	}
	if r.body, err = io.ReadAll(io.LimitReader(block, maxRecordBytes)); err != nil {
		return r, err
	}
	if length, err := stored.ContentLength(); err != nil || length != int64(len(r.body)) {
		return r, io.ErrUnexpectedEOF
	}
	return r, nil
}
