// Package customtest tests conversions, unions, unknown members, JSONHooks and Exact,
// in all five self-describing formats, from bytes and from streams.
package customtest
