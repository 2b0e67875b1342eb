package delimited

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// dynamic appends v, with no plan for the types that decoding puts in an any.
func (e *encoder) dynamic(b []byte, v any) ([]byte, *ValueFault) {
	if v != nil && e.planner().PlansAll {
		return e.reflected(b, v)
	}
	switch held := v.(type) {
	case nil:
		return jsontoken.AppendNull(b), nil
	case string:
		return e.string(b, held)
	case float64:
		if !jsontoken.Finite(held) {
			return b, notFinite(v)
		}
		return jsontoken.AppendFloat64(b, held), nil
	case bool:
		return jsontoken.AppendBool(b, held), nil
	case int:
		return jsontoken.AppendInt(b, int64(held)), nil
	case int64:
		return jsontoken.AppendInt(b, held), nil
	case []any:
		return e.list(b, held)
	case map[string]any:
		return e.object(b, held)
	}
	return e.reflected(b, v)
}

func (e *encoder) list(b []byte, list []any) ([]byte, *ValueFault) {
	if list == nil && !e.NilAsEmpty {
		return jsontoken.AppendNull(b), nil
	}
	if e.room <= 0 || e.room == e.cycleRoom && e.planner().AnyHoldsItself(list) {
		return b, e.tooDeep(reflect.TypeFor[[]any]())
	}
	e.room--
	start := len(b)
	for i, v := range list {
		var f *ValueFault
		if b, f = e.dynamic(append(b, ','), v); f != nil {
			f.Index(i)
			return b, f
		}
	}
	e.room++
	return jsontoken.CloseArray(b, start), nil
}

func (e *encoder) string(b []byte, s string) ([]byte, *ValueFault) {
	if e.Strict {
		if f := e.checkText(s); f != nil {
			return b, f
		}
	}
	return jsontoken.AppendString(b, s, e.html), nil
}

func (e *encoder) checkText(s string) *ValueFault {
	if !e.Strict || utf8.ValidString(s) {
		return nil
	}
	return newValueFault(jsontoken.Other, nil, fault.New(fault.ErrSyntax, fault.NoOffset, "the string %.60q is not valid UTF-8", s))
}

// AppendNumber appends the text of a json.Number.
func AppendNumber(b []byte, number string) ([]byte, *ValueFault) {
	if number == "" {
		number = "0"
	}
	if !jsontoken.IsNumber(number) {
		return b, newValueFault(jsontoken.Other, nil, fault.New(fault.ErrMismatch, fault.NoOffset, "invalid number literal %.60q", number))
	}
	return append(b, number...), nil
}

// time writes what MarshalJSON would, without its allocation.
func (e *encoder) time(b []byte, t *time.Time) ([]byte, *ValueFault) {
	if out, err := t.AppendText(append(b, '"')); err == nil {
		return append(out, '"'), nil
	}
	return e.hook(b, model.OwnHook, reflect.TypeFor[time.Time](), t)
}

// withMethods appends v from an interface of the type t, whose own hook comes
// before any that v has besides.
func (e *encoder) withMethods(b []byte, t reflect.Type, v any) ([]byte, *ValueFault) {
	if v != nil && e.HasRules() && pointee(e.planner().PlanFor(v)).Encode == model.Custom { // which outranks hooks
		return e.reflected(b, v)
	}
	if e.followsV2() { // which goes by the value's own type
		return e.dynamic(b, v)
	}
	if _, ok := v.(json.Marshaler); ok && t.Implements(Dialect.Marshaler) {
		return e.hook(b, model.OwnHook, t, v)
	}
	if _, ok := v.(encoding.TextMarshaler); ok && t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return e.hook(b, model.TextHook, t, v)
	}
	return e.dynamic(b, v)
}

func (e *encoder) hook(b []byte, form model.Form, t reflect.Type, receiver any) ([]byte, *ValueFault) {
	if form == model.TextHook {
		text, err := receiver.(encoding.TextMarshaler).MarshalText()
		if err != nil {
			return b, hookFailed(t, "MarshalText", err)
		}
		return e.string(b, block.Borrow(text))
	}
	raw, err := receiver.(json.Marshaler).MarshalJSON()
	if err != nil {
		return b, hookFailed(t, "MarshalJSON", err)
	}
	if f := jsontoken.Check(raw, 0, e.room); f != nil {
		return b, hookFailed(t, "MarshalJSON", &BadOutput{TokenFault: f, Text: raw})
	}
	if e.followsV2() && !e.html {
		raw = escapeLineSeparators(raw)
	}
	return jsontoken.AppendCompact(b, raw, e.html), e.checkText(block.Borrow(raw))
}

// BadOutput is the error of a MarshalJSON method that returned malformed Text.
type BadOutput struct {
	TokenFault *jsontoken.TokenFault
	Text       []byte
}

func (b *BadOutput) Error() string { return b.TokenFault.Why }
func (b *BadOutput) Unwrap() error { return b.TokenFault.Err }

func hookFailed(t reflect.Type, method string, err error) *ValueFault {
	f := newValueFault(jsontoken.HookFailed, t, fault.Wrap(err, fault.NoOffset))
	f.Found = method
	return f
}

func notFinite(float any) *ValueFault {
	v := reflect.ValueOf(float)
	text := strconv.FormatFloat(v.Float(), 'g', -1, 64)
	f := newValueFault(jsontoken.UnsupportedValue, v.Type(), fault.New(fault.ErrFieldOverflow, fault.NoOffset, "JSON has no %s", text))
	f.Value, f.Found = v, text
	return f
}

func (e *encoder) tooDeep(t reflect.Type) *ValueFault {
	why := "encountered a cycle via " + t.String() + ", or nesting deeper than " + strconv.Itoa(e.MaxDepth())
	f := newValueFault(jsontoken.UnsupportedValue, t, fault.New(fault.ErrLimit, fault.NoOffset, "%s", why))
	f.Value, f.Found = reflect.Zero(t), why
	return f
}
