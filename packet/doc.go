// Package packet writes and reads messages field by field, and frames them on a
// stream.
//
// A [Writer] appends to a byte slice and a [Reader] walks one. Both keep their
// first error, so that a whole packet needs one check. Numbers are
// little-endian, or big-endian where the method ends in BE. The fixed-width
// methods inline, and a cursor that one goroutine passes around stays on its
// stack.
//
// A [FrameWriter] puts a length before each packet, and a [FrameReader] gives
// the same packets back however the stream was split or merged on the way.
//
// None of these types is safe for concurrent use.
package packet
