package index

import (
	"context"
	"database/sql"
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/localbrowse/localbrowse/internal/stem"
)

// version changes with the schema, and with the way that words become terms and weights.
const version = 3

var (
	// schema is that of format 1.
	//go:embed schema.sql
	schema string
	// format3 is what that format adds.
	//go:embed format3.sql
	format3 string
)

// migrate brings the file to this version's format, whole or not at all.
func (x *Index) migrate() error {
	var found int
	if err := x.db.QueryRow("pragma user_version").Scan(&found); err != nil {
		return err
	}
	switch {
	case found > version:
		return fmt.Errorf("%w (format %d; this one reads format %d)", ErrNewer, found, version)
	case found == version:
		return nil
	}
	return x.change(context.Background(), func(c *change) {
		if found == 0 {
			_, c.err = c.tx.Exec(schema)
		}
		if found < 2 && c.err == nil {
			c.err = addRemovals(c.tx, found > 0)
		}
		if c.err == nil {
			_, c.err = c.tx.Exec(format3)
		}
		c.addStems()
		c.exec(fmt.Sprintf("pragma user_version = %d", version))
	})
}

// addStems indexes the documents that are not in English again from their stored text: earlier formats had English stems alone.
func (c *change) addStems() {
	const telling = 4000
	if c.err != nil {
		return
	}
	var foreign []int64
	rows, err := c.tx.Query("select id, substr(text, 1, ?) from contents order by id", telling)
	c.err = eachRow(rows, err, func() error {
		var id int64
		var opening string
		err := rows.Scan(&id, &opening)
		if stem.Detect(opening) != stem.English {
			foreign = append(foreign, id)
		}
		return err
	})
	var analyser Analyser
	for _, id := range foreign {
		if c.err != nil {
			return
		}
		var doc Document
		switch doc, c.err = storedDocument(c.tx, id); {
		case len(doc.Text) < maxStoredText-maxWordBytes:
			entry := analyser.Analyse(doc)
			c.exec("update contents set weights = ? where id = ?", []byte(entry.weights), id)
			c.exec("delete from postings where rowid = ?", id)
			c.exec("insert into postings (rowid, tokens) values (?, ?)", id, entry.tokens)
			c.noteLanguage(entry.language)
		case len(doc.Scopes) > 0: // A file whose text was cut is found as before until the next update reads it again.
			c.exec("update documents set stamp = '' where id = ?", id)
		}
	}
}

func storedDocument(tx *sql.Tx, id int64) (doc Document, err error) {
	var scopes string
	err = tx.QueryRow("select key, scopes, title, text from documents join contents using (id) where id = ?", id).
		Scan(&doc.Key, &scopes, &doc.Title, &doc.Text)
	if doc.Scopes = strings.Split(scopes, "\x00")[1:]; len(doc.Scopes) > 0 {
		doc.Name = strings.TrimSuffix(filepath.Base(doc.Key), filepath.Ext(doc.Key))
	}
	return doc, err
}
