package workload

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestMessagesAreManyAndDifferent(t *testing.T) {
	for _, m := range Messages {
		values, again, others := m.Values(1), m.Values(1), m.Values(2)
		texts := map[string]bool{}
		for i, v := range values {
			if !reflect.DeepEqual(v.Interface(), again[i].Interface()) {
				t.Fatalf("%s: one seed gave two values", m.Name)
			}
			text, err := json.Marshal(v.Interface())
			if err != nil {
				t.Fatal(err)
			}
			texts[string(text)] = true
		}
		if len(texts) < max(32, len(values)*9/10) {
			t.Errorf("%s: %d of %d values differ", m.Name, len(texts), len(values))
		}
		if reflect.DeepEqual(values[0].Interface(), others[0].Interface()) {
			t.Errorf("%s: two seeds gave one value", m.Name)
		}
	}
}

// Generated code would run behind Marshal, in the rows that claim to have none.
func TestMessagesHaveNoGeneratedCode(t *testing.T) {
	for _, m := range Messages {
		if typ := reflect.PointerTo(m.Values(1)[0].Type()); typ.NumMethod() > 0 {
			t.Errorf("%v has the method %s", typ, typ.Method(0).Name)
		}
	}
}
