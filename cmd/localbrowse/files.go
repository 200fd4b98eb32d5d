package main

import (
	"fmt"
	"io"
	"os"

	"github.com/localbrowse/localbrowse/internal/page"
)

// readLimited refuses a file past the limit without reading the rest of it.
func readLimited(path string, mostBytes int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, int64(mostBytes)+1))
	if len(content) > mostBytes {
		return nil, fmt.Errorf("the file is larger than %d MB", mostBytes>>20)
	}
	return content, err
}

// readText is readLimited for text in any encoding that an editor may have saved. It gives UTF-8.
func readText(path string, mostBytes int) ([]byte, error) {
	content, err := readLimited(path, mostBytes)
	if err != nil {
		return nil, err
	}
	return page.UTF8(content, "text/plain")
}
