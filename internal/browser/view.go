package browser

// View is what a [Session] shows at one moment. Text that a reader could not see is not in it.
type View struct {
	URL, Title string
	// Status is that of the response which brought the page.
	Status int
	// Controls are in the order of the document, each once, through frames of any origin and open shadow roots.
	// Those that need scrolling are among them. There are none while a Dialog is open.
	Controls []Control
	// Lines are the visible text of every frame, a block or a table row each, with cells joined by " | ".
	Lines  []string
	Dialog *Dialog
	// Tabs are the session's other tabs.
	Tabs                []Tab
	BotCheck, CanGoBack bool
	// CanScroll is true when the window is not at the end of the page.
	CanScroll bool
}

// Dialog is an alert, confirm, prompt or beforeunload that waits for an [Answer].
type Dialog struct{ Kind, Message string }

// Tab is one that a page has opened, or that the session has left.
type Tab struct {
	ID         int
	URL, Title string
}

// Role says what can be done with a control.
type Role string

// The roles. A Select is the browser's own; a Combobox is opened with a click, and then shows Options as controls.
// A field that suggests while one types is a Textbox.
const (
	Button   Role = "button"
	Link     Role = "link"
	Textbox  Role = "textbox"
	Checkbox Role = "checkbox"
	Radio    Role = "radio"
	Select   Role = "select"
	Combobox Role = "combobox"
	// Option is an entry of a list, menu, tree or set of suggestions.
	Option Role = "option"
	// PageTab is one of a page's own tabs.
	PageTab   Role = "tab"
	FileInput Role = "file"
	// Scroller is an inner list or pane that is not at its end.
	Scroller  Role = "scroller"
	Draggable Role = "draggable"
	// DropZone is a place that something could be dragged to. It is listed only beside a Draggable.
	DropZone Role = "dropzone"
	// Clickable is anything else that reacts to the pointer.
	Clickable Role = "clickable"
)

// Control is something on a page that can be acted on.
type Control struct {
	// ID is above 0, and stays the same for as long as the element lives. No other element of the session gets it.
	ID   int
	Role Role
	// Tag is the element's name, and Type an input's type, both in lower case.
	Tag, Type string
	// Name is the accessible name, or else the text that stands before a field as its label.
	Name string
	// Hints are the words of the id, name, class, title, placeholder and autocomplete attributes, and of an icon's file.
	Hints string
	// Placeholder is as written, since it can give a format.
	Placeholder string
	// Row is the text of the table row, list item or card around the control, which tells twins apart.
	Row string
	// Group is the legend, dialog title or heading that the control stands under.
	Group string
	// Value is what a field holds or a select shows. It is empty for a password, of which only Filled tells.
	Value  string
	Filled bool
	// Options are the labels of a Select's enabled options.
	Options []string
	// Checked also marks a selected option or tab.
	Checked, Required, Disabled, ReadOnly, Multiple bool
	// Folded marks a control that would open something: a closed section, menu or combobox.
	Folded bool
	// Suggests marks a field that declares suggestions. Hovers marks a control that shows more under the pointer.
	Suggests, Hovers bool
	// Problem is the message of a field that the browser or the page marks as invalid.
	Problem string
	// Href is a link's absolute address, and Origin that of the control's frame.
	Href, Origin string
	// Form is the same number above 0 for the controls of one form. Submits marks those that submit it.
	Form    int
	Submits bool
	// Searches marks the controls of a search form: by its role, or since all its text fields are search fields.
	Searches bool
	// Modal marks the controls of a dialog or banner that lies over the page. Covered marks those under one.
	Modal, Covered bool
	// Navigation marks the controls of the site's menus, header and footer.
	Navigation bool
}

// Verb is a kind of action.
type Verb string

// The verbs, and the fields of an [Action] that each uses.
const (
	Click Verb = "click" // Control
	// Type replaces what Control holds with Text, with key events. Date, time, range and colour inputs take their
	// value in the standard form, such as 2031-05-17. A read-only field takes it if it opens a picker.
	Type   Verb = "type"
	Choose Verb = "choose" // the option of Control labelled Text; in a Multiple select it is added
	Press  Verb = "press"  // the key named Text, in Control if there is one
	Hover  Verb = "hover"  // Control
	Drag   Verb = "drag"   // Control onto Target
	Scroll Verb = "scroll" // Control, or else the window, to its end
	Back   Verb = "back"
	Switch Verb = "switch" // to the tab Target
	Upload Verb = "upload" // Files into Control, which is a FileInput or opens a file chooser
	Answer Verb = "answer" // the dialog: Accept, and Text for a prompt
	Wait   Verb = "wait"   // for the page to change, for a capped time
)

// Action is one thing to do in a [Session].
type Action struct {
	Verb            Verb
	Control, Target int
	Text            string
	Files           []string
	Accept          bool
	// SecretFor, if set, is the only origin whose frame may get Text. The field is masked in pictures from then on.
	SecretFor string
}

// Effect is what the network and the browser did after an action. A tab that it opened has become the current one.
// In its requests, "{hidden}" stands for what a password field holds, unless that is one of the caller's secrets.
type Effect struct {
	Navigated, OpenedTab bool
	// Sent are the requests that passed and that are documents, WebSocket messages or neither GET nor HEAD.
	Sent []Request
	// Held wait for [Session.Release]. Each Effect lists them until then.
	Held []Request
	// Dropped are the documents that the judge dropped.
	Dropped []Request
	// Downloads are the paths of files that were saved whole.
	Downloads []string
}

// Request is something that a page, a frame or a worker is about to send.
type Request struct {
	// Method is "WEBSOCKET" for a message on one.
	Method, URL, Body string
	// Kind is Chromium's resource type in lower case, such as document, xhr, fetch, ping or image. The browser's own
	// question before a request to another origin is a "preflight": it can be dropped, but is neither held nor listed.
	Kind string
	// Main marks the document of a tab, as against that of a frame.
	Main bool
	// Idle marks a request that began while no action was under way or settling, or while Go loaded a page.
	Idle bool
	// Redirected marks a later step of a request that has passed.
	Redirected bool
	// Status is that of the reply, in an Effect. It is 0 when there was none.
	Status int
}

// Verdict says what becomes of a request.
type Verdict int

// The verdicts.
const (
	Hold Verdict = iota
	Pass
	Drop
)
