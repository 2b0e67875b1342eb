package main

import (
	"encoding/binary"
	"errors"

	"github.com/taut/taut/bitpack"
)

// A history holds the recent snapshots. The server and each client keep one, so
// that the server can send only what has changed since one that both have.
type history struct {
	codec  *bitpack.Codec[snapshot]
	recent [32]snapshot
	spare  snapshot
	latest uint32 // ticks start at 1
}

func newHistory() (*history, error) {
	codec, err := bitpack.For[snapshot]()
	return &history{codec: codec}, err
}

func (h *history) slot(tick uint32) *snapshot { return &h.recent[tick%uint32(len(h.recent))] }

// now returns the latest snapshot, which is empty at first.
func (h *history) now() *snapshot { return h.slot(h.latest) }

// find returns a tick's snapshot, or nil if that is no longer held.
func (h *history) find(tick uint32) *snapshot {
	if s := h.slot(tick); tick != 0 && s.Tick == tick {
		return s
	}
	return nil
}

// next returns the snapshot of a new tick, for the server to fill.
func (h *history) next() *snapshot {
	h.latest++
	s := h.now()
	s.Tick, s.Avatars = h.latest, s.Avatars[:0]
	return s
}

// appendUpdate writes the latest snapshot for a client that has acknowledged a tick.
func (h *history) appendUpdate(dst []byte, acknowledged uint32) ([]byte, error) {
	base := h.find(acknowledged)
	if base == nil {
		acknowledged = 0 // too old, or none yet: the snapshot goes whole
	}
	return h.codec.AppendDelta(binary.LittleEndian.AppendUint32(dst, acknowledged), base, h.now())
}

// takeUpdate keeps what appendUpdate wrote, unless it came too late to be of use.
func (h *history) takeUpdate(datagram []byte) error {
	if len(datagram) < 4 {
		return errors.New("the update is cut short")
	}
	baseTick := binary.LittleEndian.Uint32(datagram)
	base := h.find(baseTick)
	if base == nil && baseTick != 0 {
		return nil
	}
	_, err := h.codec.DecodeDelta(datagram[4:], base, &h.spare)
	if err == nil && h.spare.Tick > h.latest {
		h.latest = h.spare.Tick // which the next input acknowledges
		*h.now(), h.spare = h.spare, *h.now()
	}
	return err
}
