//go:build !amd64 || purego

package b64

func encodeVectors(_, _ []byte) int { return 0 }

func decodeVectors(_, _ []byte) int { return 0 }
