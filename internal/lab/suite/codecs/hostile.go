package codecs

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
)

// A format says how to make hostile messages. A nil function means that the
// format has no such thing.
type format struct {
	// inflate turns a message that holds markedLength elements into a short one
	// that claims hugeLength. It returns nil if it finds no length.
	inflate func(message []byte) []byte

	// nest returns a map that holds a map under one key, and so on.
	nest func(s step, levels int) []byte
}

// A step leads from one level of a nested message to the next.
type step struct {
	key  string
	list bool // the next level is inside an array
}

var unknownField = step{key: "zzz"}

const (
	markedLength = 0x010203
	hugeLength   = 1<<31 - 1
)

var formats = map[string]format{
	MessagePack: {inflateUint32, prefixed("", "\x81", "\xd9", "\x91", "\x80")},
	CBOR:        {inflateUint32, prefixed("", "\xa1", "\x78", "\x81", "\xa0")},
	Binc:        {inflateUint32, prefixed("", "\x75", "\x40", "\x65", "\x74")},
	Simple:      {inflateUint32, prefixed("", "\xf1\x01", "\xd9", "\xe9\x01", "\xf0")},
	Sereal:      {inflateVarint, prefixed("=\xf3rl\x03\x00", "\x51", "\x27", "\x41", "\x50")},
	XDR:         {inflate: inflateUint32},
	JSON:        {nest: nestJSON},
	BSON:        {inflateBSON, nestBSON},
	Protobuf:    {inflate: inflateProtobuf},
	Gob:         {inflate: inflateGob},
	GobStream:   {inflate: inflateGob},
}

func inflateUint32(message []byte) []byte {
	return replaceLength(message, binary.BigEndian.AppendUint32(nil, markedLength), binary.BigEndian.AppendUint32(nil, hugeLength))
}

func inflateVarint(message []byte) []byte {
	return replaceLength(message, binary.AppendUvarint(nil, markedLength), binary.AppendUvarint(nil, hugeLength))
}

func replaceLength(message, marked, huge []byte) []byte {
	before, after, found := bytes.Cut(message, marked)
	if !found {
		return nil
	}
	return slices.Concat(before, huge, after[:min(len(after), 16)])
}

// These formats count bytes, not elements.

func inflateBSON(message []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, hugeLength), message[min(len(message), 4):min(len(message), 64)]...)
}

func inflateProtobuf(message []byte) []byte {
	const firstFieldWithLength = 0x0a
	return append(binary.AppendUvarint([]byte{firstFieldWithLength}, hugeLength), message[:min(len(message), 64)]...)
}

func inflateGob(message []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte{0xfc}, hugeLength), message[:min(len(message), 64)]...)
}

// prefixed nests in a format where a header gives each container's count. Its
// arguments are the headers of a map of one pair, a string with a length byte
// and an array of one element, and then an empty map.
func prefixed(preamble, pair, text, element, empty string) func(step, int) []byte {
	return func(s step, levels int) []byte {
		level := pair + text + string([]byte{byte(len(s.key))}) + s.key
		if s.list {
			level += element
		}
		return []byte(preamble + strings.Repeat(level, levels) + empty)
	}
}

func nestJSON(s step, levels int) []byte {
	opening, closing := "{"+strconv.Quote(s.key)+":", "}"
	if s.list {
		opening, closing = opening+"[", "]}"
	}
	return []byte(strings.Repeat(opening, levels) + "{}" + strings.Repeat(closing, levels))
}

func nestBSON(s step, levels int) []byte {
	key := strings.ToLower(s.key) + "\x00" // as both BSON libraries name a field
	elements := []string{"\x03" + key}
	if s.list {
		elements = []string{"\x04" + key, "\x030\x00"}
	}
	const frame = 5 // a document's length and its closing zero
	size := frame + levels*(len(strings.Join(elements, ""))+frame*len(elements))
	message := make([]byte, 0, size)
	for range levels {
		for _, element := range elements {
			message = append(binary.LittleEndian.AppendUint32(message, uint32(size)), element...)
			size -= frame + len(element)
		}
	}
	return binary.LittleEndian.AppendUint32(message, frame)[:cap(message)]
}
