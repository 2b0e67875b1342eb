package example

import (
	"fmt"
	"log"
	"testing"

	"github.com/taut/taut/internal/gen/gentest"
)

func TestGeneratedCodeIsCurrent(t *testing.T) { gentest.Current(t, "player.go") }

func ExamplePlayer() {
	sent := Player{Alive: true, Weapon: 5, X: -100, Y: 200}
	wire, err := sent.AppendBits(nil)
	if err != nil {
		log.Fatal(err)
	}

	var got Player
	n, err := got.DecodeBits(wire)
	fmt.Println(got, n, err)
	// Output: {true 5 -100 200} 4 <nil>
}
