package answer

import (
	"slices"
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add("### A\n\n**B**. C [1][2]\n\nD: [3]\n\n1. e\n2. f [4]\n\n|g|h|\n|-|-|\n|i|j [5]|\n\n```\nk [6]\n```\n\nNot found: l\n\nOpinion: m [1]")
	f.Fuzz(func(t *testing.T, markdown string) {
		parsed := Parse(markdown)
		for _, statement := range slices.Concat(parsed.Claims, parsed.Views) {
			for _, mark := range statement.Marks {
				if !slices.Contains(parsed.Marks, mark) {
					t.Errorf("%+v has a mark that the answer lacks: %v", statement, parsed.Marks)
				}
			}
		}
	})
}
