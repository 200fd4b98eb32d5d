package kernel

// Every arm64 processor that Go supports has NEON.
func init() { tile = tileNEON }

//go:noescape
func tileNEON(out, base, a, b Matrix, depth int)
