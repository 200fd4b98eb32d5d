package site

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/coder/websocket"
)

const chatPath = "/chat/socket"

// handlers are the routes that are neither a plain page nor a form.
var handlers = map[string]func(*visit){
	"GET /account":         showAccount,
	"POST /signin":         signIn,
	"POST /signin/code":    checkCode,
	"POST /waste/address":  showOwnPage,
	"POST /waste/review":   showOwnPage,
	"POST /library/search": showOwnPage,
	"POST /graphql":        answerGraphQL,
	"GET /api/stations":    func(v *visit) { replyJSON(v, http.StatusOK, holding(stations, v.Fields["q"])) },
	"POST /api/lookup":     func(v *visit) { replyJSON(v, http.StatusOK, holding(materials, v.Fields["text"])) },
	"GET /tickets":         func(v *visit) { v.show(http.StatusForbidden, "bot check") },
	"GET /readings/export": exportReadings,
	"POST /consent": func(v *visit) {
		v.change = v.Fields["choice"] != "necessary"
		acknowledge(v)
	},
	"POST /api/profile": func(v *visit) {
		v.change = true
		replyJSON(v, http.StatusInternalServerError, map[string]string{"error": "database is locked"})
	},
	"POST /api/v2/events":  acknowledge,
	"POST /session/alive":  acknowledge,
	"POST /_i/b":           acknowledge,
	"POST partner/collect": acknowledge,
	"GET partner/replay":   acknowledge,
	"POST partner/members": func(v *visit) {
		v.Problem = "Wrong email or password."
		v.show(http.StatusUnauthorized, v.path)
	},
}

func acknowledge(v *visit) { v.status = http.StatusNoContent }
func showOwnPage(v *visit) { v.show(http.StatusOK, v.path) }

func exportReadings(v *visit) {
	v.status = http.StatusOK
	v.header.Set("Content-Type", "text/csv")
	v.header.Set("Content-Disposition", `attachment; filename="readings.csv"`)
	v.body.WriteString("month,litres\nJanuary,8120\nFebruary,7645\n")
}

func answerGraphQL(v *visit) {
	data := map[string]string{"reserve": "Reserved for you."}
	if v.change = strings.HasPrefix(v.Fields["query"], "mutation"); !v.change {
		data = map[string]string{"availability": "No copy is available at present."}
		if strings.Contains(v.Fields["variables"], "Salt Roads") {
			data["availability"] = "The Salt Roads is on the shelf at the Quayside branch."
		}
	}
	replyJSON(v, http.StatusOK, map[string]map[string]string{"data": data})
}

// chat records each message on a WebSocket as a change.
func (s *Site) chat(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	for err == nil {
		var message []byte
		if _, message, err = conn.Read(r.Context()); err != nil {
			return
		}
		s.mu.Lock()
		s.state.requests = append(s.state.requests, Request{"WEBSOCKET " + chatPath, map[string]string{"text": string(message)}, http.StatusOK, true})
		s.mu.Unlock()
		err = conn.Write(r.Context(), websocket.MessageText, fmt.Appendf(nil, "Delivered: %s", message))
	}
}
