// Package foreign stands for a package that is not being checked.
package foreign

type Header struct {
	Version uint8 `bits:"9"`
}
