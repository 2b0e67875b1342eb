package packets

import (
	"runtime"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// Suite is the name of this suite.
const Suite = "packets"

const concurrentPlayers = 1000

// throughputSizes are of whole packets.
var throughputSizes = []int{64, 512, 4 << 10, 64 << 10}

// Register enters e in every comparison but that of headers.
func Register(e Entry) {
	harness.Register(Suite, func(plan *harness.Plan) {
		p := planner{plan, &e}
		p.cycles()
		p.fields()
		p.throughput()
	})
}

func named(workload string) harness.Case { return harness.Case{Workload: workload} }

func onEveryCore(workload string) harness.Case {
	return harness.Case{Workload: workload, Goroutines: runtime.GOMAXPROCS(0)}
}

func (p planner) fields() {
	eachWay := []string{result.Encode, result.Decode}
	oneByte := uniform(p, source.byte, func(c *Codecs) Codec[Byte] { return c.Byte })
	row := uniform(p, source.row, func(c *Codecs) Codec[Row] { return c.Row })

	oneByte.inMemory(named("byte"), eachWay...)
	uniform(p, source.short, func(c *Codecs) Codec[Short] { return c.Short }).inMemory(named("uint16"), eachWay...)
	uniform(p, source.word, func(c *Codecs) Codec[Word] { return c.Word }).inMemory(named("uint32"), eachWay...)
	uniform(p, source.long, func(c *Codecs) Codec[Long] { return c.Long }).inMemory(named("uint64"), eachWay...)
	uniform(p, source.text, func(c *Codecs) Codec[Text] { return c.Text }).inMemory(named("string"), eachWay...)
	chunks(p, 1<<10).inMemory(named("bytes-1KiB"), eachWay...)
	row.inMemory(named("several"), eachWay...)
	row.inMemory(onEveryCore("several"), eachWay...)
	uniform(p, source.table, func(c *Codecs) Codec[Table] { return c.Table }).inMemory(named("1000-fields"), eachWay...)
	oneByte.inMemory(named("opcode"), result.EncodeFresh)
}

func (p planner) players() workload[Player] {
	return uniform(p, source.player, func(c *Codecs) Codec[Player] { return c.Player })
}

func (p planner) cycles() {
	small := uniform(p, source.move, func(c *Codecs) Codec[Move] { return c.Move })
	large := uniform(p, source.zone, func(c *Codecs) Codec[Zone] { return c.Zone })

	p.players().inMemory(named("player"), result.RoundTrip, result.Encode, result.Decode)
	small.inMemory(named("small"), result.RoundTrip)
	large.inMemory(named("large"), result.RoundTrip)
	small.inMemory(onEveryCore("small"), result.RoundTrip)
	p.players().inMemory(onEveryCore("player"), result.RoundTrip)
	large.inMemory(onEveryCore("large"), result.RoundTrip)
	chunks(p, 10<<10).inMemory(named("payload-10KiB"), result.RoundTrip)
	mixture(p, stress).inMemory(named("stress"), result.RoundTrip)
}

func (p planner) throughput() {
	for _, size := range throughputSizes {
		chunks(p, size-chunkHeader).inMemory(harness.Case{Workload: "throughput", Size: size}, result.RoundTrip)
	}
	mixture(p, realistic).inMemory(named("throughput-mix"), result.RoundTrip, result.Encode, result.Decode)
	crowd := p.players()
	crowd.batch = 3 * rotation // or starting the goroutines would cost more than their work
	crowd.inMemory(harness.Case{Workload: "throughput-players", Goroutines: concurrentPlayers}, result.RoundTrip)

	for _, size := range throughputSizes {
		chunks(p, size-chunkHeader).overTCP(harness.Case{Workload: "tcp", Size: size})
	}
	mixture(p, realistic).overTCP(named("tcp-mix"))
	p.players().overTCP(harness.Case{Workload: "tcp-players", Goroutines: concurrentPlayers})
}

// RegisterCopy enters one copy of a packet's bytes, which no library can beat.
func RegisterCopy() {
	harness.Register(Suite, func(p *harness.Plan) {
		for _, size := range throughputSizes {
			c := harness.Case{Workload: "throughput", Size: size, Operation: result.RoundTrip, Role: result.Limit}
			p.Time(c, func() (harness.Op, error) {
				wires := newScript(newSource(p.Seed).chunks(size - chunkHeader)).wires
				dst, at := make([]byte, size), 0
				run := func(n int) {
					for range n {
						at ^= 1
						copy(dst, wires[at])
					}
				}
				check := func() error { return compare("copied", dst, wires[at]) }
				return harness.Op{Run: run, Check: check, Bytes: size, Note: "one copy; a round trip needs two"}, nil
			})
		}
	})
}
