// Package bulk converts slices of numbers to bytes and back.
//
// In the machine's own byte order a conversion is one copy, and [View] needs
// none at all. The opposite order is a vector shuffle on amd64 and arm64. Any
// other [binary.ByteOrder] that rearranges whole bytes, such as the swapped
// words of Modbus, works too, a byte at a time.
//
// Floats keep their exact bits, NaNs included. [Reader] and [Writer] do the
// same for streams.
package bulk
