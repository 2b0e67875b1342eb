package json_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/json"
)

func TestANumberThatMayBeCutShortIsNoPart(t *testing.T) {
	if raw, err := json.Get([]byte(`{"a":12`), "a"); !errors.Is(err, taut.ErrInsufficientData) {
		t.Errorf("Get gives %s, %v", raw, err)
	}
	d := json.NewDecoder(strings.NewReader("[10"))
	_, _ = d.BeginArray()
	if err := d.Decode(new(int)); !errors.Is(err, taut.ErrInsufficientData) {
		t.Errorf("Decode gives %v", err)
	}
}

func TestTheOptionStringAppliesToWhatAStructIsConvertedTo(t *testing.T) {
	type stamped struct {
		At time.Time `json:",string"` //nolint:staticcheck // a conversion makes it a number
	}
	c := json.With(taut.Convert(
		func(at *time.Time) (int64, error) { return at.Unix(), nil },
		func(seconds int64, at *time.Time) error { *at = time.Unix(seconds, 0); return nil }))
	var got stamped
	data, err := c.Marshal(stamped{time.Unix(5, 0)})
	if err = errors.Join(err, c.Unmarshal(data, &got)); err != nil || string(data) != `{"At":"5"}` || got.At.Unix() != 5 {
		t.Errorf("%s reads as %v, %v", data, got, err)
	}
}
