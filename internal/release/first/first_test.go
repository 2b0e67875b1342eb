package first

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

type config interface {
	Marshal(v any) ([]byte, error)
	Unmarshal(src []byte, v any) error
}

// formats is keyed by how the names of the generated methods end.
var formats = map[string]func(...taut.Option) config{
	"Bits":    func(opts ...taut.Option) config { return bitpack.With(opts...) },
	"Msgpack": func(opts ...taut.Option) config { return msgpack.With(opts...) },
	"CBOR":    func(opts ...taut.Option) config { return cbor.With(opts...) },
	"JSON":    func(opts ...taut.Option) config { return json.With(opts...) },
	"Binc":    func(opts ...taut.Option) config { return binc.With(opts...) },
	"Simple":  func(opts ...taut.Option) config { return simple.With(opts...) },
}

var types = map[string]reflect.Type{}

func init() {
	for _, v := range []any{
		Player{}, Sensor{}, Samples{}, Datagram{}, Chain{}, Conditions{}, Texts{}, Lists{}, Varints{}, Regions{}, Frame{},
		Scalars{}, Containers{}, Tree{}, Tagged{}, Hooked{}, MsgpackNatives{}, CBORNatives{}, BincNatives{}, JSONNatives{},
	} {
		types[reflect.TypeOf(v).Name()] = reflect.TypeOf(v)
	}
}

// A record is one line of testdata: a type, a seed, the digest of the value that
// the release read back, and the bytes that it wrote.
type record struct {
	format string
	typ    reflect.Type
	seed   uint64
	digest string
	data   []byte
}

// options returns what the value was written with. Only these records have maps
// of several entries.
func (r record) options() []taut.Option {
	if r.seed%4 == 3 {
		return []taut.Option{taut.Deterministic(), taut.NilAsEmpty()}
	}
	return nil
}

// seeded returns the value that was written, in a self-describing format.
func (r record) seeded() any {
	v := reflect.New(r.typ)
	filler{rand.NewPCG(r.seed, 1), 1 + 2*len(r.options())}.fill(v.Elem(), 3)
	return v.Interface()
}

// generated calls the method of v that the release's taut gen wrote.
func generated[R any](v any, name string, data []byte) (R, error) {
	return reflect.ValueOf(v).MethodByName(name).Interface().(func([]byte) (R, error))(data)
}

func eachRecord(t *testing.T, check func(t *testing.T, r record)) {
	for format := range formats {
		text, err := os.ReadFile(filepath.Join("testdata", strings.ToLower(format)+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		t.Run(format, func(t *testing.T) {
			for line := range strings.Lines(string(text)) {
				fields := strings.Fields(line)
				seed, badSeed := strconv.ParseUint(fields[1], 10, 64)
				data, badData := hex.DecodeString(fields[3])
				if err := errors.Join(badSeed, badData); err != nil {
					t.Fatal(err)
				}
				if check(t, record{format, types[fields[0]], seed, fields[2], data}); t.Failed() {
					t.Fatalf("in the record %s", line)
				}
			}
		})
	}
}

func TestWhatTheReleaseWroteReadsTheSame(t *testing.T) {
	eachRecord(t, func(t *testing.T, r record) {
		v := reflect.New(r.typ).Interface()
		if err := formats[r.format]().Unmarshal(r.data, v); err != nil || digest(v) != r.digest {
			t.Errorf("reflection: %v, or another value: %s", err, describe(reflect.ValueOf(v)))
		}
		v = reflect.New(r.typ).Interface()
		if n, err := generated[int](v, "Decode"+r.format, r.data); err != nil || n != len(r.data) || digest(v) != r.digest {
			t.Errorf("generated code: %v after %d bytes, or another value: %s", err, n, describe(reflect.ValueOf(v)))
		}
	})
}

func TestTheSameBytesAreWrittenStill(t *testing.T) {
	eachRecord(t, func(t *testing.T, r record) {
		v := reflect.New(r.typ).Interface()
		if r.format != "Bits" {
			v = r.seeded()
		} else if err := bitpack.Unmarshal(r.data, v); err != nil { // few random values fit a layout
			t.Error(err)
		}
		if data, err := formats[r.format](r.options()...).Marshal(v); err != nil || !bytes.Equal(data, r.data) {
			t.Errorf("reflection writes %x, %v", data, err)
		}
		if r.format != "Bits" && r.options() != nil {
			return // generated code takes no options
		}
		if data, err := generated[[]byte](v, "Append"+r.format, nil); err != nil || !bytes.Equal(data, r.data) {
			t.Errorf("generated code writes %x, %v", data, err)
		}
	})
}

func TestOldCodeFailsAsReflectionDoes(t *testing.T) {
	where := func(err error) string {
		if e, ok := errors.AsType[*taut.Error](err); ok {
			return fmt.Sprint(e.Path, " at ", e.Offset, errors.Is(err, taut.ErrInsufficientData))
		}
		return fmt.Sprintf("%T", err)
	}
	eachRecord(t, func(t *testing.T, r record) {
		cut := r.data[:r.seed*7919%uint64(len(r.data))]
		want := formats[r.format]().Unmarshal(cut, reflect.New(r.typ).Interface())
		if _, got := generated[int](reflect.New(r.typ).Interface(), "Decode"+r.format, cut); where(got) != where(want) {
			t.Errorf("cut to %d bytes, generated code gives %v, and reflection %v", len(cut), got, want)
		}
	})
}

func TestNothingWasMadeAgain(t *testing.T) {
	code, _ := filepath.Glob("*_gen.go")
	records, _ := filepath.Glob("testdata/*.txt")
	sum := sha256.New()
	for _, path := range append(code, records...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sum.Write(bytes.ReplaceAll(text, []byte("\r"), nil))
	}
	if hex.EncodeToString(sum.Sum(nil)[:12]) != "e3edea2857edaf366d93e95d" {
		t.Error("the generated files or testdata are not as the first release wrote them: restore them")
	}
}
