// Package release holds only tests of the project as a whole: its exported API,
// what its packages link, and its manual.
package release
