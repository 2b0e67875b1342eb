// Package streamtest holds the five self-describing formats to one set of rules
// for streams and for the parts of a message. It has only tests.
package streamtest
