// Package index is an index of words and of passages' vectors, in one SQLite file.
//
// FTS5's own ranking scores every document that matches, so its time grows with the library. Here each
// term is weighed when it is indexed, and filed in FTS5 under one of a few tiers of weight. A search
// reads a bounded number of documents for each term, heaviest tier first, and scores the best exactly.
//
// A search by meaning scans the signs of all the vectors in memory, and compares the best by their 8-bit values.
package index

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // registers the driver
)

// ErrNewer means that a later version of the program wrote the file.
var ErrNewer = errors.New("a newer version of localbrowse wrote it")

// Index is safe for several goroutines and several processes at once.
type Index struct {
	db *sql.DB

	mu    sync.Mutex
	signs signs
}

// Open opens the index in the file at an absolute path, and creates it when there is none.
func Open(path string) (*Index, error) {
	// SQLite does not wait for another process that is turning on write-ahead logging.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer func() { _ = lock.Unlock() }()
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(60000)", "journal_mode(wal)", "synchronous(normal)", "temp_store(memory)", "secure_delete(on)", "cache_size(-8000)"},
	}.Encode()}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	x := &Index{db: db}
	if err := x.migrate(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return x, nil
}

// createPrivate never opens a file that exists: closing it would drop the locks that SQLite holds on it.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

// Close releases the file.
func (x *Index) Close() error { return x.db.Close() }

// write makes a change whole or not at all.
func (x *Index) write(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := x.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := change(tx); err != nil {
		return errors.Join(ctx.Err(), err)
	}
	return tx.Commit()
}

// eachRow calls scan for each row of a query's result, and closes it.
func eachRow(rows *sql.Rows, err error, scan func() error) error {
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := scan(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// column reads every row of a result that has one column.
func column[T any](rows *sql.Rows, err error) (values []T, _ error) {
	err = eachRow(rows, err, func() error {
		var value T
		err := rows.Scan(&value)
		values = append(values, value)
		return err
	})
	return values, err
}

// Record is what is remembered about a document.
type Record struct{ Key, Stamp, Problem string }

// Each visits the documents whose key starts with prefix, in order.
func (x *Index) Each(ctx context.Context, prefix string, visit func(Record)) error {
	rows, err := x.db.QueryContext(ctx,
		"select key, stamp, problem from documents where key >= ? and key < ? order by key", prefix, prefix+"\xff")
	return eachRow(rows, err, func() (err error) {
		var record Record
		if err = rows.Scan(&record.Key, &record.Stamp, &record.Problem); err == nil {
			visit(record)
		}
		return err
	})
}

// EachOpening is Each for the documents that have a text, of which it gives the start.
func (x *Index) EachOpening(ctx context.Context, prefix string, visit func(Document)) error {
	rows, err := x.db.QueryContext(ctx, `select key, stamp, title, substr(text, 1, ?) from documents join contents using (id)
		where key >= ? and key < ? order by key`, openingBytes, prefix, prefix+"\xff")
	return eachRow(rows, err, func() (err error) {
		var doc Document
		if err = rows.Scan(&doc.Key, &doc.Stamp, &doc.Title, &doc.Text); err == nil {
			visit(doc)
		}
		return err
	})
}

// Has reports whether a document is stored with its text.
func (x *Index) Has(ctx context.Context, key string) bool {
	var id int64
	return x.db.QueryRowContext(ctx, "select id from documents where key = ? and problem = ''", key).Scan(&id) == nil
}

// Payload gives a document's payload and stamp, or sql.ErrNoRows.
func (x *Index) Payload(ctx context.Context, key string) (payload []byte, stamp string, err error) {
	err = x.db.QueryRowContext(ctx, "select payload, stamp from documents join contents using (id) where key = ?", key).
		Scan(&payload, &stamp)
	return payload, stamp, err
}
