// Package shop holds a type to try "taut bench --type" on.
package shop

// An Order is what a customer has asked for.
type Order struct {
	ID       uint64
	Customer string
}
