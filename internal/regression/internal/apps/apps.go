// Package apps runs three applications that are not ours, and grades a task by the difference in their databases.
package apps

import (
	"bytes"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed serve.py requirements.txt practice.yaml final.yaml
var files embed.FS

// startPaths are where a user of each application would begin.
var startPaths = map[string]string{"django": "/admin/", "trac": "/", "money": "/"}

// Records are an application's data: the fields of each record, by a name such as "user 2".
type Records map[string]map[string]string

// Server is the process that serves the applications on loopback.
type Server struct {
	// Origins are by application. Password is that of every account.
	Origins  map[string]string
	Password string

	folder   string
	process  *exec.Cmd
	commands io.WriteCloser
	replies  *json.Decoder
	log      bytes.Buffer
}

// Start seeds and serves the applications, with a Python that has them installed.
func Start(python string) (_ *Server, err error) {
	s := &Server{Password: rand.Text()}
	if s.folder, err = os.MkdirTemp("", "localbrowse-apps-"); err != nil {
		return nil, err
	}
	source, _ := files.ReadFile("serve.py") // It is embedded.
	script := filepath.Join(s.folder, "serve.py")
	s.process = exec.Command(python, script, s.folder, s.Password)
	s.process.Stderr = &s.log
	commands, inErr := s.process.StdinPipe()
	replies, outErr := s.process.StdoutPipe()
	if err = errors.Join(inErr, outErr, os.WriteFile(script, source, 0o600)); err == nil {
		err = s.process.Start()
	}
	if err != nil {
		return nil, errors.Join(notInstalled(python, err.Error()), os.RemoveAll(s.folder))
	}
	s.commands, s.replies = commands, json.NewDecoder(replies)
	if s.replies.Decode(&s.Origins) != nil {
		_ = s.Close() // Its last words say more than its exit code.
		lines := strings.Split(strings.TrimSpace(s.log.String()), "\n")
		return nil, notInstalled(python, lines[len(lines)-1])
	}
	return s, nil
}

func notInstalled(python, reason string) error {
	wanted, _ := files.ReadFile("requirements.txt") // It is embedded.
	return fmt.Errorf("%s cannot serve the applications: %s. In a virtual environment, run `pip install \"%s\"`, and give its Python with --python",
		python, reason, strings.Join(strings.Fields(string(wanted)), `" "`))
}

// StartOf is the address at which a task begins.
func (s *Server) StartOf(task Task) string { return s.Origins[task.App] + startPaths[task.App] }

// Reset puts an application's first data back, and gives that.
func (s *Server) Reset(app string) (Records, error) { return s.ask("reset", app) }

// Read gives an application's data as it is now.
func (s *Server) Read(app string) (Records, error) { return s.ask("read", app) }

func (s *Server) ask(command, app string) (records Records, err error) {
	if _, err = fmt.Fprintln(s.commands, command, app); err == nil {
		err = s.replies.Decode(&records)
	}
	if err != nil {
		return nil, fmt.Errorf("the applications have stopped: %w", err)
	}
	return records, nil
}

// Close ends the process, and deletes its data.
func (s *Server) Close() error {
	return errors.Join(s.commands.Close(), s.process.Wait(), os.RemoveAll(s.folder))
}
