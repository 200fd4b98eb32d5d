package index

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/localbrowse/localbrowse/internal/stem"
)

// Put stores entries in one transaction, each in place of any with the same key.
func (x *Index) Put(ctx context.Context, entries []Entry) error {
	return x.change(ctx, func(c *change) {
		ids := make([]int64, len(entries))
		for _, entry := range entries {
			c.remove(entry.Key)
		}
		for i, entry := range entries {
			ids[i] = c.insert(entry)
		}
		// FTS5 writes out its buffer whenever another statement may need rolling back, so its rows go in together.
		for i, entry := range entries {
			if entry.Problem == "" {
				c.exec("insert into postings (rowid, tokens) values (?, ?)", ids[i], entry.tokens)
			}
		}
	})
}

// Delete drops documents in one transaction.
func (x *Index) Delete(ctx context.Context, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	return x.change(ctx, func(c *change) {
		for _, key := range keys {
			c.remove(key)
		}
	})
}

// Trim drops the documents that were stored longest ago, until the rest fit in limit bytes.
func (x *Index) Trim(ctx context.Context, limit int64) error {
	keys, err := column[string](x.db.QueryContext(ctx,
		"select key from (select key, sum(size) over (order by id desc) as total from documents) where total > ?", limit))
	if err != nil {
		return err
	}
	return x.Delete(ctx, keys)
}

// Erase drops every document, and leaves nothing of them in the file or its log.
func (x *Index) Erase(ctx context.Context) error {
	err := x.change(ctx, func(c *change) {
		c.exec("insert into postings (postings) values ('delete-all')")
		c.exec("delete from documents")
		c.exec("delete from contents")
		c.exec("delete from scopes")
		c.exec("delete from languages")
		c.dropVectors()
	})
	if err != nil {
		return err
	}
	return x.Scrub(ctx)
}

// Scrub leaves nothing of dropped documents in the file or its log. Deleting a row leaves its words in FTS5's segments,
// and copies of it in free space and in the log.
func (x *Index) Scrub(ctx context.Context) error {
	if err := x.Prune(ctx); err != nil {
		return err
	}
	conn, err := x.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	// The copy that a vacuum makes may be larger than the memory.
	for _, statement := range []string{"insert into postings (postings) values ('optimize')", "pragma temp_store = file", "vacuum", "pragma temp_store = memory"} {
		if _, err := conn.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	var busy, logged, moved int
	if err := conn.QueryRowContext(ctx, "pragma wal_checkpoint(truncate)").Scan(&busy, &logged, &moved); err != nil {
		return err
	}
	if busy != 0 {
		return errors.New("another process is still reading it; try again when that has ended")
	}
	return nil
}

// change is a transaction that prepares each statement once, and does nothing after its first error.
type change struct {
	tx         *sql.Tx
	statements map[string]*sql.Stmt
	growth     map[string]int
	err        error
}

func (x *Index) change(ctx context.Context, apply func(*change)) error {
	return x.write(ctx, func(tx *sql.Tx) error {
		c := &change{tx: tx, statements: map[string]*sql.Stmt{}, growth: map[string]int{}}
		apply(c)
		for scope, growth := range c.growth {
			c.exec("insert into scopes values (?1, ?2) on conflict do update set documents = documents + ?2", scope, growth)
			c.exec("delete from scopes where name = ? and documents = 0", scope)
		}
		return c.err
	})
}

func (c *change) prepared(query string) *sql.Stmt {
	if c.err == nil && c.statements[query] == nil {
		c.statements[query], c.err = c.tx.Prepare(query)
	}
	return c.statements[query]
}

// exec returns the id of the row that was last inserted.
func (c *change) exec(query string, args ...any) (id int64) {
	statement := c.prepared(query)
	if c.err != nil {
		return 0
	}
	var result sql.Result
	if result, c.err = statement.Exec(args...); c.err == nil {
		id, c.err = result.LastInsertId()
	}
	return id
}

func (c *change) insert(e Entry) int64 {
	id := c.exec("insert into documents (key, stamp, problem, size) values (?, ?, ?, ?)", e.Key, e.Stamp, e.Problem, e.Size())
	if e.Problem == "" {
		scopes := append([]string{Everything}, e.Scopes...)
		c.exec("insert into contents values (?, ?, ?, ?, ?, ?)",
			id, []byte(e.weights), []byte(strings.Join(scopes, "\x00")), e.Title, e.Text, e.Payload)
		for _, scope := range scopes {
			c.growth[scope]++
		}
		c.noteLanguage(e.language)
	}
	return id
}

func (c *change) noteLanguage(language stem.Language) {
	c.exec("insert or ignore into languages values (?)", language)
}

func (c *change) remove(key string) {
	find := c.prepared("select id, problem, scopes from documents left join contents using (id) where key = ?")
	if c.err != nil {
		return
	}
	var id int64
	var problem string
	var scopes []byte
	if err := find.QueryRow(key).Scan(&id, &problem, &scopes); err != nil {
		if !errors.Is(err, sql.ErrNoRows) {
			c.err = err
		}
		return
	}
	c.exec("delete from documents where id = ?", id)
	if problem == "" {
		c.removePassages(id)
		c.exec("delete from contents where id = ?", id)
		c.exec("delete from postings where rowid = ?", id)
		for scope := range strings.SplitSeq(string(scopes), "\x00") {
			c.growth[scope]--
		}
	}
}
