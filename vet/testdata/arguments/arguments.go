package arguments

import (
	"io"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

type Job struct {
	Name string
	Done chan bool
}

type Queue struct{ Jobs map[string][]*Job }

type Fine struct {
	Name string
	Done chan bool `json:"-"`
	next func()
}

type Twice struct {
	A int `cbor:"k" json:"x"`
	B int `cbor:"k" json:"y"`
}

type Shadowed struct {
	ID   int
	Code int `json:"ID"`
}

type Typo struct {
	A int `msgpack:"a,omitemtpy"`
}

var strict = msgpack.With(taut.Strict(), taut.MaxDepth(10))

func targets(src []byte, r io.Reader, config cbor.Config, m map[string]int) {
	var fine Fine
	_ = msgpack.Unmarshal(src, &fine)
	_ = msgpack.Unmarshal(src, fine) // want `msgpack: cannot decode into a arguments.Fine, which is not a pointer: pass its address`
	_ = json.NewDecoder(r).Decode(m) // want `json: cannot decode into a map`
	_ = config.Unmarshal(src, fine)  // want `cbor: cannot decode`
	_ = simple.Unmarshal(src, nil)   // want `simple: the value is nil`
	_, _ = simple.Marshal(nil)
}

func types(src []byte, w io.Writer) {
	_, _ = msgpack.Marshal(Queue{})          // want `msgpack: Queue.Jobs.Done: cannot code the type chan bool; tag the field "-"`
	_, _ = strict.Append(nil, &Job{})        // want `Job.Done: cannot code`
	_, _ = binc.For[Job]()                   // want `binc: Job.Done: cannot code`
	_, _ = json.MarshalIndent(Job{}, "", "") // want `json: Job.Done: cannot code`
	_ = json.Unmarshal(src, &Job{})          // as in encoding/json, only the key "Done" would fail
	_, _ = msgpack.Marshal(Typo{})           // want `unknown option "omitemtpy"`
	_, _ = cbor.Marshal(Typo{})

	encoder := strict.NewEncoder(w)
	_ = encoder.Encode(Job{}) // want `Job.Done: cannot code`
}

func keys() {
	_, _ = cbor.Marshal(Twice{}) // want `cbor: Twice.B: the key "k" is that of A too`
	_, _ = msgpack.Marshal(Twice{})
	_, _ = cbor.With(taut.Tags("json")).Marshal(Twice{})
	_, _ = binc.With(taut.Tags("cbor")).Marshal(Twice{}) // want `the fields A and B of arguments.Twice both have the key "k"`
	_, _ = json.Marshal([]Shadowed{})                    // want `the fields ID and Code of arguments.Shadowed both have the key "ID"`
}
