package result

// A Fact is one cell of an untimed table. Facts that share suite, workload and
// table are shown together, a library to a line, with lines and columns in the
// order in which they first appear.
type Fact struct {
	Suite    string `json:"suite"`
	Workload string `json:"workload,omitzero"` // empty if the table is about the whole suite
	Table    string `json:"table"`             // its title
	Library  string `json:"library"`
	Column   string `json:"column"`

	// A cell is a number if it has a unit, and otherwise text.
	Value   float64 `json:"value,omitzero"`
	Unit    Unit    `json:"unit,omitzero"`
	Text    string  `json:"text,omitzero"` // a word or two
	Verdict Verdict `json:"verdict,omitzero"`
	Detail  string  `json:"detail,omitzero"` // the long form, such as an error's message
}

// A Unit says how to print a fact's value.
type Unit string

const (
	Bytes       Unit = "B"
	Nanoseconds Unit = "ns"
	Count       Unit = "count"
	Percent     Unit = "%" // 0 to 100
)

// A Verdict says whether a fact is welcome. The zero value is neutral.
type Verdict string

const (
	Good Verdict = "good"
	Bad  Verdict = "bad"
)

// Tables and columns that reports draw conclusions from. Any other title gets
// a plain table.
const (
	// Safety has a column for each bad input, with an outcome ("error",
	// "correct", "panic", "silent truncation", "hang") and a verdict.
	Safety = "Safety"

	// Sizes has the columns Encoded and Compressed, for one message.
	Sizes      = "Size"
	Encoded    = "encoded"
	Compressed = "compressed"

	// LiveHeap has a column for each batch, in order, in Bytes.
	LiveHeap = "Live heap after each batch"

	// LinesWritten has one column: a Count of lines.
	LinesWritten = "Lines that the user writes"
)
