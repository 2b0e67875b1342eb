package cbor

import (
	"math/big"
	"sync"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/like/fxamacker"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/head"
)

// The rules are made on first use, so that only their callers link them.
var (
	fxamackerOnce sync.Once
	likeFxamacker *options.Like
)

// LikeFxamacker codes types as fxamacker/cbor v2.10.0 does by default: its tags and
// their options, embedding, omitempty, nil, times, hooks, and the types in an any. So
// text hooks are not called, keys match in any letter case, and the first of a
// repeated key wins. Unlike that library, it keeps a time's fraction of a second.
func LikeFxamacker() taut.Option {
	fxamackerOnce.Do(func() {
		dialect := fxamacker.Dialect(*format.Dialect)
		dialect.Retype = fxamackerType
		likeFxamacker = format.Like(dialect)
	})
	return taut.Option(likeFxamacker.Option())
}

// fxamackerType gives a value in an any the type that fxamacker/cbor would.
func fxamackerType(lead byte, v any) any {
	const tagLead, undefined = 0xc0, Simple(23)

	isBignum := lead == tagLead+head.TagBignum || lead == tagLead+head.TagNegativeBignum
	switch v := v.(type) {
	case int64:
		if isBignum {
			return *big.NewInt(v)
		} else if v >= 0 {
			return uint64(v)
		}
	case uint64:
		if isBignum {
			return *new(big.Int).SetUint64(v)
		}
	case Tag:
		if magnitude, ok := v.Content.([]byte); ok && v.Number == head.TagBignum {
			return *new(big.Int).SetBytes(magnitude)
		} else if ok && v.Number == head.TagNegativeBignum {
			n := new(big.Int).SetBytes(magnitude)
			return *n.Not(n)
		}
	case time.Time:
		if lead == tagLead+head.TagTimeEpoch {
			return v.Local()
		}
	case Simple:
		if v == undefined {
			return nil
		}
	case map[string]any:
		m := make(map[any]any, len(v))
		for key, value := range v {
			m[key] = value
		}
		return m
	}
	return v
}
