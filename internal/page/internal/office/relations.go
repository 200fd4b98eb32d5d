package office

import (
	"path"
	"strings"
)

// relations are the files and addresses that a part of an Office document refers to.
type relations struct {
	byID   map[string]string
	byType map[string][]string // by the last word of the type, such as "header"
}

func (a *Archive) relations(part string) relations {
	folder, name := path.Split(part)
	found := relations{map[string]string{}, map[string][]string{}}
	for _, relation := range a.optional(path.Join(folder, "_rels", name+".rels")).ChildElements() {
		target, kind := attr(relation, "Target"), path.Base(attr(relation, "Type"))
		switch {
		case attr(relation, "TargetMode") == "External":
		case strings.HasPrefix(target, "/"):
			target = resolve("", target[1:])
		default:
			target = resolve(folder, target)
		}
		found.byID[attr(relation, "Id")], found.byType[kind] = target, append(found.byType[kind], target)
	}
	return found
}

// mainPart names the file that holds an Office document's content.
func (a *Archive) mainPart(usual string) string {
	return append(a.relations("").byType["officeDocument"], usual)[0]
}
