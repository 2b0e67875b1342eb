// Package bitpackwire is what the code from "taut gen --format bitpack" calls.
// Do not use it yourself: its functions trust their arguments. Package bitpack
// has cursors for code written by hand.
//
// The files named first have what code of Version1 calls, and newer code does not.
package bitpackwire

// Each generated file asserts one of these, and therefore does not compile
// against a release that cannot run it.
const (
	Version1 = true
	Version2 = true
)
