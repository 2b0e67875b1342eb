package workload

// The documents hold only what encoding/json decodes into an interface, so
// their numbers are all float64. Each is 100 to 200 KB of JSON.

// NewTextDocument returns a feed of posts: mostly strings, some with escapes.
func NewTextDocument(seed uint64) any {
	s := newSource(seed)
	return map[string]any{"posts": list(200, func() any {
		return map[string]any{
			"title":  s.text(s.between(3, 8)),
			"body":   s.text(s.between(10, 80)),
			"url":    "https://example.com/" + s.word() + "/" + s.word(),
			"topics": list(s.between(1, 4), func() any { return s.word() }),
			"author": map[string]any{"name": s.text(2), "about": s.words(12), "verified": s.flag()},
			"parent": nil,
		}
	})}
}

// NewIntegerDocument returns a catalogue: small objects full of whole numbers.
func NewIntegerDocument(seed uint64) any {
	s := newSource(seed)
	number := func(bits int) any { return float64(s.unsigned(bits)) }
	return map[string]any{"products": list(400, func() any {
		return map[string]any{
			"id":      number(40),
			"updated": float64(s.unixSeconds()),
			"related": list(s.between(4, 20), func() any { return number(32) }),
			"stock": list(s.between(1, 6), func() any {
				return map[string]any{"site": number(12), "count": number(16), "change": float64(s.signed(10))}
			}),
		}
	})}
}

// NewFloatDocument returns map outlines: long arrays of coordinate pairs.
func NewFloatDocument(seed uint64) any {
	s := newSource(seed)
	return map[string]any{"shapes": list(40, func() any {
		return map[string]any{
			"name":    s.word(),
			"outline": list(s.between(50, 150), func() any { return []any{s.measure(), s.measure() / 2} }),
		}
	})}
}
