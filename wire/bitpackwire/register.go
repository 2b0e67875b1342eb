package bitpackwire

import (
	"reflect"
	"sync"

	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/bittoken"
)

// Generated code knows no error. At anything wrong or unusual it stops, and hands the
// whole message to reflection through one of the functions in this file.

// Options are those of the call that generated code serves.
type Options struct{ set options.Set }

var defaults Options

// Defaults returns the Options of a generated method.
func Defaults() *Options { return &defaults }

// Strict reports whether skipped bits must be zeros.
func (o *Options) Strict() bool { return o.set.Strict }

// KeepSums reports whether checksums are plain numbers.
func (o *Options) KeepSums() bool { return o.set.KeepSums }

// MaxDepth returns how deep values may nest.
func (o *Options) MaxDepth() int { return o.set.MaxDepth() }

// Register makes package bitpack code a T with these functions, as long as T has the
// fingerprint.
func Register[T any](fingerprint string, appendTo func([]byte, *T, *Options) ([]byte, error), decode func([]byte, *T, *Options) (int, error)) {
	// A pointer is passed alike whatever it points to, so this needs no second call
	// to convert one.
	g := &packed.Generated{Fingerprint: fingerprint}
	*memory.As[func([]byte, *T, *Options) ([]byte, error)](memory.Of(&g.Append)) = appendTo
	*memory.As[func([]byte, *T, *Options) (int, error)](memory.Of(&g.Decode)) = decode
	packed.Register(reflect.TypeFor[T](), g)
}

// A Log records what the hooks of one message did, so that reflection need not run
// them again.
type Log struct{ hooks bittoken.HookLog }

var logs = sync.Pool{New: func() any { return new(Log) }}

// NewLog returns an empty Log.
func NewLog() *Log { return logs.Get().(*Log) }

// Release ends the use of l.
func (l *Log) Release() {
	l.hooks.Reset()
	logs.Put(l)
}

// Decode decodes by reflection, and releases log, which may be nil.
func Decode[T any](src []byte, v *T, o *Options, log *Log) (int, error) {
	return decode(reflect.TypeFor[T](), src, memory.Of(v), o, log)
}

// DecodeCopy is Decode with no hooks. It works on a copy, so that *v may be on the stack.
//
//go:noinline
func DecodeCopy[T any](src []byte, v *T, o *Options) (int, error) {
	copied := new(*v)
	n, err := Decode(src, copied, o, nil)
	*v = *copied
	return n, err
}

// DecodeFixed is DecodeCopy for a layout of size bytes, which lets src be on the stack too.
//
//go:noinline
func DecodeFixed[T any](src []byte, v *T, o *Options, size int) (int, error) {
	return DecodeCopy(append([]byte(nil), src[:min(len(src), size)]...), v, o)
}

func decode(t reflect.Type, src []byte, v memory.Pointer, o *Options, log *Log) (int, error) {
	l := packed.For(t, packed.Message)
	if l.TypeFault != nil { // the type has gained a method since its code was generated
		return 0, l.Public(l.TypeFault)
	}
	var r bittoken.Reader
	if l.StartReader(&r, src, 0, &o.set); log != nil {
		defer log.Release()
		log.hooks.Replay()
		r.Use(&log.hooks)
	}
	n, f := l.ReadMessage(&r, v, nil)
	return n, l.Public(f)
}

// Append encodes by reflection, and releases log, which may be nil.
func Append[T any](dst []byte, v *T, o *Options, log *Log) ([]byte, error) {
	return appendTo(reflect.TypeFor[T](), dst, memory.Of(v), o, log)
}

// AppendCopy is Append with no hooks. It works on copies, so that dst and *v may be on
// the stack.
//
//go:noinline
func AppendCopy[T any](dst []byte, v *T, o *Options) ([]byte, error) {
	out, err := Append(nil, new(*v), o, nil)
	return append(dst, out...), err
}

func appendTo(t reflect.Type, dst []byte, v memory.Pointer, o *Options, log *Log) ([]byte, error) {
	l := packed.For(t, packed.Message)
	if l.TypeFault != nil {
		return dst, l.Public(l.TypeFault)
	}
	if log != nil {
		defer log.Release()

		// The log has how much each hook wrote, and not what. That finds an error,
		// and if there is none the hooks have to run again.
		if log.hooks.Replay() {
			if _, f := l.AppendAt(dst, v, &o.set, &log.hooks); f != nil {
				return dst, l.Public(f)
			}
		}
	}
	out, f := l.AppendAt(dst, v, &o.set, nil)
	return out, l.Public(f)
}
