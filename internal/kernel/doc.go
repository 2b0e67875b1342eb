// Package kernel holds taut's innermost loops. Each one that is written in
// assembly has a portable twin, which the build tag purego selects.
package kernel
