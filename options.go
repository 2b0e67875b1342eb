package taut

import "github.com/taut/taut/internal/options"

// An Option adjusts a codec; pass it to a package's With or For. The last
// option of a kind wins, and one that does not apply is ignored, as is the zero
// Option.
type Option options.Option

// Borrow lets decoded strings and byte slices point into the input, which must
// then stay unchanged for as long as they are in use. Zero such a value before
// decoding into it without Borrow. A stream Decoder ignores this option.
func Borrow() Option { return Option(options.Borrow()) }

// Strict refuses what a careful writer would not have written. Each package
// lists what that is.
func Strict() Option { return Option(options.Strict()) }

// Deterministic makes equal values give equal bytes.
func Deterministic() Option { return Option(options.Deterministic()) }

// NilAsEmpty writes a nil slice or map as an empty one.
func NilAsEmpty() Option { return Option(options.NilAsEmpty()) }

// Tags names the struct tags to read, in place of the format's default list. A
// field takes the first of them that it has.
func Tags(keys ...string) Option { return Option(options.Tags(keys)) }

// MaxDepth limits how deep values nest, when encoding and decoding. The default
// is 10,000, which n < 1 selects too. More than 200,000 counts as 200,000 (on 32
// bits, 50,000), so that the limit comes before the end of the goroutine's stack.
func MaxDepth(n int) Option { return Option(options.MaxDepth(n)) }

// MaxBytes limits the size of one value on a stream. The default is 1 GiB,
// which n < 1 selects too.
func MaxBytes(n int) Option { return Option(options.MaxBytes(n)) }

// MaxMemory limits the bytes that one decode may allocate for its result. Past
// that, it fails with [ErrLimit]. By default there is no limit, which n < 1
// selects too. What a hook allocates itself is not counted.
func MaxMemory(n int) Option { return Option(options.MaxMemory(n)) }
