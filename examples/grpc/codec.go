package main

import (
	"google.golang.org/grpc/encoding"

	"github.com/taut/taut/msgpack"
)

// codec is all that gRPC needs to carry MessagePack. A server picks it for the
// calls that name it, so Protocol Buffers keep working on the same port.
type codec struct{}

func (codec) Name() string                       { return "msgpack" }
func (codec) Marshal(v any) ([]byte, error)      { return msgpack.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return msgpack.Unmarshal(data, v) }

func init() { encoding.RegisterCodec(codec{}) }
