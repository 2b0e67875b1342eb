package formats

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

// A sample is a message, and what a tool reported for it: see testdata/record.py.
type sample struct {
	Wire, File string
	Fields     map[string][]string
	wire       []byte
}

func readSamples(t *testing.T, name string) (samples []sample) {
	text, err := os.ReadFile("testdata/" + name + ".json")
	if err == nil {
		err = json.Unmarshal(text, &samples)
	}
	for i := 0; i < len(samples) && err == nil; i++ {
		if s := &samples[i]; s.File != "" {
			s.wire, err = os.ReadFile("testdata/" + s.File)
		} else {
			s.wire, err = hex.DecodeString(s.Wire)
		}
	}
	if err != nil || len(samples) == 0 {
		t.Fatalf("%d samples of %s: %v", len(samples), name, err)
	}
	return samples
}

// columns gives, for each of a tool's fields, a pattern for the end of the
// matching paths without their indexes.
type columns map[string]string

// A format says how to check the samples of one kind.
type format struct {
	columns  columns
	derived  string // the names of the fields that must be set to zero before encoding
	keepSums bool
}

// check calls read on each sample, and compares the fields that it met with the tool's.
func (f format) check(t *testing.T, name string, read func(c *checker, wire []byte)) {
	zeroed := map[string]bool{}
	for i, s := range readSamples(t, name) {
		t.Run(fmt.Sprint(name, i), func(t *testing.T) {
			c := &checker{T: t, format: f, zeroed: zeroed}
			if f.keepSums {
				c.options = []taut.Option{bitpack.KeepSums()}
			}
			read(c, s.wire)
			for column, pattern := range f.columns {
				want := slices.DeleteFunc(s.Fields[column], func(v string) bool { return v == "" })
				if got := c.values(pattern); !slices.Equal(got, want) {
					t.Errorf("%s is %q, and the tool says %q", column, got, want)
				}
				delete(s.Fields, column)
			}
			if len(s.Fields) > 0 {
				t.Errorf("not compared: %v", s.Fields)
			}
		})
	}
	if got := strings.Join(slices.Sorted(maps.Keys(zeroed)), " "); got != f.derived {
		t.Errorf("set %q to zero, want %q", got, f.derived)
	}
}

// A checker gathers the fields of one sample.
type checker struct {
	*testing.T
	format
	options []taut.Option
	fields  []field
	zeroed  map[string]bool
}

type field struct{ path, text string }

func (c *checker) must(err error) {
	if c.Helper(); err != nil {
		c.Fatal(err)
	}
}

func (c *checker) sameValue(how string, got, want any) {
	if c.Helper(); !reflect.DeepEqual(got, want) {
		c.Errorf("%s gives\n%+v, want\n%+v", how, got, want)
	}
}

func (c *checker) sameBytes(how string, got, want []byte) {
	if c.Helper(); !bytes.Equal(got, want) {
		c.Errorf("%s writes\n%x, want\n%x", how, got, want)
	}
}

func (c *checker) values(pattern string) (values []string) {
	end := regexp.MustCompile(`\b(` + pattern + `)$`)
	for _, f := range c.fields {
		if end.MatchString(f.path) && f.text != "" {
			values = append(values, f.text)
		}
	}
	return values
}

// generated is what taut gen adds to a type. TestGeneratedCode sets needGenerated.
type generated interface {
	AppendBits(dst []byte) ([]byte, error)
	DecodeBits(src []byte) (int, error)
}

var needGenerated bool

func whole[T any](c *checker, wire []byte) { message(c, wire, *new(T)) }

// message decodes wire into a copy of start, and returns that. It checks that the
// value encodes to wire again, with whatever the encoder can work out set to zero.
func message[T any](c *checker, wire []byte, start T) T {
	config, bare := bitpack.With(c.options...), start
	v := decoded(c, wire, start)
	c.must(config.Unmarshal(wire, &bare))
	c.zeroDerived(reflect.ValueOf(&bare).Elem())
	got, err := config.Marshal(&bare)
	c.must(err)
	c.sameBytes("Marshal", got, wire)

	direct := start
	methods, ok := any(&direct).(generated)
	if ok != needGenerated {
		c.Fatalf("%T has generated methods: %v", direct, ok)
	}
	if ok && !c.keepSums {
		_, err := methods.DecodeBits(wire)
		c.must(err)
		c.sameValue("DecodeBits", direct, v)
		got, err = any(&bare).(generated).AppendBits(nil)
		c.must(err)
		c.sameBytes("AppendBits", got, wire)
	}
	return v
}

// decoded decodes all of wire with a Codec, and notes the value's fields in the
// order in which Explain lists them. The two must agree on each.
func decoded[T any](c *checker, wire []byte, start T) T {
	v, explained := start, start
	codec, err := bitpack.For[T](c.options...)
	c.must(err)
	n, err := codec.Decode(wire, &v)
	c.must(err)
	if n != len(wire) {
		c.Errorf("took %d bytes of %d", n, len(wire))
	}
	fields, err := bitpack.With(c.options...).Explain(wire, &explained)
	c.must(err)
	c.sameValue("Explain", explained, v)
	for _, f := range fields {
		if f.Value == nil || strings.Contains(f.Path, "_") {
			continue
		}
		holder, held := follow(reflect.ValueOf(v), f.Path)
		if held.Kind() == reflect.Struct || held.Kind() == reflect.Slice && !isBytes(held) {
			continue // a prefix
		}
		c.sameValue("Explain, at "+f.Path+",", reflect.Indirect(reflect.ValueOf(f.Value)).Interface(), held.Interface())
		if isBytes(holder) { // an array, which tools give whole
			if held = holder; !strings.HasSuffix(f.Path, "[0]") {
				continue
			}
		}
		c.fields = append(c.fields, field{index.ReplaceAllString(f.Path, ""), text(held)})
	}
	return v
}

var (
	index = regexp.MustCompile(`\[\d+\]`)
	word  = regexp.MustCompile(`\w+`)
)

// follow returns the value at a path, and the one that holds it.
func follow(v reflect.Value, path string) (holder, held reflect.Value) {
	held = v
	for _, step := range word.FindAllString(path, -1) {
		holder = held
		if i, err := strconv.Atoi(step); err == nil {
			held = reflect.Indirect(holder.Index(i))
		} else {
			held = reflect.Indirect(holder.FieldByName(step))
		}
	}
	return holder, held
}

func isBytes(v reflect.Value) bool {
	return (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && v.Type().Elem().Kind() == reflect.Uint8
}

func text(v reflect.Value) string {
	switch {
	case isBytes(v):
		return fmt.Sprintf("%x", v)
	case v.CanFloat():
		return fmt.Sprintf("%.12g", v.Float())
	case v.Kind() == reflect.Bool:
		return map[bool]string{false: "0", true: "1"}[v.Bool()]
	}
	return fmt.Sprint(v)
}

var (
	lengthTag = regexp.MustCompile(`\b(?:size|count)=([A-Z][\w.]*)`)
	switchTag = regexp.MustCompile(`\bswitch=(\w+)`)
	oneCase   = regexp.MustCompile(`\bcase=[\w']+(,|$)`)
)

// zeroDerived clears every length and sum, and every selector that a set arm implies.
func (c *checker) zeroDerived(v reflect.Value) {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			c.zeroDerived(v.Index(i))
		}
	case reflect.Struct:
		zero := func(path string) {
			_, held := follow(v, path)
			held.SetZero()
			c.zeroed[path[strings.LastIndex(path, ".")+1:]] = true
		}
		for f, value := range v.Fields() {
			tag := f.Tag.Get("bits")
			for _, length := range lengthTag.FindAllStringSubmatch(tag, -1) {
				zero(length[1])
			}
			if selector := switchTag.FindStringSubmatch(tag); selector != nil && impliesSelector(value) {
				zero(selector[1])
			}
			if strings.Contains(tag, "equals=") || strings.Contains(tag, "sum=") && !c.keepSums {
				zero(f.Name)
			}
			c.zeroDerived(value)
		}
	}
}

func impliesSelector(union reflect.Value) bool {
	for f, arm := range union.Fields() {
		if arm.Kind() == reflect.Pointer && !arm.IsNil() {
			return oneCase.MatchString(f.Tag.Get("bits"))
		}
	}
	return false
}
