//go:build !amd64 && !arm64

package kernel

const signBit = 0

func assembly() []routines { return nil }
