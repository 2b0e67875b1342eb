// Package miekg enters miekg/dns.
//
//lab:library miekg/dns
package miekg

import (
	"strings"

	"github.com/miekg/dns"

	"github.com/taut/taut/internal/lab/suite/protocols"
)

func init() {
	protocols.Add(protocols.DNSLayout, protocols.Entry[protocols.DNSQuery, dns.Msg]{
		Note: "decodes names to new strings", Decode: decode, Encode: encode, Fill: fill, Report: report,
	})
}

// buffer has room for any query of the suite.
var buffer = make([]byte, 512)

func decode(wires [][]byte, v *dns.Msg) (err error) {
	for i := 0; i < len(wires) && err == nil; i++ {
		err = v.Unpack(wires[i])
	}
	return err
}

func encode(values []dns.Msg) (wire []byte, err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		wire, err = values[i].PackBuffer(buffer)
	}
	return wire, err
}

func fill(v *dns.Msg, p *protocols.DNSQuery) {
	v.MsgHdr = dns.MsgHdr{
		Id: p.ID, Response: p.Response, Opcode: int(p.Opcode), Rcode: int(p.Code),
		Authoritative: p.Authoritative, Truncated: p.Truncated, RecursionDesired: p.Recurse, RecursionAvailable: p.Recurses,
	}
	for _, q := range p.Questions {
		v.Question = append(v.Question, dns.Question{Name: q.Name() + ".", Qtype: q.Type, Qclass: q.Class})
	}
}

func report(v *dns.Msg) protocols.DNSQuery {
	p := protocols.DNSQuery{
		ID: v.Id, Response: v.Response, Opcode: uint8(v.Opcode), Code: uint8(v.Rcode),
		Authoritative: v.Authoritative, Truncated: v.Truncated, Recurse: v.RecursionDesired, Recurses: v.RecursionAvailable,
		Count: uint16(len(v.Question)), Answers: uint16(len(v.Answer)), Authorities: uint16(len(v.Ns)), Additionals: uint16(len(v.Extra)),
	}
	for _, q := range v.Question {
		p.Questions = append(p.Questions, protocols.NewDNSQuestion(strings.TrimSuffix(q.Name, "."), q.Qtype, q.Qclass))
	}
	return p
}
