// Package first is a user's package as the first release of taut, commit
// e107323, left it. That release's taut gen wrote the files that end in _gen.go,
// and its library wrote the bytes in testdata.
//
// Never generate or record any of them again, and leave the types as they are.
// If this package stops compiling or a test fails, then so does a user's program.
package first
