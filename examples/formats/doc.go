// Package formats describes real captures, protocols and files with bitpack's
// tags alone. No type here has a hook. Copy the ones that you need:
// docs/bitpack-recipes.md explains them.
//
// The tests decode what other programs wrote, compare the fields with what an
// independent tool reports, and encode the same bytes again.
package formats
