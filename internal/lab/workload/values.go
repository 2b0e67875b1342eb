package workload

import "fmt"

// DefaultDepth is the number of levels below the root of Nested and Dynamic.
const DefaultDepth = 2

const (
	recordCount = 1000
	childCount  = 3
)

// NewSmall returns the value of the workload "small".
func NewSmall(seed uint64) Small {
	s := newSource(seed)
	return Small{
		Name:     s.words(2),
		Born:     s.unixSeconds(),
		Phone:    fmt.Sprintf("555-%07d", s.IntN(1e7)),
		Siblings: s.IntN(5),
		Married:  s.flag(),
		Balance:  s.price(),
	}
}

// NewRecords returns the value of the workload "records".
func NewRecords(seed uint64) Records {
	return Records{Rows: list(recordCount, newSource(seed).record)}
}

func (s source) record() Record {
	return Record{
		ID:      s.unsigned(48),
		Name:    s.words(2),
		Email:   s.word() + "." + s.word() + "@example.com",
		Age:     int32(s.between(18, 90)),
		Score:   s.price(),
		Active:  s.flag(),
		Created: s.unixSeconds(),
		Tags:    list(s.between(1, 5), s.word),
		Visits:  list(s.between(1, 8), func() int32 { return int32(s.unsigned(20)) }),
		Address: Address{
			Street: fmt.Sprintf("%d %s", s.between(1, 999), s.words(2)),
			City:   s.word(),
			Zip:    uint32(s.between(10000, 99999)),
		},
	}
}

// NewUntyped returns the value of the workload "untyped": NewRecords as maps
// and slices of any.
func NewUntyped(seed uint64) any {
	var rows []any
	for _, r := range NewRecords(seed).Rows {
		visits := make([]any, len(r.Visits))
		for i, v := range r.Visits {
			visits[i] = int64(v)
		}
		tags := make([]any, len(r.Tags))
		for i, tag := range r.Tags {
			tags[i] = tag
		}
		rows = append(rows, map[string]any{
			"ID": int64(r.ID), "Name": r.Name, "Email": r.Email, "Age": int64(r.Age),
			"Score": r.Score, "Active": r.Active, "Created": r.Created, "Tags": tags, "Visits": visits,
			"Address": map[string]any{"Street": r.Address.Street, "City": r.Address.City, "Zip": int64(r.Address.Zip)},
		})
	}
	return map[string]any{"Rows": rows}
}

// NewNested returns the value of the workload "nested", with depth levels of
// three children each below the root.
func NewNested(seed uint64, depth int) Nested { return *newSource(seed).nested(depth) }

func (s source) nested(depth int) *Nested {
	n := &Nested{
		Scalars:  s.scalars(),
		Text:     s.text(12),
		Blob:     s.bytes(s.between(16, 48)),
		Words:    list(s.between(3, 6), func() string { return s.text(1) }),
		Integers: list(s.between(6, 12), func() int64 { return s.signed(64) }),
		Floats:   list(s.between(4, 8), s.awkwardFloat),
		Flags:    list(4, s.flag),
		Counts:   table(s, 4, func() int64 { return s.signed(32) }),
		Labels:   table(s, 3, func() string { return s.text(2) }),
		Points:   table(s, 2, s.point),
		Origin:   s.point(),
		Filled:   new(s.point()),
		Limit:    new(s.signed(40) | 1),
	}
	if depth > 0 {
		n.Children = list(childCount, func() *Nested { return s.nested(depth - 1) })
	}
	return n
}

func (s source) scalars() Scalars {
	return Scalars{
		Bool: s.flag(),
		Int:  int(s.signed(32)), Int8: int8(s.signed(8)), Int16: int16(s.signed(16)),
		Int32: int32(s.signed(32)), Int64: s.signed(64),
		Uint: uint(s.unsigned(32)), Uint8: uint8(s.unsigned(8)), Uint16: uint16(s.unsigned(16)),
		Uint32:  uint32(s.unsigned(32)),
		Uint64:  s.unsigned(63), // BSON has no room for the top bit
		Float32: float32(s.measure()), Float64: s.awkwardFloat(),
	}
}

func (s source) point() Point { return Point{X: s.measure(), Y: s.price(), Label: s.word()} }

// NewDynamic returns the second form of "nested", with interfaces and times.
func NewDynamic(seed uint64, depth int) Dynamic { return *newSource(seed).dynamic(depth) }

func (s source) dynamic(depth int) *Dynamic {
	d := &Dynamic{
		Node:    *s.nested(0),
		Any:     s.scalar(),
		List:    list(4, s.scalar),
		Object:  table(s, 4, s.scalar),
		At:      s.time(),
		History: list(3, s.time),
	}
	if depth > 0 {
		d.Children = list(childCount, func() *Dynamic { return s.dynamic(depth - 1) })
	}
	return d
}

// NewFlat returns the smaller value of the codegen suite.
func NewFlat(seed uint64) Flat {
	s := newSource(seed)
	return Flat{
		Name:   s.words(3),
		Data:   s.bytes(32),
		Ports:  table(s, 4, func() uint16 { return uint16(s.unsigned(16)) }),
		Status: s.status(),
		Count:  int(s.signed(16)),
		Serial: s.Uint32(),
		Stamp:  s.unixSeconds(),
	}
}

func (s source) status() Status {
	return Status{Ready: s.flag(), Load: s.measure(), Trend: int8(s.signed(8)), Total: s.unsigned(63)}
}

// NewLarge returns the larger value of the codegen suite.
func NewLarge(seed uint64) Large {
	s := newSource(seed)
	total := func() uint64 { return s.unsigned(63) }
	return Large{
		Name:   s.words(6),
		Data:   s.bytes(256),
		Totals: table(s, 12, total),
		Deltas: table(s, 6, func() []int8 { return list(12, func() int8 { return int8(s.signed(8)) }) }),
		Ratio:  s.measure(),
		Status: s.status(),
		Details: Details{
			IDs:    list(32, total),
			Extra:  table(s, 6, s.scalar),
			Note:   s.text(20),
			Weight: float32(s.price()),
		},
	}
}
