package codecs

import (
	"bytes"
	"encoding/gob"
	"slices"
	"strings"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// offer shows the other libraries this entry's messages.
func (e *entry) offer() ([]byte, error) {
	t, err := e.roundTrip()
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	err = gob.NewEncoder(&packed).Encode(t.messages)
	return packed.Bytes(), err
}

func (e *entry) readOffer(offer harness.Offer) (messages [][]byte, changes []string, err error) {
	if err := gob.NewDecoder(bytes.NewReader(offer.Data)).Decode(&messages); err != nil {
		return nil, nil, err
	}
	changes, err = e.readsAll(messages)
	return messages, changes, err
}

// offers returns what the libraries of the entry's format wrote, if it has company.
func (e *entry) offers() ([]harness.Offer, error) {
	if e.Format == "" {
		return nil, nil
	}
	offers, err := e.plan.Offers(e.workload.name, e.Format)
	if len(offers) == 1 && offers[0].Entry(offers[0].Library) == e.name() {
		offers = nil
	}
	return offers, err
}

// commonMessages returns what the entry's decoder is timed on: the same bytes
// as the others of its format, or its own if it cannot read those.
func (e *entry) commonMessages() (messages [][]byte, notes []string, err error) {
	if e.workload.text != nil {
		messages = [][]byte{bytes.Clone(e.workload.text)}
		notes, err = e.readsAll(messages)
		return messages, notes, err
	}
	own, err := e.roundTrip()
	if err != nil {
		return nil, nil, err
	}
	offers, err := e.offers()
	if err != nil || len(offers) == 0 {
		return own.messages, own.changes, err
	}
	reference := offers[max(slices.IndexFunc(offers, func(o harness.Offer) bool { return o.Role == result.Baseline }), 0)]
	if common, _, err := e.readOffer(reference); err == nil {
		return common, own.changes, nil
	}
	why := "timed on its own bytes, as it cannot read those of " + reference.Entry(reference.Library)
	return own.messages, append([]string{why}, own.changes...), nil
}

// readOthers is the entry's line in the table of who reads whom.
func (e *entry) readOthers() ([]result.Fact, error) {
	offers, err := e.offers()
	var facts []result.Fact
	for _, offer := range offers {
		_, changes, err := e.readOffer(offer)
		fact := result.Fact{Text: "yes", Verdict: result.Good, Detail: strings.Join(changes, "; ")}
		if err != nil {
			fact = result.Fact{Text: outcomeOf(err), Verdict: result.Bad, Detail: err.Error()}
		}
		fact.Column = offer.Entry(offer.Library)
		facts = append(facts, fact)
	}
	return facts, err
}
