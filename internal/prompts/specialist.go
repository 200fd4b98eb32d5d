package prompts

// FieldOfSite says what each specialised site is good for, as an option of the template "specialist".
var FieldOfSite = map[string]string{
	"stackoverflow.com":       "programming: code, libraries or their error messages",
	"superuser.com":           "using or setting up a computer, its system or its programs",
	"pubmed.ncbi.nlm.nih.gov": "medicine, health or biology",
	"arxiv.org":               "research in physics, mathematics or computer science",
	"openalex.org":            "scholarly research in another field",
}

// NoField is that template's last option.
const NoField = "something else"
