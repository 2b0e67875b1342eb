// Package jsontoken reads and writes the bytes of JSON, and knows no Go types.
//
// The Append functions write what encoding/json writes. They may overwrite the
// spare capacity of dst beyond the length that they return.
//
// A [Reader] takes typed values out of a complete input, and a [Scanner] checks
// input that may arrive in pieces. Only the Scanner explains syntax errors: a
// Reader that meets one stops, and has the Scanner go over the input again.
package jsontoken
