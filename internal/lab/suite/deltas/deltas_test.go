package deltas

import (
	"slices"
	"testing"

	"github.com/taut/taut/bitpack"
)

func TestAnEntryThatSendsNothingIsRefused(t *testing.T) {
	_, err := play(1, func() (Entry, error) {
		return Entry{
			Encode: func(dst []byte, _, _ *World) ([]byte, error) { return dst, nil },
			Decode: func(_ []byte, base, w *World) error {
				*w = World{base.Tick + 1, base.Entities}
				return nil
			},
		}, nil
	})
	if err == nil {
		t.Error("a receiver that keeps its base passed")
	}
}

func TestTheWorldIsAsDescribed(t *testing.T) {
	worlds := history(1)
	for i, w := range worlds[1:] {
		wire, err := bitpack.Marshal(&w)
		if err != nil || len(wire) != HeadBytes+population*EntityBytes {
			t.Fatalf("tick %d takes %d bytes: %v", w.Tick, len(wire), err)
		}
		changed := slices.DeleteFunc(slices.Clone(w.Entities), func(e Entity) bool { return slices.Contains(worlds[i].Entities, e) })
		if len(changed) < moving-turnover || len(changed) > moving+turnover {
			t.Errorf("tick %d has %d new or changed entities", w.Tick, len(changed))
		}
	}
}

func TestDeltasTakeATwentiethOfSnapshots(t *testing.T) {
	g, err := play(1, func() (Entry, error) {
		codec, err := bitpack.For[World]()
		return Entry{codec.AppendDelta, func(src []byte, base, w *World) error {
			_, err := codec.DecodeDelta(src, base, w)
			return err
		}}, err
	})
	if err != nil {
		t.Fatal(err)
	}
	if limit := (HeadBytes + population*EntityBytes) / 20.0; g.meanBytes > limit {
		t.Errorf("a tick takes %.0f bytes, want at most %.0f", g.meanBytes, limit)
	}
}
