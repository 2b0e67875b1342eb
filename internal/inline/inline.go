// Package inline lets a small fast path with a call or two in it be inlined.
//
// The compiler rates a function as cheap if its whole body is a function literal that is
// passed to this package. It also gives a literal that is called once ten times the
// usual inlining budget. So both end up in the caller. A literal that exceeds that
// budget is still correct, but slower than a plain function.
package inline

// Do calls f.
func Do(f func()) { f() }

// One returns f().
func One[R any](f func() R) R { return f() }

// Two returns f().
func Two[A, B any](f func() (A, B)) (A, B) { return f() }
