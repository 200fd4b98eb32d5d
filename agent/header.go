package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/plan"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
)

// engine is the version of the research loop. A journal can be replayed only by the version that wrote it.
const engine = 4

// journalHeader is the first entry of a journal: all that it takes to begin the run, or the follow-up, again.
type journalHeader struct {
	// Engine is 0 in the runs of the first version.
	Engine    int       `json:"engine,omitempty"`
	Objective string    `json:"objective"`
	Started   time.Time `json:"started"`
	Quick     bool      `json:"quick,omitempty"`
	// Items are those that were given. Without any, the run makes its own plan.
	Items   []checklist.Item `json:"items"`
	Options Options          `json:"options"`
	Schema  json.RawMessage  `json:"schema,omitempty"`
	Scope   run.Scope        `json:"scope,omitzero"`

	// OnlyOrigins are those that a task is kept on.
	OnlyOrigins []string `json:"only_origins,omitempty"`

	// HasOwnParts marks options with a model or an engine of the caller's, which cannot be stored.
	HasOwnParts bool `json:"has_own_parts,omitempty"`

	// Asked is what came before a follow-up, and Known the addresses of the pages that were read for it.
	Asked        []string `json:"asked,omitempty"`
	Known        []string `json:"known,omitempty"`
	OfficialSite string   `json:"official_site,omitempty"`
	// Turns are the earlier questions with their short answers, and CitedFiles the user's files that those rest on.
	Turns      []prompts.Turn `json:"turns,omitempty"`
	CitedFiles []string       `json:"cited_files,omitempty"`
	// CitesPrivate says that they rest on a page on a private address.
	CitesPrivate bool `json:"cites_private,omitempty"`
	// LibraryVersion is the digest of the library's files when the run's batch began.
	LibraryVersion string `json:"library_version,omitempty"`
}

// begin cleans the request's objective, and checks the request.
func (r *Request) begin() (header journalHeader, err error) {
	r.Objective = strings.TrimSpace(strings.ToValidUTF8(r.Objective, "\ufffd"))
	header = journalHeader{Engine: engine, Objective: r.Objective, Started: time.Now(), Quick: r.Quick}
	if err := errors.Join(checkObjective(r.Objective), checkMinutes(r.Minutes)); err != nil {
		return header, err
	}
	if header.Scope, err = checkedScope(r.Scope); err != nil {
		return header, err
	}
	if header.Items, err = checklist.Adopt(r.Checklist); err != nil {
		return header, err
	}
	var fields *schema.Schema
	if r.Schema != nil {
		if fields, err = schema.Parse(r.Schema); err != nil {
			return header, err
		}
		header.Schema, _ = schema.Clean(r.Schema) // It has been parsed.
	}
	return header, checkFields(header.Items, fields)
}

func checkFields(items []checklist.Item, fields *schema.Schema) error {
	if fields != nil {
		if count := len(plan.FieldsOf(fields.Root, "")); count > checklist.MostItems {
			return fmt.Errorf("the schema has %d fields to look for, and the limit is %d: split it into several runs", count, checklist.MostItems)
		}
	}
	for _, item := range items {
		if item.Field != "" && (fields == nil || fields.At(item.Field) == nil || fields.At(item.Field).Type == schema.Object) {
			return fmt.Errorf("item %d of the checklist fills %s, which is no value of the schema: give the --schema that it was planned with", item.ID, item.Field)
		}
	}
	return nil
}

// fields is nil for a run without a schema.
func (b *journalHeader) fields() *schema.Schema {
	fields, _ := schema.Parse(b.Schema) // It was checked before the run began.
	return fields
}

func (b *journalHeader) setOptions(options Options) {
	b.Options, b.HasOwnParts = options.storable(), options.OwnModel != nil || len(options.OwnSearch) > 0
}

// userWords is all that the user has asked.
func (b *journalHeader) userWords() string {
	return strings.Join(append(slices.Clone(b.Asked), b.Objective), " ")
}

func (b *journalHeader) language() *language.Language {
	if len(strings.Fields(b.Objective)) < leastWordsToDetect {
		return language.Detect(b.userWords())
	}
	return language.Detect(b.Objective)
}
