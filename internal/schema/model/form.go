package model

// A Form is the way in which a Go type is coded. Only this file relies on the
// order of the constants: elsewhere, use a switch or one of the predicates.
type Form uint8

const (
	Unsupported Form = iota

	Bool
	Int8
	Int16
	Int32
	Int64
	Uint8
	Uint16
	Uint32
	Uint64
	Int  // as wide as the platform's
	Uint // likewise; uintptr too
	Float32
	Float64
	String
	Bytes
	ByteArray
	Array
	Slice
	Map
	Struct
	OpenStruct // with a map for its unknown members
	Pointer
	Interface

	// Types that a format knows by name.
	Time
	BigInt
	Raw
	Ext
	Tag
	Simple
	Number

	Custom // by the Coder of its Coding

	// Types that code themselves.
	OwnHook // the format's own, such as MarshalCBOR
	ExtHook // the binary pair, as an extension
	BinaryHook
	TextHook
)

// IsSigned reports whether f is a signed integer.
func (f Form) IsSigned() bool { return Int8 <= f && f <= Int64 || f == Int }

// IsInteger reports whether f is an integer, signed or not.
func (f Form) IsInteger() bool { return Int8 <= f && f <= Uint }

// IsNumeric reports whether f is an integer or a float.
func (f Form) IsNumeric() bool { return Int8 <= f && f <= Float64 }

// IsScalar reports whether f is a bool, an integer, a float or a string.
func (f Form) IsScalar() bool { return Bool <= f && f <= String }

// IsBytes reports whether f is a slice or an array of bytes.
func (f Form) IsBytes() bool { return f == Bytes || f == ByteArray }

// IsContainer reports whether f is written as an array or a map.
func (f Form) IsContainer() bool { return Array <= f && f <= OpenStruct }

// IsStruct reports whether f is written member by member.
func (f Form) IsStruct() bool { return f == Struct || f == OpenStruct }

// IsNative reports whether f is a type that the format knows by name.
func (f Form) IsNative() bool { return Time <= f && f <= Number }

// IsHook reports whether f calls a method of the type.
func (f Form) IsHook() bool { return f >= OwnHook }

// IsOpaque reports whether f codes a value as a whole, so that the walkers never
// look at its fields or elements.
func (f Form) IsOpaque() bool { return f >= Time }

// hasParts reports whether a value coded as f holds values of other types.
func (f Form) hasParts() bool { return f.IsBytes() || f.IsContainer() || f == Pointer }
