// Package inline lets a small fast path with a call or two in it be inlined.
package inline

// Call returns f(). A function whose whole body is a literal passed to Call is
// cheap in the compiler's eyes, and a literal that is called once has ten times
// the usual budget, so both end up in the caller. A literal that exceeds that
// budget is still correct, but slower than a plain function.
func Call[R any](f func() (R, error)) (R, error) { return f() }
