package workload

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// A Message is one workload of the suite messages.
type Message struct {
	Name string // that of its subject

	// Values returns so many different values that a CPU cannot learn their
	// branches by heart. Each is addressable.
	Values func(seed uint64) []reflect.Value
}

// Messages lists the workloads of the suite messages.
var Messages = []Message{
	message("vote", 1024, source.vote),
	message("call", 256, source.call),
	message("trip", 256, source.trip),
	message("access", 128, source.access),
	message("book", 64, source.book),
	message("pod", 64, source.pod),
	message("issue", 128, source.issue),
	message("meeting", 128, source.meeting),
	message("request", 64, source.request),
	message("event", 128, source.event),
	message("embedding", 32, source.embedding),
	message("batch", 32, source.batch),
	message("article", 32, source.article),
	message("thread", 32, func(s source) Comment { return s.comment(4) }),
}

func message[T any](name string, n int, next func(source) T) Message {
	return Message{name, func(seed uint64) []reflect.Value {
		s := newSource(seed)
		return list(n, func() reflect.Value { return reflect.ValueOf(new(next(s))).Elem() })
	}}
}

func (s source) vote() Vote {
	return Vote{Term: s.unsigned(12), From: uint32(s.between(1, 7)), Index: s.unsigned(36), Pre: s.flag()}
}

func (s source) call() Call {
	return Call{
		Version: "2.0",
		ID:      s.IntN(5000),
		Method:  "textDocument/" + s.oneOf("hover", "definition", "completion", "references", "signatureHelp"),
		Params: CallParams{
			Document: Document{"file://" + s.path() + ".go"},
			Position: Position{Line: uint32(s.unsigned(11)), Character: uint32(s.IntN(100))},
		},
	}
}

func (s source) trip() Trip {
	cents := func(most int) float64 { return float64(s.IntN(most)) / 100 }
	t := Trip{
		Vendor: int32(s.between(1, 2)), Pickup: s.unixSeconds(), Passengers: int32(s.between(1, 6)),
		Distance: cents(2000), RateCode: int32(s.between(1, 6)), Forwarded: s.oneOf("N", "N", "N", "Y"),
		From: int32(s.between(1, 265)), To: int32(s.between(1, 265)), Payment: int32(s.between(1, 4)),
		Fare: cents(7000), Extra: float64(s.IntN(8)) / 2, Tax: 0.5, Tip: mostly(s, cents(1500)),
		Tolls: rarely(s, 6.94), Improvement: 1, Congestion: mostly(s, 2.5), Airport: rarely(s, 1.75),
	}
	t.Dropoff = t.Pickup + s.Int64N(3600)
	t.Total = math.Round(100*(t.Fare+t.Extra+t.Tax+t.Tip+t.Tolls+t.Improvement+t.Congestion+t.Airport)) / 100
	return t
}

func (s source) access() Access {
	seconds := func(bits int) float64 { return float64(s.unsigned(bits)) / 1000 }
	status, domain := pick(s, []int{200, 200, 200, 200, 204, 301, 404, 502}), s.word()+".example.com"
	return Access{
		Type: s.oneOf("https", "h2"), Time: s.time(), Balancer: "app/" + s.word() + "/" + s.hex(8),
		ClientIP: s.address(), ClientPort: uint16(s.between(1024, 65535)),
		TargetIP: s.address(), TargetPort: pick(s, []uint16{80, 8080}),
		RequestTime: seconds(3), TargetTime: seconds(12), ResponseTime: seconds(2),
		Status: status, TargetStatus: status, Received: int64(s.unsigned(14)), Sent: int64(s.unsigned(22)),
		Verb: s.verb(), URL: "https://" + domain + s.path() + rarely(s, "?q="+s.word()+"&page=2"),
		Protocol: s.oneOf("HTTP/1.1", "HTTP/2.0"), Agent: s.agent(),
		Cipher: s.oneOf("ECDHE-RSA-AES128-GCM-SHA256", "TLS_AES_128_GCM_SHA256"), TLS: s.oneOf("TLSv1.2", "TLSv1.3"),
		Group: "targetgroup/" + s.word() + "/" + s.hex(8), Trace: "Root=1-" + s.hex(4) + "-" + s.hex(12),
		Domain: domain, Priority: s.IntN(20), Actions: s.oneOf("forward", "waf,forward", "authenticate,forward"),
		Redirect: rarely(s, "https://"+domain+s.path()), Error: rarely(s, "AuthInvalidCookie"), Class: rarely(s, "Ambiguous"),
	}
}

func (s source) book() Book {
	middle := int64(s.between(20_000, 9_000_000))
	side := func(direction int64) []Level {
		price := middle
		return list(s.between(10, 50), func() Level {
			price += direction * int64(s.between(1, 25))
			return Level{Price: price, Size: uint32(s.unsigned(20)), Orders: uint16(s.between(1, 40))}
		})
	}
	return Book{Symbol: strings.ToUpper(s.word()[:3]) + "-USD", Sequence: s.Uint64N(1 << 36), Bids: side(-1), Asks: side(1)}
}

func (s source) pod() Pod {
	app := s.word()
	return Pod{
		Kind: "Pod", Version: "v1",
		Metadata: Metadata{
			Name: app + "-" + s.hex(5), Prefix: mostly(s, app+"-"), Namespace: s.word(), UID: s.uuid(),
			Revision: strconv.Itoa(s.IntN(1e8)), Generation: rarely(s, int64(s.between(1, 9))),
			Labels:      table(s, s.between(1, 4), s.word),
			Annotations: rarely(s, map[string]string{"example.com/" + s.word(): s.hex(16)}),
			Finalizers:  rarely(s, []string{"example.com/" + s.word()}),
		},
		Spec: PodSpec{
			Init: rarely(s, list(1, s.container)), Containers: list(s.between(1, 3), s.container),
			Restart: s.oneOf("Always", "OnFailure", "Never"), Grace: mostly(s, new(int64(30))),
			Deadline: rarely(s, new(int64(s.between(60, 3600)))), Account: mostly(s, app),
			Automount: rarely(s, new(s.flag())), Node: mostly(s, "node-"+s.hex(4)),
			HostNetwork: rarely(s, true), Priority: mostly(s, new(int32(s.IntN(3)*1000))),
		},
	}
}

func (s source) container() Container {
	probe := func() *Probe {
		return &Probe{
			Path: s.oneOf("/healthz", "/ready"), Delay: rarely(s, int32(15)), Timeout: int32(s.between(1, 5)),
			Period: 10, Failures: mostly(s, int32(3)),
		}
	}
	port := func() Port {
		return Port{Name: mostly(s, s.word()), Host: rarely(s, int32(443)), Number: int32(s.between(80, 9999)), Protocol: "TCP"}
	}
	variable := func() Variable {
		return Variable{Name: strings.ToUpper(s.word() + "_" + s.word()), Value: mostly(s, s.word())}
	}
	return Container{
		Name: s.word(), Image: fmt.Sprintf("example.com/%s:v1.%d.%d", s.word(), s.IntN(30), s.IntN(9)),
		Command: rarely(s, []string{s.path()}), Directory: rarely(s, s.path()),
		Args:  mostly(s, list(s.between(1, 4), func() string { return "--" + s.word() + "=" + s.word() })),
		Ports: mostly(s, list(s.between(1, 2), port)), Env: mostly(s, list(s.between(1, 6), variable)),
		Liveness: rarely(s, probe()), Readiness: mostly(s, probe()),
		Pull: s.oneOf("IfNotPresent", "Always"), TTY: rarely(s, true),
	}
}

func (s source) issue() Issue {
	account := func() *Account {
		id := s.Int64N(1e8)
		return &Account{
			Login: new(s.word() + s.word()), ID: &id, Avatar: new(fmt.Sprintf("https://example.com/u/%d?v=4", id)),
			Name: rarely(s, new(s.text(2))), Type: new(s.oneOf("User", "User", "Bot")), Admin: new(rarely(s, true)),
		}
	}
	label := func() *Label {
		return &Label{
			ID: new(s.Int64N(1e10)), Name: new(s.word()), Color: new(s.hex(3)),
			Description: mostly(s, new(s.words(4))), Default: new(s.flag()),
		}
	}
	return Issue{
		ID: new(s.Int64N(3e9)), Number: new(s.IntN(70_000)), State: new(s.oneOf("open", "closed")),
		Reason: rarely(s, new("completed")), Locked: new(rarely(s, true)), Title: new(s.words(s.between(3, 9))),
		Body: mostly(s, new(s.text(s.between(5, 40)))), User: account(), Labels: mostly(s, list(s.between(1, 3), label)),
		Assignee: rarely(s, account()), Comments: new(int(s.unsigned(7))),
		URL: new("https://example.com" + s.path()), Draft: rarely(s, new(s.flag())),
	}
}

func (s source) meeting() Meeting {
	slot := func() time.Time { return s.time().Truncate(30 * time.Minute) }
	attendee := func() Attendee {
		return Attendee{Email: s.word() + "@example.com", Status: s.oneOf("ACCEPTED", "DECLINED", "TENTATIVE"), Replied: s.time()}
	}
	start := slot()
	return Meeting{
		UID: s.uuid(), Summary: s.words(s.between(1, 5)), Created: s.time(), Modified: s.time(),
		Start: start, End: start.Add(time.Hour), Until: rarely(s, new(slot())),
		Exceptions: rarely(s, list(s.between(1, 6), slot)), Attendees: list(s.between(1, 6), attendee),
	}
}

func (s source) request() Request {
	headers := map[string]string{"Host": s.word() + ".example.com", "User-Agent": s.agent()}
	for _, header := range [][2]string{
		{"Accept", s.oneOf("*/*", "application/json", "text/html,application/xhtml+xml;q=0.9,*/*;q=0.8")},
		{"Accept-Encoding", "gzip, deflate, br"},
		{"Accept-Language", s.oneOf("en-US,en;q=0.5", "de", "ja,en;q=0.8")},
		{"Authorization", "Bearer " + s.hex(24)},
		{"Cache-Control", s.oneOf("no-cache", "max-age=0")},
		{"Cookie", "session=" + s.hex(16) + "; theme=" + s.word()},
		{"If-None-Match", `"` + s.hex(8) + `"`},
		{"Referer", "https://example.com" + s.path()},
		{"X-Forwarded-For", s.address()},
		{"X-Forwarded-Port", "443"},
		{"X-Forwarded-Proto", "https"},
		{"X-Request-Id", s.uuid()},
	} {
		if mostly(s, true) {
			headers[header[0]] = header[1]
		}
	}
	return Request{
		Method: s.verb(), Path: s.path(), Headers: headers,
		Query:      table(s, s.IntN(4), func() []string { return list(s.between(1, 2), s.word) }),
		Parameters: table(s, s.between(1, 2), func() string { return s.hex(4) }),
		Body:       rarely(s, fmt.Sprintf(`{"name":%q,"count":%d}`, s.words(2), s.IntN(100))),
	}
}

func (s source) event() Event {
	return Event{
		Version: "1.0", ID: s.uuid(), Source: s.path(), Type: "com.example." + s.word() + s.oneOf(".created", ".deleted"),
		Subject: mostly(s, s.word()), Data: table(s, s.between(4, 10), func() any { return s.datum(2) }),
	}
}

// datum is what encoding/json would put in an interface, at most depth containers deep.
func (s source) datum(depth int) any {
	inner := func() any { return s.datum(depth - 1) }
	switch kind := s.IntN(12); {
	case kind == 0 && depth > 0:
		return table(s, s.between(1, 5), inner)
	case kind == 1 && depth > 0:
		return list(s.between(1, 5), inner)
	case kind == 2:
		return s.flag()
	case kind == 3:
		return s.price()
	case kind < 7:
		return float64(s.unsigned(24))
	}
	return s.words(s.between(1, 3))
}

func (s source) embedding() Embedding {
	return Embedding{
		ID: s.uuid(), Model: s.word() + "-v2", Score: s.Float64(),
		Values: list(pick(s, []int{128, 256, 384}), func() float32 { return float32(s.Float64()+s.Float64()-1) / 8 }),
	}
}

func (s source) batch() Batch {
	return Batch{
		Topic: s.word() + "." + s.word(), Partition: int32(s.IntN(64)), Offset: int64(s.unsigned(40)), Stamp: s.time().UnixMilli(),
		Entries: list(s.between(1, 10), func() Entry {
			return Entry{Delta: int32(s.unsigned(10)), Key: s.bytes(s.between(8, 24)), Value: s.bytes(s.between(1, 64<<s.IntN(7)))}
		}),
	}
}

func (s source) article() Article {
	script := pick(s, scripts)
	paragraphs := list(s.between(1, 4), func() string { return s.prose(script, s.between(30, 120)) })
	title := s.prose(script, 2)
	return Article{
		ID: s.Int64N(7e7), Language: script.language, Title: title, Description: s.prose(script, 6),
		Extract: strings.Join(paragraphs, "\n"),
		HTML:    "<p><b>" + title + "</b> " + strings.Join(paragraphs, "</p>\n<p>") + "</p>",
	}
}

func (s source) comment(depth int) Comment {
	return Comment{
		ID: s.Int64N(4e7), Author: s.word(), Created: s.unixSeconds(), Points: int32(s.unsigned(9)),
		Text:     s.words(s.between(2, 20)) + rarely(s, "\n"+s.text(5)),
		Children: list(s.between(depth/3, depth), func() Comment { return s.comment(depth - 1) }),
	}
}
