package page_test

import (
	"strings"
	"testing"
)

func TestAContractKeepsItsMeaningInEveryFormat(t *testing.T) {
	for _, name := range []string{"contract.docx", "contract.odt", "contract.rtf", "contract.pdf"} {
		t.Run(name, func(t *testing.T) {
			p := open(t, name, fixture(t, name))
			want := []string{
				"Oxbow Boatyard, contract OB-77", "Registered in Leith", "4.2 Dogs are allowed on board.", "(a) They stay on a lead.",
				"The chain bears 10⁴ newtons, and the CO₂ bottle is checked on the 1st of June. Underlined words stay. Café Привет 東京.",
				"South | 18 m | 65",
			}
			if name != "contract.pdf" {
				want = append(want, "Check with the insurer.")
			}
			if name == "contract.docx" || name == "contract.odt" {
				want = append(want, "The drag is (1/2)cv² in still water.", "Comment by Ann Reed")
			}
			for _, text := range want {
				blockWith(t, p, text)
			}
			if got := p.Blocks[blockWith(t, p, "Notice")].Number; got != 5 {
				t.Errorf("the last clause is number %d, want 5", got)
			}
		})
	}
}

func TestWordStylesNumbersAndSymbols(t *testing.T) {
	clause := func(list, text string) string {
		return `<p><pPr><pStyle val="H"/><numPr><numId val="` + list + `"/></numPr></pPr><r><t>` + text + `</t></r></p>`
	}
	cell := func(text string) string { return "<tc><p><r><t>" + text + "</t></r></p></tc>" }
	p := open(t, "a.docx", archive(t, map[string]string{
		"word/styles.xml": `<styles><style styleId="Secret"><rPr><vanish/></rPr></style><style styleId="Note"><basedOn val="Secret"/></style>
			<style styleId="H"><name val="heading 2"/></style></styles>`,
		"word/numbering.xml": `<n><abstractNum abstractNumId="1"><lvl ilvl="0"><start val="4"/><numFmt val="upperRoman"/><lvlText val="Article %1"/></lvl></abstractNum>
			<num numId="1"><abstractNumId val="1"/></num>
			<num numId="2"><abstractNumId val="1"/><lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num></n>`,
		"word/document.xml": `<d><p><r><t>Depth </t><sym font="Symbol" char="F0B3"/><t> 3 m.</t></r><r><rPr><rStyle val="Note"/></rPr><t> Or less.</t></r></p>
			<tbl><tr>` + cell("Port") + cell("Day") + cell("Tide") + `</tr><tr><trPr><gridBefore val="1"/></trPr>` + cell("Friday") + cell("7") + `</tr></tbl>` +
			clause("1", "The fee is due on the first of May.") + clause("1", "It is paid to the harbour master in person.") +
			clause("2", "This annex is a part of the contract.") + `</d>`,
	}))
	wantPassages(t, p, "Depth ≥ 3 m.", "Port | Day | Tide > | Friday | 7", "Article IV The fee is due on the first of May.",
		"Article V It is paid to the harbour master in person.", "Article I This annex is a part of the contract.")
}

func TestStruckRaisedAndLoweredTextAndFormulas(t *testing.T) {
	const mathML = `<math><semantics><mrow><mi>t</mi><mo>=</mo><mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><msqrt><msup><mi>c</mi><mn>3</mn></msup></msqrt></mfrac></mrow>
		<annotation>unseen</annotation></semantics></math>`
	for markup, want := range map[string]string{
		`Dogs are <del>not</del> <s>never</s> <span style="text-decoration: line-through">hardly</span> welcome`: "Dogs are welcome",
		`10<sup>-6</sup> m<sup>2</sup>, 2<sup>n+1</sup> and 101<sub>2</sub> on the 3<sup>rd </sup>day`:           "10⁻⁶ m², 2^(n+1) and 101₂ on the 3rd day",
		`$19<span style="vertical-align:super">99</span> for Keel<sup>®</sup>`:                                   "$19⁹⁹ for Keel®",
		"So " + mathML + " holds": "So t=((a+b)/(√(c³))) holds",
		`So <span class="katex"><span>` + mathML + `</span><span aria-hidden="true">t=c3a+b</span></span> holds`: "So t=((a+b)/(√(c³))) holds",
		`So <img class="latex" alt="{\displaystyle e^{x}}"> <img alt="a boat">holds`:                             "So e^{x} holds",
		`So <script type="math/tex">\frac{1}{2}</script> <span hidden>` + mathML + `</span>holds`:                `So \frac{1}{2} holds`,
	} {
		if got := web(t, "<p>"+markup).Text(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMarkdownNotes(t *testing.T) {
	wantPassages(t, open(t, "a.md", []byte("---\nowner: Ida\nboat:\n  length: 7.40\n  sails: [main, jib]\n---\n"+
		"It is ~~not~~ in the [[Places/Shed|shed]]. %% Was sold. %%\n\nTake 5~10 or 20~30 ropes at $5 *or* $7.\n\nThen $a*b*c_1$ holds.\n")),
		"owner: Ida", "boat.length: 7.40", "boat.sails: main, jib", "It is in the shed.", "Take 5~10 or 20~30 ropes at $5 or $7.", "Then $a*b*c_1$ holds.")
	wantPassages(t, open(t, "a.md", []byte("+++\nowner = \"Ida\"\n+++\nText.")), "owner: Ida", "Text.")
	wantPassages(t, open(t, "a.md", []byte("---\nBetween rules.\n\n---\nText.")), "Between rules.", "Text.")
}

func TestAHyphenAtTheEndOfALineOfText(t *testing.T) {
	wantPassages(t, open(t, "a.txt", []byte("The fee is non-\n  refundable -\nalways.")), "The fee is non-refundable - always.")
}

func TestTextInAFrameOfAsterisks(t *testing.T) {
	const boxed = "**************\n*            *\n* No dogs are *\n* let in.    *\n**************\n\n* Cats are.\n"
	wantPassages(t, open(t, "a.txt", []byte(boxed)), "No dogs are let in.", "No dogs are let in. > Cats are.")
}

func TestTheAnswersOfAThreadAreItsText(t *testing.T) {
	const asked, long, short = "My winch slips under load, and grease made no difference at all.", "Take the drum off and change both pawl springs, which wear out after some years.", "Use oil."
	post := func(class, text string) string {
		return `<div class="` + class + `"><b class="username"></b><p>` + text + `</p></div>`
	}
	for name, thread := range map[string]string{
		"classes": post("question", asked) + post("answer accepted", long) + post("answer", short),
		"schema.org": `<div itemtype="https://schema.org/Question"><p>` + asked + `</p><div class="comments">` +
			`<div class="comment" itemprop="acceptedAnswer">` + long + `</div><div class="comment" itemprop="suggestedAnswer">` + short + `</div></div></div>`,
		"a forum": post("post", asked) + post("post", long) + post("post", short),
	} {
		t.Run(name, func(t *testing.T) { wantPassages(t, web(t, "<h1>Why does my winch slip?</h1>"+thread), long, short) })
	}
	for name, other := range map[string]string{
		"common questions":    post("question", asked) + post("answer", long) + post("question", "Oil?") + post("answer", short),
		"a guide and replies": post("post", asked) + post("post", long),
	} {
		if text := web(t, "<h1>Winches</h1>"+other).Text(); !strings.Contains(text, asked) {
			t.Errorf("%s: got %q", name, text)
		}
	}
}

func TestAFilledFormAndASentenceOverAPageBreak(t *testing.T) {
	p := open(t, "form.pdf", fixture(t, "form.pdf"))
	wantAmong(t, p, "Name: Ida Voss | Town: Leith", "Home port: Oban | Call sign", "☒ Insured ☐ Lives aboard", "Berth: South",
		"I will stay for six weeks in all.", "Remarks: None at all",
		"A member who wants to stay for another year must come to the office and re-sign the form.",
		"The deposit that each member pays to the harbour is non-refundable in every case.")
	if got := p.Blocks[blockWith(t, p, "shut on Sundays")].Place; got != "page=3" {
		t.Errorf("the sentence after the break is on %s", got)
	}
}

func TestRightToLeftPDF(t *testing.T) {
	wantAmong(t, open(t, "a.pdf", fixture(t, "right-to-left.pdf")),
		"הספרייה נסגרת בשעה 16:30 בימי שישי (בחורף בלבד).", "تغلق المكتبة في الساعة الرابعة ولا تفتح يوم الجمعة.", "رسوم الاشتراك 300 دينار للطلاب.",
		"שם | עיר | מחיר > דנה כהן | חיפה | 40", "An English line with שלום עולם in it.")
}
