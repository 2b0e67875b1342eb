//go:build !purego && !go1.28

package engine

// castsMaps turns on the casts of map_cast.go. Raise the version above only when CI
// tests the next Go.
const castsMaps = true
