// Package vet finds, without running a program, the mistakes that taut would
// report at run time and those that would lose data in silence.
//
// The command "taut vet" runs [Analyzer], as does "go vet -vettool=$(which taut)".
// Import this package to add it to a checker of your own. It reports:
//
//   - each faulty bits tag, at its field
//   - an argument that taut would refuse, such as a target that is not a pointer
//   - a hook that taut will not call, or that hides other fields
//   - two fields with one key
//   - generated code that is out of date
//
// It says nothing about a value in an interface, or about a call whose options
// it cannot see. It passes over test files, and over a line that has or follows
// the comment //taut:ignore.
package vet
