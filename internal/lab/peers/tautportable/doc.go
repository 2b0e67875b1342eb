// Package tautportable is taut built with no assembly, as it runs on
// processors that it has no kernels for. Without the tag it has no cases.
package tautportable

//lab:library taut
//lab:variant portable
//lab:tags purego
