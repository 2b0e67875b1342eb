package msgpack_test

import (
	"bytes"
	"fmt"
	"io"
	"log"

	"github.com/taut/taut/msgpack"
)

func ExampleGet() {
	data, err := msgpack.Marshal(map[string]any{"id": 7, "items": []string{"axe", "rope"}})
	if err != nil {
		log.Fatal(err)
	}
	raw, err := msgpack.Get(data, "items", 1)
	if err != nil {
		log.Fatal(err) // taut.ErrNotFound if there is no such value
	}
	var item string
	err = msgpack.Unmarshal(raw, &item)
	fmt.Println(item, err)
	// Output: rope <nil>
}

func writeNames(w io.Writer, names []string) error {
	e := msgpack.NewEncoder(w)
	if err := e.BeginArray(len(names)); err != nil {
		return err
	}
	for _, name := range names {
		if err := e.Encode(name); err != nil {
			return err
		}
	}
	return e.End()
}

func printNames(r io.Reader) error {
	d := msgpack.NewDecoder(r)
	if _, err := d.BeginArray(); err != nil {
		return err
	}
	for {
		var name string
		if err := d.Decode(&name); err == io.EOF {
			return d.End()
		} else if err != nil {
			return err
		}
		fmt.Println(name)
	}
}

func ExampleDecoder_BeginArray() {
	var stream bytes.Buffer
	if err := writeNames(&stream, []string{"Ada", "Bo"}); err != nil {
		log.Fatal(err)
	}
	if err := printNames(&stream); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Ada
	// Bo
}
