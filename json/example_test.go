package json_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/taut/taut"
	"github.com/taut/taut/json"
)

type Player struct {
	Name  string   `json:"name"`
	Level uint8    `json:"level"`
	Items []string `json:"items,omitempty"`
}

func Example() {
	data, err := json.Marshal(Player{Name: "Ada", Level: 7})
	if err != nil {
		log.Fatal(err)
	}
	var p Player
	if err := json.Unmarshal(data, &p); err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(data), p.Level)
	// Output: {"name":"Ada","level":7} 7
}

func ExampleFor() {
	codec, err := json.For[Player](taut.Strict())
	if err != nil {
		log.Fatal(err)
	}
	buf := make([]byte, 0, 256)
	buf, err = codec.Append(buf[:0], &Player{Name: "Ada"})
	fmt.Println(string(buf), err)
	// Output: {"name":"Ada","level":0} <nil>
}

func ExampleUnmarshal_errors() {
	var team []Player
	err := json.Unmarshal([]byte(`[{"level":300,"name":"Ada"}]`), &team)
	if e, ok := errors.AsType[*taut.Error](err); ok {
		fmt.Println(e.Path, e.Offset, errors.Is(err, taut.ErrFieldOverflow)) // [0].Level 10 true
	}
	fmt.Println(team[0].Name)
	fmt.Println(json.Unmarshal([]byte("[\n  {},\n]"), &team))
	// Output:
	// [0].Level 10 true
	// Ada
	// json: line 3, column 1: invalid character ']' looking for beginning of value (JSON allows no trailing comma)
}

func ExampleDecoder() {
	d := json.NewDecoder(strings.NewReader(`[{"name":"Ada"}, {"name":"Bo"}]`))
	if _, err := d.Token(); err != nil { // the opening bracket
		log.Fatal(err)
	}
	for d.More() {
		var p Player
		if err := d.Decode(&p); err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.Name)
	}
	if _, err := d.Token(); err != nil { // the closing one, or why it is missing
		log.Fatal(err)
	}
	// Output:
	// Ada
	// Bo
}
