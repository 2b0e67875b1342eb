package taut_test

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
)

func ExampleConvert() {
	config := json.With(
		taut.Convert(
			func(u *url.URL) (string, error) { return u.String(), nil },
			func(s string, u *url.URL) error { return u.UnmarshalBinary([]byte(s)) }),
		taut.Convert(
			func(err *error) (string, error) { return (*err).Error(), nil },
			func(s string, err *error) error { *err = errors.New(s); return nil }),
	)
	type Fetch struct {
		From *url.URL
		Err  error
	}
	data, _ := config.Marshal(Fetch{&url.URL{Scheme: "https", Host: "go.dev"}, errors.New("timeout")})
	fmt.Println(string(data))
	// Output: {"From":"https://go.dev","Err":"timeout"}
}

// A Celsius is a flag.Value.
type Celsius float64

func (c *Celsius) String() string { return strconv.FormatFloat(float64(*c), 'g', -1, 64) + "°C" }

func (c *Celsius) Set(text string) error {
	_, err := fmt.Sscanf(text, "%g°C", (*float64)(c))
	return err
}

func ExampleConvertAll() {
	type Setting interface {
		String() string
		Set(string) error
	}
	config := json.With(taut.ConvertAll(
		func(v Setting) (string, error) { return v.String(), nil },
		func(text string, v Setting) error { return v.Set(text) }))

	var limits []Celsius
	err := config.Unmarshal([]byte(`["4°C", "21.5°C"]`), &limits)
	fmt.Println(limits, err)
	// Output: [4 21.5] <nil>
}

type Shape interface{ Area() float64 }

type (
	Circle struct{ R float64 }
	Square struct{ Side float64 }
)

func (c Circle) Area() float64  { return 3.14 * c.R * c.R }
func (s *Square) Area() float64 { return s.Side * s.Side }

func ExampleSwitch() {
	config := json.With(taut.Switch[Shape](taut.Union{
		Key:   "type",
		Cases: map[any]any{"circle": Circle{}, "square": (*Square)(nil)},
	}))
	var shapes []Shape
	err := config.Unmarshal([]byte(`[{"R": 1, "type": "circle"}, {"type": "square", "Side": 2}]`), &shapes)
	data, _ := config.Marshal(shapes)
	fmt.Println(shapes[1].Area(), string(data), err)
	// Output: 4 [{"type":"circle","R":1},{"type":"square","Side":2}] <nil>
}

func Example_unknownMembers() {
	var user struct {
		Name  string
		Extra map[string]json.RawMessage `taut:",unknown"`
	}
	err := json.Unmarshal([]byte(`{"id": 7, "Name": "Ada"}`), &user)
	user.Name = "Grace"
	data, _ := json.Marshal(user)
	fmt.Println(string(data), err)
	// Output: {"Name":"Grace","id":7} <nil>
}

// Money has JSON hooks, and nothing else that a codec could use.
type Money struct{ cents int }

func (m Money) MarshalJSON() ([]byte, error) { return json.Marshal(map[string]int{"cents": m.cents}) }
func (m *Money) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &struct{ Cents *int }{&m.cents})
}

func ExampleJSONHooks() {
	config := msgpack.With(taut.JSONHooks())
	data, _ := config.Marshal(Money{cents: 99})
	var price Money
	err := config.Unmarshal(data, &price)
	fmt.Printf("%q %v %v\n", data, price, err)
	// Output: "\x81\xa5centsc" {99} <nil>
}

func ExampleExact() {
	var claims struct{ Admin bool }
	twice := []byte("\xa2\x65Admin\xf4\x65Admin\xf5")
	fmt.Println(cbor.With(taut.Exact()).Unmarshal(twice, &claims))
	// Output: cbor: Admin at byte 8: the key is repeated
}
