//go:build !(amd64 || arm64) || purego

package kernel

func swapVectors(_, _ []byte, _ int) int { return 0 }
