package library

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"

	"github.com/localbrowse/localbrowse/tools/library/internal/index"
)

const kiwixStartLimit = time.Minute

// KiwixServer is a kiwix-serve of our own, on loopback.
type KiwixServer struct {
	url     string
	books   []string
	process *exec.Cmd
	// output may be read once ended is closed.
	output bytes.Buffer
	ended  chan struct{}
}

// ServeZIM starts kiwix-serve on the archives, and returns when it answers. The context limits only
// the start. The server ends with Close, or by itself when this process has ended.
func ServeZIM(ctx context.Context, files []string) (*KiwixServer, error) {
	if len(files) == 0 {
		return nil, errors.New("there is no archive to serve; name a .zim file")
	}
	files, err := absolute(files) // so that no name can pass for an option
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(files))
	for i, file := range files {
		if ids[i], err = archiveID(file); err != nil {
			return nil, err
		}
	}
	server, err := startKiwix(files)
	if err != nil {
		return nil, err
	}
	books, err := server.await(ctx)
	if err == nil {
		server.books, err = bookNames(files, ids, books)
	}
	if err != nil {
		return nil, errors.Join(err, server.Close())
	}
	return server, nil
}

// URL is the server's address, with no slash at the end.
func (s *KiwixServer) URL() string { return s.url }

// Books gives the server's name for each of the files, in their order.
func (s *KiwixServer) Books() []string { return slices.Clone(s.books) }

// Close stops the server and waits for it to end. It may be called again.
func (s *KiwixServer) Close() error {
	select {
	case <-s.ended:
		return nil
	default:
	}
	if err := s.process.Process.Kill(); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return fmt.Errorf("stop kiwix-serve: %w", err)
	}
	<-s.ended
	return nil
}

func startKiwix(files []string) (*KiwixServer, error) {
	program, err := exec.LookPath("kiwix-serve")
	if err != nil {
		return nil, errors.New("a .zim archive needs kiwix-serve, which is not on PATH; run `localbrowse setup`, " +
			"or install kiwix-tools from your system's packages or https://download.kiwix.org/release/kiwix-tools/")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("find a port for kiwix-serve: %w", err)
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	if err := listener.Close(); err != nil {
		return nil, fmt.Errorf("find a port for kiwix-serve: %w", err)
	}
	s := &KiwixServer{url: "http://127.0.0.1:" + port, ended: make(chan struct{})}
	s.process = exec.Command(program, append([]string{"--address=127.0.0.1", "--port=" + port, "--nosearchbar",
		"--attachToProcess=" + strconv.Itoa(os.Getpid())}, files...)...)
	s.process.Stdout, s.process.Stderr = &s.output, &s.output
	s.process.WaitDelay = time.Second
	if err := s.process.Start(); err != nil {
		return nil, fmt.Errorf("start kiwix-serve: %w; install kiwix-tools again", err)
	}
	go func() {
		_ = s.process.Wait() // its output says more than its exit code
		close(s.ended)
	}()
	return s, nil
}

// await returns the server's catalog as soon as it has one.
func (s *KiwixServer) await(ctx context.Context) (map[string]string, error) {
	ctx, cancel := context.WithTimeout(ctx, kiwixStartLimit)
	defer cancel()
	for {
		books, err := catalog(ctx, s.url)
		if err == nil {
			return books, nil
		}
		select {
		case <-s.ended:
			return nil, fmt.Errorf("kiwix-serve stopped, saying %q; download the archive again if it is damaged, "+
				"or upgrade kiwix-tools if it is in a newer format", index.OneLine(s.output.String()))
		case <-ctx.Done():
			return nil, fmt.Errorf("wait for kiwix-serve: %w (last try: %w)", ctx.Err(), err)
		case <-time.After(25 * time.Millisecond):
		}
	}
}
