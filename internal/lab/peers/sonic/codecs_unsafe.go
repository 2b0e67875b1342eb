package sonic

import (
	"unsafe"

	"github.com/bytedance/sonic"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Unmarshal copies its input to a string first. Given a string, sonic reads it in place.
var borrowing = codecs.Codec{
	Variant:    "nocopy",
	Format:     codecs.JSON,
	DecodeOnly: true,
	Marshal:    sonic.Marshal,
	Unmarshal: func(src []byte, v any) error {
		return sonic.UnmarshalString(unsafe.String(unsafe.SliceData(src), len(src)), v)
	},
}
