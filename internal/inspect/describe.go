package inspect

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/walk"
)

// maxText is how many characters of a string or a number are shown.
const maxText = 120

// maxBignum is the most bytes whose digits are worked out, which is slow.
const maxBignum = 4096

// describe says what t means. Whatever comes from the input is escaped.
func describe(t *walk.Token) (string, *fault.Fault) {
	text := describeKind(t)
	switch {
	case t.IsTime():
		// Content that does not suit its tag is still well-formed CBOR.
		if v, f := t.Time(); f == nil && t.Kind != head.String {
			text += " " + v.Format("("+time.RFC3339Nano+")")
		} else if f != nil && !t.Tagged {
			return "", f
		}
	case t.Tagged && t.Kind == head.Bytes && len(t.Data) <= maxBignum:
		switch v := new(big.Int).SetBytes(t.Data); t.Tag {
		case head.TagNegativeBignum:
			v.Not(v)
			fallthrough
		case head.TagBignum:
			text += " (" + shorten(v.String()) + ")"
		}
	}
	return text, nil
}

func describeKind(t *walk.Token) string {
	switch t.Kind {
	case head.Nil:
		return "null"
	case head.Undefined:
		return "undefined"
	case head.Bool:
		return strconv.FormatBool(t.Arg != 0)
	case head.Float32, head.Float64:
		return describeFloat(t)
	case walk.Numeral:
		return shorten(string(t.Data))
	case head.String:
		return describeString(t.Data)
	case head.Bytes:
		return count(uint64(len(t.Data)), "byte")
	case head.Array, head.Map:
		return describeContainer(t)
	case head.Break:
		return "end"
	case head.Ext:
		return fmt.Sprintf("extension %d, %s", t.Ext, count(uint64(len(t.Data)), "byte"))
	case head.Time:
		return "time"
	case head.Tag:
		return fmt.Sprint("tag ", t.Arg, tagNames[t.Arg])
	case head.Simple:
		return fmt.Sprint("simple value ", t.Arg)
	default:
		return t.NumberText()
	}
}

var tagNames = map[uint64]string{
	head.TagTimeText:       " (time as text)",
	head.TagTimeEpoch:      " (time in seconds)",
	head.TagBignum:         " (bignum)",
	head.TagNegativeBignum: " (negative bignum)",
	head.TagDecimal:        " (decimal fraction)",
	head.TagBigfloat:       " (bigfloat)",
	head.TagRational:       " (rational number)",
	head.TagDays:           " (date in days)",
	head.TagDate:           " (date as text)",
	head.TagSelfDescribed:  " (this is CBOR)",
}

func describeFloat(t *walk.Token) string {
	text := t.NumberText()
	if strings.Trim(text, "-0123456789") == "" {
		text += ".0"
	}
	return text
}

func describeString(data []byte) string {
	text := fmt.Sprintf("%.*q", maxText, data)
	if utf8.RuneCount(data) > maxText {
		text += fmt.Sprintf("... (%d bytes)", len(data))
	}
	if !utf8.Valid(data) {
		text += " (not UTF-8)"
	}
	return text
}

func describeContainer(t *walk.Token) string {
	name, unit := "array", "element"
	if t.Kind == head.Map {
		name, unit = "map", "pair"
	}
	switch {
	case t.Format == walk.JSON && t.Kind == head.Map:
		return "object"
	case t.Open:
		return name
	}
	return name + ", " + count(t.Arg, unit)
}

func count(n uint64, unit string) string {
	if n != 1 {
		unit += "s"
	}
	return fmt.Sprint(n, " ", unit)
}

func shorten(number string) string {
	if len(number) > maxText {
		return number[:maxText] + "..."
	}
	return number
}
