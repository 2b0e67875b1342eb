// Package bittoken holds the parts of bitpack that need no reflection: the bit
// cursors, the number formats, the arithmetic of lengths and the wording of
// errors. The codec and generated code both call it, so they cannot disagree.
package bittoken
