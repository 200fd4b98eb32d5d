// Package page turns web pages and documents into text that can be ranked, quoted and linked to.
package page

// Page is the main text of one web page or document, in reading order.
type Page struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	// Language is the BCP 47 tag that the page declares, if any.
	Language string `json:"language,omitempty"`
	// Date is the day the page says it was last changed or published, as YYYY-MM-DD.
	Date   string  `json:"date,omitempty"`
	Blocks []Block `json:"blocks"`
	// Tables are those of a CSV file or a workbook.
	Tables []Table `json:"tables,omitempty"`
	// Previous and Next are the addresses that the page gives for its neighbours in a series.
	Previous string `json:"previous,omitempty"`
	Next     string `json:"next,omitempty"`
	// Unread names the parts that hold text we could not read, such as scanned pages.
	Unread []string `json:"unread,omitempty"`
	// Private marks a web page that came from a local or private address.
	Private bool `json:"private,omitempty"`
}

// Kind says what a block is.
type Kind string

// The kinds of block.
const (
	Heading   Kind = "heading"
	Paragraph Kind = "paragraph"
	ListItem  Kind = "item"
	Row       Kind = "row"
	Code      Kind = "code"
)

// Block is one unbroken span of a page's own text.
type Block struct {
	Kind Kind `json:"kind"`
	// Text has its white space collapsed, and footnote marks and struck text removed. Raised and lowered text
	// and formulas are written on the line, as in "10⁵" and "x^(n+1)". Code keeps every character,
	// and the cells of a row are joined by " | ".
	Text string `json:"text"`
	// Level is 1 to 6 for a heading, and the depth from 1 for a list item.
	Level int `json:"level,omitempty"`
	// Group is shared by the items of one list, nested ones included, or by the rows of one table.
	Group int `json:"group,omitempty"`
	// Ordered marks an item of a numbered list.
	Ordered bool `json:"ordered,omitempty"`
	// Number is the one that a document prints before such an item, where that is known.
	Number int `json:"number,omitempty"`
	// InItem marks a paragraph, heading or code block that stands inside a list's item.
	InItem bool `json:"in_item,omitempty"`
	// Header is the column header row of a row's table, joined like Text.
	Header string `json:"header,omitempty"`
	// Place is the URL fragment that opens a document here, such as "page=3".
	Place string `json:"place,omitempty"`
	// PlaceName says the same to a reader: "page 3", "sheet Prices, row 12".
	PlaceName string `json:"place_name,omitempty"`
	// Breaks are the offsets in Text that a text fragment cannot cross, such as a removed footnote mark.
	Breaks []int  `json:"breaks,omitempty"`
	Links  []Link `json:"links,omitempty"`
}

// Link is a link in a block, with an absolute URL.
type Link struct {
	Text string `json:"text"`
	URL  string `json:"url"`
}

// Passage is the unit of ranking and quoting: a sentence, a table row or a code block.
type Passage struct {
	// Block is the index of the passage's block in Page.Blocks.
	Block int
	Kind  Kind
	Text  string
	// Lead is what the passage needs in order to be understood: the header of a row, or the sentence
	// or label that introduces a code block, a list or a value. It is a span of the page too.
	Lead string
	// Headings are those above the passage, outermost first.
	Headings []string
}
