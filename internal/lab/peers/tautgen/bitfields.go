package tautgen

import (
	_ "embed"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/bitfields"
)

// The loops are spelled out for each type, as a user's would be: generic ones
// would call the methods through a dictionary.

//go:embed bitfields.go
var bitfieldsSource string

func init() {
	harness.Register(bitfields.Suite, func(p *harness.Plan) {
		label := bitfields.Label{Variant: "generated", Lines: bitfields.Lines(bitfieldsSource, "appendPackets", "decodePackets")}
		bitfields.Add(p, bitfields.Packets, bitfields.Entry[bitfields.Packet]{Label: label, Encode: appendPackets, Decode: decodePackets})
		bitfields.Add(p, bitfields.Headers, bitfields.Entry[bitfields.Header]{Label: label, Encode: appendHeaders, Decode: decodeHeaders})
		bitfields.Add(p, bitfields.Readings, bitfields.Entry[bitfields.Reading]{Label: label, Encode: appendReadings, Decode: decodeReadings})
	})
}

func appendPackets(dst []byte, vs []bitfields.Packet) (_ []byte, err error) {
	for i := range vs {
		if dst, err = (*genPacket)(&vs[i]).AppendBits(dst); err != nil {
			break
		}
	}
	return dst, err
}

func decodePackets(src []byte, vs []bitfields.Packet) error {
	for i := range vs {
		n, err := (*genPacket)(&vs[i]).DecodeBits(src)
		if err != nil {
			return err
		}
		src = src[n:]
	}
	return nil
}

func appendHeaders(dst []byte, vs []bitfields.Header) (_ []byte, err error) {
	for i := range vs {
		if dst, err = (*genHeader)(&vs[i]).AppendBits(dst); err != nil {
			break
		}
	}
	return dst, err
}

func decodeHeaders(src []byte, vs []bitfields.Header) error {
	for i := range vs {
		n, err := (*genHeader)(&vs[i]).DecodeBits(src)
		if err != nil {
			return err
		}
		src = src[n:]
	}
	return nil
}

func appendReadings(dst []byte, vs []bitfields.Reading) (_ []byte, err error) {
	for i := range vs {
		if dst, err = (*genReading)(&vs[i]).AppendBits(dst); err != nil {
			break
		}
	}
	return dst, err
}

func decodeReadings(src []byte, vs []bitfields.Reading) error {
	for i := range vs {
		n, err := (*genReading)(&vs[i]).DecodeBits(src)
		if err != nil {
			return err
		}
		src = src[n:]
	}
	return nil
}
