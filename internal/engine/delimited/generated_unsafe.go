package delimited

import (
	"reflect"
	"time"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// This file is where generated code enters the walker, in the middle of a
// message and under the default options. Room is how many more containers may
// open.

var defaults Settings

func midway(room int) encoder {
	return encoder{Settings: &defaults, room: room, hops: options.DefaultMaxDepth, html: true}
}

// AppendDynamic appends v.
func AppendDynamic(b []byte, v any, room int) ([]byte, *Failure) {
	e := midway(room)
	out, f := e.dynamic(b, v)
	return e.finish(b, out, f)
}

// AppendHook appends what the method of v that form names gives.
func AppendHook(b []byte, form model.Form, v any, room int) ([]byte, *Failure) {
	e := midway(room)
	return e.hook(b, form, nil, v)
}

// AppendTime appends *t.
func AppendTime(b []byte, t *time.Time) ([]byte, *Failure) {
	e := midway(0)
	return e.time(b, t)
}

// Begin returns a Decoder for the first value of src. Call End afterwards.
func Begin(src []byte) *Decoder { return defaults.begin(src, jsontoken.Start(src)) }

// End gives d up, and returns where the value ends.
func (d *Decoder) End() (int, *fault.Fault) {
	n, f := d.Pos(), d.Finish(false)
	d.release()
	if f != nil {
		return 0, &f.Fault
	}
	return n, nil
}

// Dynamic reads into what v points at, as a ",string" member if quoted.
func (d *Decoder) Dynamic(v any, quoted bool) {
	p, ptr := d.planner.Plan(reflect.TypeOf(v)).Elem, reflect.ValueOf(v).UnsafePointer()
	if quoted {
		d.quoted(p, ptr)
	} else {
		d.value(p, ptr)
	}
}

// Blocks returns the allocators of this call.
func (d *Decoder) Blocks() (*block.Pool, *block.Typed[string]) { return &d.pool, &d.slices.Strings }
