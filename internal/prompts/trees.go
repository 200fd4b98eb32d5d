package prompts

import "text/template/parse"

// Trees gives a copy of each template's syntax by its name, so that a scripted model can tell prompts apart without
// knowing their wording.
func Trees() map[string]*parse.Tree {
	trees := map[string]*parse.Tree{}
	for _, t := range templates.Templates() {
		if t.Tree != nil {
			trees[t.Name()] = t.Copy()
		}
	}
	return trees
}
