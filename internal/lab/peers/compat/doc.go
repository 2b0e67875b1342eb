// Package compat holds only tests, which check taut's bytes, and what the manual
// says about the peers, against the peers themselves.
package compat
