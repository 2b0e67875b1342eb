// Package inline lets a small fast path with a call or two in it be inlined.
//
// A function whose whole body is a literal passed to this package is cheap in
// the compiler's eyes, and a literal that is called once has ten times the usual
// budget, so both end up in the caller. A literal that exceeds that budget is
// still correct, but slower than a plain function.
package inline

// Do calls f.
func Do(f func()) { f() }

// One returns f().
func One[R any](f func() R) R { return f() }

// Two returns f().
func Two[A, B any](f func() (A, B)) (A, B) { return f() }
