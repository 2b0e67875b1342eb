// Package bitpackwire is what the code from "taut gen --format bitpack" calls.
// Do not use it yourself: its functions trust their arguments. Package bitpack
// has cursors for code written by hand.
package bitpackwire

// Version1 is asserted by each generated file, which therefore does not compile
// against a release that cannot run it.
const Version1 = true
