package codecs

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	builtin "github.com/taut/taut/internal/lab/workload"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

// newTestEntry puts a codec on a built-in workload of the type T.
func newTestEntry[T any](name string, c Codec) *entry {
	workloads := builtinWorkloads(1, 1)
	w := workloads[slices.IndexFunc(workloads, func(w *workload) bool { return w.name == name })]
	return newEntry(new(harness.Plan), entered{c, newTarget[T](), harness.Subject{Original: reflect.TypeFor[T]()}}, w)
}

var sound = Codec{Marshal: msgpack.Marshal, Append: msgpack.Append, Unmarshal: msgpack.Unmarshal}

func borrowing() Codec {
	return Codec{Marshal: msgpack.Marshal, Unmarshal: msgpack.With(taut.Borrow()).Unmarshal}
}

func runOnce(prepare func() (harness.Op, error)) (harness.Op, error) {
	op, err := prepare()
	if err != nil {
		return op, err
	}
	op.Run(3)
	return op, op.Check()
}

func TestSoundCodecPassesEveryCase(t *testing.T) {
	t.Cleanup(func() { mainSuite.entries = nil })
	reference, other := sound, borrowing()
	reference.Format, reference.Reference = MessagePack, true
	other.Format, other.Variant = MessagePack, "borrow"
	Typed[builtin.Nested](harness.Subject{Name: "nested", Original: reflect.TypeFor[builtin.Nested]()}, reference, other)
	Typed[builtin.Old](harness.Subject{Name: "old", Original: reflect.TypeFor[builtin.Old]()}, reference)
	Typed[builtin.New](harness.Subject{Name: "new", Original: reflect.TypeFor[builtin.New]()}, reference)
	harness.Verify(t, "codecs")
}

func TestFaultyCodecsAreCaught(t *testing.T) {
	var (
		remembered any
		shared     []byte
	)
	for name, c := range map[string]Codec{
		"decodes nothing": {Marshal: msgpack.Marshal, Unmarshal: func([]byte, any) error { return nil }},
		"drops a field": {Marshal: msgpack.Marshal, Unmarshal: func(src []byte, v any) error {
			defer func() { v.(*builtin.Records).Rows[500].Tags = nil }()
			return msgpack.Unmarshal(src, v)
		}},
		"remembers its value": {
			Marshal: func(v any) ([]byte, error) { remembered = v; return []byte{0}, nil },
			Unmarshal: func(_ []byte, v any) error {
				*v.(*builtin.Records) = *remembered.(*builtin.Records)
				return nil
			},
		},
		"hands out one buffer": {Unmarshal: msgpack.Unmarshal, Marshal: func(v any) (_ []byte, err error) {
			shared, err = msgpack.Append(shared[:0], v)
			return shared, err
		}},
		"appends nothing": {
			Marshal: msgpack.Marshal, Unmarshal: msgpack.Unmarshal,
			Append: func(dst []byte, _ any) ([]byte, error) { return dst, nil },
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := newTestEntry[builtin.Records]("records", c)
			prepare := e.timeDecode
			if c.Append != nil {
				prepare = e.timeAppend
			}
			if _, err := runOnce(prepare); err == nil {
				t.Error("it passed")
			}
		})
	}
}

func TestAliasingIsFoundByOverwriting(t *testing.T) {
	for aliases, c := range map[bool]Codec{false: sound, true: borrowing()} {
		op, err := runOnce(newTestEntry[builtin.Small]("small", c).timeDecode)
		if err != nil || slices.Contains(op.Traits, result.Aliases) != aliases {
			t.Errorf("aliases %v: got %v, %v", aliases, op.Traits, err)
		}
	}
}

func TestUnsortedKeysAreFoundByRepeating(t *testing.T) {
	sorted := sound
	sorted.Marshal = msgpack.With(taut.Deterministic()).Marshal
	for unsorted, c := range map[bool]Codec{false: sorted, true: sound} {
		c.Format = JSON
		op, err := runOnce(newTestEntry[builtin.Flat]("flat", c).timeMarshal)
		if err != nil || slices.Contains(op.Traits, unsortedKeys) != unsorted {
			t.Errorf("unsorted %v: got %v, %v", unsorted, op.Traits, err)
		}
	}
}

func TestNilToEmptyIsOnlyANote(t *testing.T) {
	c := sound
	c.Marshal = msgpack.With(taut.NilAsEmpty()).Marshal
	op, err := runOnce(newTestEntry[builtin.Nested]("nested", c).timeDecode)
	if err != nil || op.Note != "nil comes back empty" {
		t.Errorf("got %q, %v", op.Note, err)
	}
}

func TestBorrowedStringPinsItsMessage(t *testing.T) {
	for aliases, c := range map[bool]Codec{false: sound, true: borrowing()} {
		e := newTestEntry[builtin.Records]("records", c)
		facts, err := e.memory()
		if err != nil {
			t.Fatal(err)
		}
		if pinned := facts[1].Value; pinned > 100_000 != aliases {
			t.Errorf("aliases %v: %v bytes pinned", aliases, pinned)
		}
	}
}

func TestHostileMessagesAreWhatTheyClaim(t *testing.T) {
	for name, c := range map[string]Codec{
		MessagePack: sound,
		CBOR:        {Marshal: cbor.Marshal, Unmarshal: cbor.Unmarshal},
		Binc:        {Marshal: binc.Marshal, Unmarshal: binc.Unmarshal},
		Simple:      {Marshal: simple.Marshal, Unmarshal: simple.Unmarshal},
		JSON:        {Marshal: json.Marshal, Unmarshal: json.Unmarshal},
	} {
		var tree builtin.Nested
		s, _ := recursion(reflect.TypeOf(tree))
		if err := c.Unmarshal(formats[name].nest(s, 2), &tree); err != nil || len(tree.Children[0].Children) != 1 {
			t.Errorf("%s: nested message: %v", name, err)
		}
		if name == JSON {
			continue
		}
		markSlice(reflect.ValueOf(&tree).Elem())
		message, _ := c.Marshal(&tree)
		err := c.Unmarshal(formats[name].inflate(message), &tree)
		if failure, ok := errors.AsType[*taut.Error](err); !ok || !errors.Is(err, taut.ErrInsufficientData) || !strings.HasPrefix(failure.Path, "Integers") {
			t.Errorf("%s: inflated message: %v", name, err)
		}
	}
}

func TestSilentTruncationIsReported(t *testing.T) {
	careless := sound
	careless.Unmarshal = func(src []byte, v any) error {
		if err := msgpack.Unmarshal(src, v); !errors.Is(err, io.ErrUnexpectedEOF) {
			return err
		}
		return nil
	}
	for want, c := range map[string]Codec{"error": sound, "silent truncation": careless} {
		if fact, err := newTestEntry[builtin.Small]("small", c).truncated(); err != nil || fact.Text != want {
			t.Errorf("got %+v, %v; want %s", fact, err, want)
		}
	}
}

func TestInvalidJSONIsInvalid(t *testing.T) {
	firstValue := newTestEntry[builtin.Small]("small", Codec{Unmarshal: func(src []byte, v any) error {
		return json.NewDecoder(bytes.NewReader(src)).Decode(v)
	}})
	var accepted []string
	for _, c := range invalidJSON {
		if json.Valid([]byte(c.text)) {
			t.Errorf("%s is valid", c.text)
		}
		if acceptedBy(c.text, firstValue, nil) != nil {
			accepted = append(accepted, c.fault)
		}
	}
	if want := []string{"trailing text", "NUL after"}; !slices.Equal(accepted, want) {
		t.Errorf("a stream decoder accepts %q, want %q", accepted, want)
	}
}

func TestGeneratedValuesFitTheirLayout(t *testing.T) {
	type packet struct {
		_       struct{} `bits:"msb"`
		Magic   uint8    `bits:"8,const=0x47"`
		HasPort bool     `bits:"1"`
		Level   uint8    `bits:"7,min=90,max=100"`
		X       int16    `bits:"12"`
		Speed   float32  `bits:"12,range=-1:1"`
		Port    *uint16  `bits:"16,if=HasPort"`
		Count   uint8    `bits:"8"`
		Items   []uint8  `bits:"4,count=Count"`
		Key     []byte   `bits:"count=48"`
	}
	varied := map[int16]bool{}
	for _, v := range generate(reflect.TypeFor[packet](), 1) {
		p := v.Interface().(packet)
		again := p
		if err := throughBitpack(&again); err != nil || !reflect.DeepEqual(again, p) || p.Magic != 0x47 || int(p.Count) != len(p.Items) {
			t.Errorf("%+v came back as %+v, %v", p, again, err)
		}
		varied[p.X] = true
	}
	if len(varied) < 5 {
		t.Errorf("X takes only the values %v", varied)
	}
}
