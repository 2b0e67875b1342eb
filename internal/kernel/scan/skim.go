package scan

// BlockSize is the number of bytes that a Skimmer takes at once.
const BlockSize = 64

const (
	skimDepth  = 61   // with a bit for each level in one word
	skimBlocks = 1024 // in one call of assembly, which cannot be preempted
)

// A Skimmer checks the grammar inside one JSON array or object, a block at a
// time. Each set of a block's bytes is a word with the first byte in its lowest
// bit, and each rule is a few operations on such words. It leaves what is rare or
// needs a loop to its caller.
//
// Without vectors it is slower than reading a token at a time, which is what
// callers do unless SkimIsFast.
type Skimmer struct {
	// Skip is how many of the container's own commas may pass unreported. Next
	// counts it down.
	Skip uint64

	// What Next found in its last block. Bits after one of Bad or End mean nothing.
	Bad     uint64 // malformed here, or nested too deeply to follow
	End     uint64 // the bracket that ends the container
	Commas  uint64 // the container's own, if there are more than Skip
	Escapes uint64 // the backslashes that start an escape, which is not checked
	Unusual uint64 // in a scalar that is not checked, such as a number with an exponent

	kinds   uint64 // under a leading 1, a bit for each open container: 1 is an object
	tooDeep uint64 // the least value of kinds that has too many levels

	// What one block hands on to the next.
	inString                               uint64 // all ones or none
	inScalar, inEscape                     uint64 // 0 or 1
	hasDot                                 uint8  // these are the carries of additions
	afterValue, afterMark, atKey, afterKey uint8
}

// A window is a block with the byte before it and the byte after it.
type window [1 + BlockSize + 1]byte

// Start readies a zero Skimmer to begin at one of a container's values, in which
// maxDepth more containers may open.
func (s *Skimmer) Start(inObject bool, maxDepth int) {
	if s.kinds, s.tooDeep, s.afterMark = 0b10, 4<<uint(min(maxDepth, skimDepth)), 1; inObject {
		s.kinds = 0b11
	}
}

// Next goes on at b[at] until it has found something, or for a while, and returns
// where its last block starts. Bytes past the end count as zeros, which are
// Unusual or Bad. It needs 0 < at <= len(b).
func (s *Skimmer) Next(b []byte, at int) int {
	if b = b[at-1:]; len(b) >= len(window{}) {
		return at + skim(s, b[:min(len(b), skimBlocks*BlockSize)])
	}
	var padded window
	copy(padded[:], b)
	return at + skim(s, padded[:])
}
