package head

// The tags that have a meaning here. Only CBOR has tags.
const (
	TagTimeText       = 0
	TagTimeEpoch      = 1
	TagBignum         = 2
	TagNegativeBignum = 3
	TagDecimal        = 4
	TagBigfloat       = 5
	TagRational       = 30
	TagDays           = 100
	TagDate           = 1004
	TagSelfDescribed  = 55799
)

// A target is a set of the kinds of Go value that a tag's content may go into.
type target uint8

const (
	forText target = 1 << iota
	forBytes
	forNumber
	forTime
	forOther

	forAll = forText | forBytes | forNumber | forTime | forOther
)

// A tagMeaning says what becomes of a tag that a type did not ask for. A target
// that neither reads it nor passes over it would get a wrong value, and refuses it.
type tagMeaning struct {
	name             string
	readBy, passedBy target
}

// meaningOf follows IANA's registry. A tag that is not listed here, such as a URI,
// a set or a COSE message, leaves its content meaning what it says.
func meaningOf(number uint64) tagMeaning {
	switch number {
	case TagTimeText, TagTimeEpoch:
		return tagMeaning{"a time", forTime, forAll}
	case TagBignum, TagNegativeBignum:
		return tagMeaning{"a bignum", forAll, 0}
	case TagDecimal:
		return tagMeaning{"a decimal fraction", forNumber, 0}
	case TagBigfloat:
		return tagMeaning{"a bigfloat", forNumber, 0}
	case TagRational:
		return tagMeaning{"a rational number", forNumber, 0}
	case TagDays:
		return tagMeaning{"a date in days", forTime, 0}
	case TagDate:
		return tagMeaning{"a date", forTime, forText | forBytes}
	case 24, 63:
		return tagMeaning{"embedded CBOR", 0, forBytes}
	case 37:
		return tagMeaning{"a binary UUID", 0, forBytes}
	case 48, 52, 54, 260:
		return tagMeaning{"a binary network address", 0, forBytes}
	case 42, 110, 111, 112, 263:
		return tagMeaning{"binary data that is shown as text", 0, forBytes}
	case 33, 34:
		return tagMeaning{"base64 text", 0, forText}
	case 25:
		return tagMeaning{name: "a reference to an earlier string"}
	case 29:
		return tagMeaning{name: "a reference to a shared value"}
	case 26, 27, 283, 1010:
		return tagMeaning{name: "an object with its class"}
	case 38:
		return tagMeaning{name: "text with its language"}
	case 40, 1040:
		return tagMeaning{name: "an array of several dimensions"}
	case 51, 113, 1113:
		return tagMeaning{name: "packed CBOR"}
	case 261:
		return tagMeaning{name: "a network prefix"}
	case 264, 265, 268, 269, 270:
		return tagMeaning{name: "an extended number"}
	case 1001, 1002, 1003:
		return tagMeaning{name: "an extended time, duration or period"}
	case 1<<16 - 1, 1<<32 - 1, 1<<64 - 1:
		return tagMeaning{name: "reserved as invalid"}
	}
	switch {
	case 65 <= number && number <= 87 && number != 68: // 64 and 68 are plain bytes
		return tagMeaning{name: "a typed array"}
	case number == 101 || 121 <= number && number <= 127 || 1280 <= number && number <= 1400:
		return tagMeaning{name: "one of several alternatives"}
	case number == 105 || 57342 <= number && number <= 57599:
		return tagMeaning{name: "a record whose keys stand elsewhere"}
	}
	return tagMeaning{passedBy: forAll}
}
