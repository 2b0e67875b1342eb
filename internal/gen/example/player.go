// Package example is the code of the manual's page on generated code.
package example

//go:generate go run github.com/taut/taut/cmd/taut gen --type Player --format bitpack

type Player struct {
	Alive  bool  `bits:"1"`
	Weapon uint8 `bits:"4"`
	X, Y   int16 `bits:"12"`
}
