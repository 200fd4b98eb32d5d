package research

import (
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/run"
)

func TestStepsComeWholeAndInOrderFromOnePage(t *testing.T) {
	pages := web{
		"http://a.test/": titled("Plum jam", `<h2>Ingredients</h2><ul><li>1 kg plums<li>700 g sugar</ul>
			<h2>Method</h2><ol><li>Stone the plums.<li>Boil them with the sugar.<li>Skim.<li>Fill the jars with jam.</ol>`),
		"http://b.test/": titled("Tart with plum jam", `<ul><li>1 kg plums<li>1 kg sugar</ul><ol><li>Cook the plum jam.<li>Bake the tart.</ol>`),
	}
	o := begin(t, "How do I make plum jam?", pages, &reader{}).quick(t)
	o.ends(run.Complete).says("700 g sugar", "1. Stone", "2. Boil", "3. Skim", "4. Fill").omits("1 kg sugar", "tart")
}

func TestACommandIsCopiedExactlyAndOnlyFromTheOfficialSite(t *testing.T) {
	const command = `C:\Tools\quill\bin\quill.exe --init "my notes" *.txt`
	pages := web{
		"http://blog.test/quill":  titled("How to start a Quill project on Windows", "<p>To start a Quill project on Windows, run:</p><pre>quill start</pre>"),
		"http://docs.quill.test/": titled("Quill manual", "<p>Start a project on Linux with:</p><pre>./quill --init</pre><p>Start a project on Windows with:</p><pre>"+command+"</pre>"),
	}
	o := begin(t, "Using the official Quill documentation, what is the command to start a project on Windows?", pages, &reader{}).deep(t)
	if o.ends(run.Complete).omits("quill start"); !strings.Contains(o.Answer, "\n"+command+"\n") || o.OfficialSite != "quill.test" {
		t.Errorf("from %s:\n%s", o.OfficialSite, o.Answer)
	}
}
