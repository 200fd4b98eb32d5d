package index

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"time"
)

// Roots lists the paths that the documents were gathered from, in order.
func (x *Index) Roots(ctx context.Context) ([]string, error) {
	return column[string](x.db.QueryContext(ctx, "select path from roots order by path"))
}

// AddRoot remembers a path.
func (x *Index) AddRoot(ctx context.Context, path string) error {
	_, err := x.db.ExecContext(ctx, "insert or ignore into roots values (?)", path)
	return err
}

// RemoveRoot forgets a path but for its digest, and leaves its documents.
func (x *Index) RemoveRoot(ctx context.Context, path string) error {
	return x.change(ctx, func(c *change) {
		c.exec("delete from roots where path = ?", path)
		c.exec("insert or replace into removals values (?, ?)", digest(path), time.Now().UnixNano())
	})
}

// RemovedSince reports whether a path that was a root at some time has been removed, and not added again.
func (x *Index) RemovedSince(ctx context.Context, path string, since time.Time) (isRemoved bool, err error) {
	err = x.db.QueryRowContext(ctx, `select not exists (select 1 from roots where path = ?)
		and exists (select 1 from removals where digest in (?, '') and time >= ?)`, path, digest(path), since.UnixNano()).Scan(&isRemoved)
	return isRemoved, err
}

// addRemovals makes format 2 of format 1. That noted no removals, so any path that is no root may have been removed by now.
func addRemovals(tx *sql.Tx, hasHistory bool) error {
	_, err := tx.Exec("create table removals (digest text primary key, time integer not null) without rowid")
	if err == nil && hasHistory {
		_, err = tx.Exec("insert into removals values ('', ?)", time.Now().UnixNano())
	}
	return err
}

func digest(path string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(path))) }
