// Package unknown has no finding, since none of its calls is certain to be wrong.
package unknown

import (
	stdjson "encoding/json"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
)

type Job struct{ Done chan bool }

var replaced = msgpack.With()

func init() { replaced = msgpack.With(msgpack.LikeMsgp()) }

func values(src []byte, v any, err error) {
	_ = msgpack.Unmarshal(src, v)
	_, _ = bitpack.Marshal(v)
	_, _ = msgpack.Marshal(struct{ V any }{Job{}})
	_, _ = msgpack.Marshal(err)
	_, _ = stdjson.Marshal(Job{})
	_ = msgpack.Unmarshal(pair())
}

func pair() ([]byte, *Job) { return nil, nil }

func options(config msgpack.Config, encoder *msgpack.Encoder, option taut.Option, list []taut.Option, key string) {
	_, _ = config.Marshal(Job{})
	_ = encoder.Encode(Job{})
	_, _ = replaced.Marshal(Job{})
	_, _ = msgpack.With(option).Marshal(Job{})
	_, _ = msgpack.With(list...).Marshal(Job{})
	_, _ = msgpack.With(taut.Tags(key)).Marshal(Job{})
	_, _ = msgpack.For[Job](taut.Strict(), msgpack.LikeVmihailenco())
	_, _ = msgpack.Config.Marshal(config, Job{})

	filled := msgpack.Config{}
	fill(&filled)
	_, _ = filled.Marshal(Job{})
}

func fill(*msgpack.Config) {}

func generic[K comparable, T any](src []byte, v T, m map[K]T) {
	_ = json.Unmarshal(src, v)
	_, _ = json.Marshal(m)
	_, _ = bitpack.For[T]()
	_ = bitpack.Unmarshal(src, &v)
}
