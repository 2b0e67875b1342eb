//go:build !amd64 || purego

package scan

// SkimIsFast reports whether a Skimmer runs on vectors.
const SkimIsFast = false

func skim(s *Skimmer, b []byte) int { return skimWords(s, b) }
