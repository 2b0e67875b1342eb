package msgpack

import (
	"sync"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/like/msgp"
	"github.com/taut/taut/internal/like/vmihailenco"
	"github.com/taut/taut/internal/options"
)

// Each set of rules is made on first use, so that only its callers link it.
var (
	vmihailencoOnce, msgpOnce sync.Once
	likeVmihailenco, likeMsgp *options.Like
)

// LikeVmihailenco codes types as vmihailenco/msgpack v5.4.1 does by default: its tags
// and their options, embedding, omitempty, nil, times, hooks, and the types in an any.
//
// A type with EncodeMsgpack or MarshalMsgpack, or their twins, is
// [taut.ErrUnsupportedType] until a conversion covers it. taut cannot call the first,
// nor tell whether the second belongs to a registered extension.
func LikeVmihailenco() taut.Option {
	vmihailencoOnce.Do(func() { likeVmihailenco = format.Like(vmihailenco.Dialect(*format.Dialect)) })
	return taut.Option(likeVmihailenco.Option())
}

// LikeMsgp codes types as the code that tinylib/msgp v1.6.5 generates does, where no
// directive applies. MarshalMsg, UnmarshalMsg and the methods of msgp.Extension are
// always called, so delete a generated file to hand its types' fields to taut.
func LikeMsgp() taut.Option {
	msgpOnce.Do(func() {
		likeMsgp = format.Like(msgp.Dialect(*format.Dialect))
		likeMsgp.NilAsEmpty = true
	})
	return taut.Option(likeMsgp.Option())
}
