package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"math"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/schema/model/modeltest"
	"github.com/taut/taut/json"
)

func TestMarshalIndentAgreesWithEncodingJSON(t *testing.T) {
	m := modeltest.New(1)
	values := []any{nil, `[{"a":\,`, []int{}, map[string]any{"a": struct{}{}, "b": [][]int{{}, {1}}}, json.RawMessage(` [ 1, { } ] `)}
	for range 200 {
		values = append(values, m.Value(m.Type(3)))
	}
	for _, v := range values {
		for _, layout := range [][2]string{{"", ""}, {"", "\t"}, {" ", "  "}, {"> ", "."}} {
			want, _ := stdjson.MarshalIndent(v, layout[0], layout[1])
			if got, err := json.MarshalIndent(v, layout[0], layout[1]); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("with %q: %v\n%s\nwant\n%s", layout, err, got, want)
			}
		}
	}
}

func TestMarshalIndentTakesOptionsAndOwnsItsResult(t *testing.T) {
	got, err := json.With(taut.NilAsEmpty()).MarshalIndent([][]int{nil}, "", " ")
	if failed, err := json.MarshalIndent([]float64{1, 2, math.NaN()}, "", " "); failed != nil || !errors.As(err, new(*json.UnsupportedValueError)) {
		t.Errorf("NaN gives %q, %v", failed, err)
	}
	if string(got) != "[\n []\n]" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
