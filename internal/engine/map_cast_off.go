//go:build purego || go1.28

package engine

// castsMaps turns off the casts of map_cast.go: maps go through reflect.
const castsMaps = false
