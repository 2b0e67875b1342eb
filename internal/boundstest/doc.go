// Package boundstest holds the tests of what decoding and encoding may share and
// allocate, in the five self-describing formats. They run by reflection, through a
// stream, and in generated code of this release and of the first.
package boundstest
