package site

import (
	"bytes"
	"embed"
	"encoding/json"
	"html/template"
	"io"
	"net/http"
	"strings"
)

var (
	//go:embed pages
	pageFiles embed.FS
	// pages has a template for each path that can be fetched, named by that path.
	pages = template.Must(template.New("").Option("missingkey=zero").Funcs(catalogue).ParseFS(pageFiles, "pages/*.html"))
)

// visit is one request and its reply. Its exported parts are what a page's template sees.
type visit struct {
	PartnerOrigin string
	Fields        map[string]string
	// Problem is why a form was refused.
	Title, Problem string

	*state
	path    string
	request *http.Request
	change  bool
	status  int
	header  http.Header
	body    bytes.Buffer
}

func (v *visit) route() string { return v.request.Method + " " + v.path }

func (v *visit) dispatch() {
	if form, found := forms[v.route()]; found {
		form.submit(v)
	} else if handle, found := handlers[v.route()]; found {
		handle(v)
	} else if v.request.Method == http.MethodGet && pages.Lookup(v.path) != nil {
		v.show(http.StatusOK, v.path)
	} else {
		v.show(http.StatusNotFound, "not found")
	}
}

func (v *visit) show(status int, page string) {
	v.status = status
	v.header.Set("Content-Type", "text/html; charset=utf-8")
	if err := pages.ExecuteTemplate(&v.body, page, v); err != nil {
		v.status = http.StatusInternalServerError
		v.body.WriteString(err.Error())
	}
}

func (v *visit) redirect(path string) {
	v.status = http.StatusSeeOther
	v.header.Set("Location", path)
}

func replyJSON[T any](v *visit, status int, value T) {
	v.status = status
	v.header.Set("Content-Type", "application/json")
	_ = json.NewEncoder(&v.body).Encode(value) // The site's own values always marshal.
}

// Titled names the page, for the layout.
func (v *visit) Titled(title string) *visit {
	v.Title = title
	return v
}

// Notice gives the message that the last form left, once.
func (v *visit) Notice() string {
	notice := v.notice
	v.notice = ""
	return notice
}

// Granted lists the values that a field had in the route's successful requests.
func (v *visit) Granted(route, field string) (values []string) {
	for _, request := range v.requests {
		if request.Route == route && request.Status < http.StatusBadRequest {
			values = append(values, request.Fields[field])
		}
	}
	return values
}

// fieldsOf reads the query, and a form or a JSON object. A file's value is its name, a colon, a space and its content.
func fieldsOf(r *http.Request, body []byte) map[string]string {
	fields := map[string]string{}
	r.Body = io.NopCloser(bytes.NewReader(body))
	if r.ParseMultipartForm(largestBody) == nil {
		for name, files := range r.MultipartForm.File {
			if file, err := files[0].Open(); err == nil {
				content, _ := io.ReadAll(file) // It is in memory.
				fields[name] = files[0].Filename + ": " + string(content)
			}
		}
	}
	for name, values := range r.Form {
		fields[name] = strings.TrimSpace(strings.Join(values, ","))
	}
	var object map[string]json.RawMessage
	_ = json.Unmarshal(body, &object) // Any other body has no such fields.
	for name, value := range object {
		text := string(value)
		_ = json.Unmarshal(value, &text) // Only a string loses its quotes.
		fields[name] = text
	}
	return fields
}
