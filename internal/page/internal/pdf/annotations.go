package pdf

import (
	"cmp"
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

// mostAnnotations is how many of a page's annotations are read.
const mostAnnotations = 1000

// annotations are what was added to a page after it was printed.
type annotations struct {
	fields []field
	// strikes run through text that a reader struck out.
	strikes []Box
	notes   []string
}

// openForm gives what PDFium needs in order to tell the values of fields, and a function that releases it.
func (f file) openForm() (references.FPDF_FORMHANDLE, func()) {
	form, err := f.FPDFDOC_InitFormFillEnvironment(&requests.FPDFDOC_InitFormFillEnvironment{
		Document: f.document,
		FormFillInfo: structs.FPDF_FORMFILLINFO{ // all are required, and nothing is shown
			FFI_Invalidate:         func(references.FPDF_PAGE, float64, float64, float64, float64) {},
			FFI_SetCursor:          func(enums.FXCT) {},
			FFI_SetTimer:           func(int, func(int)) int { return 0 },
			FFI_KillTimer:          func(int) {},
			FFI_GetLocalTime:       func() structs.FPDF_SYSTEMTIME { return structs.FPDF_SYSTEMTIME{} },
			FFI_GetPage:            func(references.FPDF_DOCUMENT, int) *references.FPDF_PAGE { return nil },
			FFI_GetRotation:        func(references.FPDF_PAGE) enums.FPDF_PAGE_ROTATION { return enums.FPDF_PAGE_ROTATION_NONE },
			FFI_ExecuteNamedAction: func(string) {},
		},
	})
	if err != nil {
		return "", func() {}
	}
	return form.FormHandle, func() {
		_, _ = f.FPDFDOC_ExitFormFillEnvironment(&requests.FPDFDOC_ExitFormFillEnvironment{FormHandle: form.FormHandle})
	}
}

func (f file) annotations(at requests.Page) (found annotations) {
	count, err := f.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: at})
	for i := 0; err == nil && i < min(count.Count, mostAnnotations); i++ {
		if opened, err := f.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: at, Index: i}); err == nil {
			annotation{f, opened.Annotation}.addTo(&found)
			_, _ = f.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: opened.Annotation})
		}
	}
	return found
}

// annotation is an open one. What cannot be read of it is empty.
type annotation struct {
	file
	ref references.FPDF_ANNOTATION
}

func (a annotation) addTo(found *annotations) {
	kind, err := a.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: a.ref})
	if err != nil || kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_LINK {
		return
	}
	flags, err := a.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: a.ref})
	if err != nil || flags.Flags&(enums.FPDF_ANNOT_FLAG_HIDDEN|enums.FPDF_ANNOT_FLAG_NOVIEW) != 0 {
		return
	}
	switch kind.Subtype {
	case enums.FPDF_ANNOT_SUBTYPE_WIDGET:
		if filled, isField := a.field(); isField {
			found.fields = append(found.fields, filled)
		}
	case enums.FPDF_ANNOT_SUBTYPE_FREETEXT: // how people fill in a form that has no fields
		found.fields = append(found.fields, field{Box: a.box(), value: a.text("Contents")})
	case enums.FPDF_ANNOT_SUBTYPE_STRIKEOUT:
		found.strikes = append(found.strikes, a.lines()...)
	case enums.FPDF_ANNOT_SUBTYPE_TEXT, enums.FPDF_ANNOT_SUBTYPE_HIGHLIGHT:
		if note := a.text("Contents"); note != "" {
			found.notes = append(found.notes, "Comment: "+note)
		}
	}
}

func (a annotation) text(key string) string {
	text, err := a.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: a.ref, Key: key})
	if err != nil {
		return ""
	}
	return strings.TrimSpace(text.Value)
}

func (a annotation) box() Box {
	found, err := a.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: a.ref})
	if err != nil {
		return Box{}
	}
	return boxOf(found.Rect.Left, found.Rect.Right, found.Rect.Top, found.Rect.Bottom)
}

// lines are the pieces of text that an annotation marks.
func (a annotation) lines() (boxes []Box) {
	count, err := a.FPDFAnnot_CountAttachmentPoints(&requests.FPDFAnnot_CountAttachmentPoints{Annotation: a.ref})
	for i := uint64(0); err == nil && i < min(count.Count, mostAnnotations); i++ {
		if found, err := a.FPDFAnnot_GetAttachmentPoints(&requests.FPDFAnnot_GetAttachmentPoints{Annotation: a.ref, Index: i}); err == nil {
			q := found.QuadPoints
			boxes = append(boxes, boxOf(min(q.X1, q.X3, q.X4), max(q.X1, q.X2, q.X3), q.Y1, q.Y3))
		}
	}
	if boxes == nil {
		return []Box{a.box()}
	}
	return boxes
}

// field is false for a button, a signature and a password.
func (a annotation) field() (field, bool) {
	const password = 1 << 13
	kind, err := a.FPDFAnnot_GetFormFieldType(&requests.FPDFAnnot_GetFormFieldType{FormHandle: a.form, Annotation: a.ref})
	if err != nil { // the file has fields, but no list of them
		return field{Box: a.box(), name: cmp.Or(a.text("TU"), a.text("T")), value: a.text("V")}, true
	}
	found := field{Box: a.box(), name: a.text("T")}
	if name, err := a.FPDFAnnot_GetFormFieldAlternateName(&requests.FPDFAnnot_GetFormFieldAlternateName{FormHandle: a.form, Annotation: a.ref}); err == nil {
		found.name = cmp.Or(name.FormFieldAlternateName, found.name)
	}
	switch kind.FormFieldType {
	case enums.FPDF_FORMFIELD_TYPE_CHECKBOX, enums.FPDF_FORMFIELD_TYPE_RADIOBUTTON:
		if found.isChoice, found.value = true, "☒"; cmp.Or(a.text("AS"), a.text("V"), "Off") == "Off" {
			found.value = "☐"
		}
		return found, true
	case enums.FPDF_FORMFIELD_TYPE_TEXTFIELD, enums.FPDF_FORMFIELD_TYPE_COMBOBOX, enums.FPDF_FORMFIELD_TYPE_LISTBOX:
		flags, err := a.FPDFAnnot_GetFormFieldFlags(&requests.FPDFAnnot_GetFormFieldFlags{FormHandle: a.form, Annotation: a.ref})
		found.value = a.value()
		return found, err == nil && flags.Flags&password == 0
	}
	return field{}, false
}

// value is what a field shows. The value of a list is a code, and what it shows are the labels of the chosen options.
func (a annotation) value() string {
	var chosen []string
	count, err := a.FPDFAnnot_GetOptionCount(&requests.FPDFAnnot_GetOptionCount{FormHandle: a.form, Annotation: a.ref})
	for i := 0; err == nil && i < min(count.OptionCount, mostAnnotations); i++ {
		option, err := a.FPDFAnnot_IsOptionSelected(&requests.FPDFAnnot_IsOptionSelected{FormHandle: a.form, Annotation: a.ref, Index: i})
		if err != nil || !option.IsOptionSelected {
			continue
		}
		if label, err := a.FPDFAnnot_GetOptionLabel(&requests.FPDFAnnot_GetOptionLabel{FormHandle: a.form, Annotation: a.ref, Index: i}); err == nil {
			chosen = append(chosen, label.OptionLabel)
		}
	}
	typed, err := a.FPDFAnnot_GetFormFieldValue(&requests.FPDFAnnot_GetFormFieldValue{FormHandle: a.form, Annotation: a.ref})
	if chosen != nil || err != nil {
		return strings.Join(chosen, ", ")
	}
	return strings.TrimSpace(typed.FormFieldValue)
}
