package harness

import "github.com/taut/taut/internal/lab/result"

// Settings are the flags of a run that suites act on.
type Settings struct {
	Seed    uint64
	Full    bool   // add the largest sizes
	Depth   int    // of recursive workloads
	File    string // absolute path of the user's JSON document, or empty
	Type    string // the name of the user's type, or empty
	Samples string // absolute path of values for the user's type, or empty
}

// A Plan collects one library's cases in one suite.
type Plan struct {
	Settings
	Library string

	suite  string
	worker *worker
}

type registration struct {
	suite string
	plan  func(*Plan)
}

var registered []registration

// Register adds cases to a suite. Every process of the worker calls plan, so it
// must be quick and list the same cases each time: make data inside the
// functions that it hands over, which are called only when they are needed.
func Register(suite string, plan func(*Plan)) {
	registered = append(registered, registration{suite, plan})
}

// Time adds a timed case. An error or a panic, in prepare or later, becomes the
// row's reason. The Op is dropped when its comparison ends, so that its data
// does not weigh on the next.
func (p *Plan) Time(c Case, prepare func() (Op, error)) {
	p.add(c, Timed, task{prepare: prepare})
}

// Probe adds an untimed case, which runs once in the worker. The driver fills
// in what its facts leave empty of suite, workload, library, table and column.
// For a fact about the whole suite, leave the case's workload empty.
func (p *Plan) Probe(c Case, probe func() ([]result.Fact, error)) {
	p.add(c, Probed, task{probe: probe})
}

// Isolate adds an untimed case that runs in a new process under caps on memory
// and time: for hostile input, and for what needs a fresh heap or a first call.
// If it does not return, the result is a bad fact that says how: "panic",
// "hang", "out of memory" or "crash".
func (p *Plan) Isolate(c Case, probe func() ([]result.Fact, error)) {
	p.add(c, Isolated, task{probe: probe})
}

// Offer shows other libraries the bytes that this one writes for c's workload.
// All offers are made before any case runs. One that fails is left out.
func (p *Plan) Offer(c Case, encode func() ([]byte, error)) {
	p.add(c, Offered, task{offer: encode})
}

// An Offer is what one library wrote for a workload.
type Offer struct {
	Case
	Library string
	Data    []byte
}

// Offers returns what all libraries, this one too, have offered for a workload
// in a format, sorted by library and variant. Call it from inside a case.
func (p *Plan) Offers(workload, format string) ([]Offer, error) {
	return readOffers(p.worker.config.offerDir(p.suite, workload, format))
}

// Reject stops the whole run over a mistake of the user's that no library can
// get past, such as a bad sample. Call it from the function given to Register.
func (p *Plan) Reject(err error) {
	p.worker.rejection = err.Error()
}

func (p *Plan) add(c Case, kind Kind, t task) {
	t.Listing = Listing{Case: c, Suite: p.suite, Kind: kind}
	p.worker.tasks = append(p.worker.tasks, &t)
}
