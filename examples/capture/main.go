// Capture prints a line for each Ethernet frame of a pcap file, of any size.
// Every byte is decoded by the tags in examples/formats.
//
//	go run ./examples/capture < examples/formats/testdata/scapy.pcap
//	tcpdump -U -w - | go run ./examples/capture -offloaded
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"net/netip"
	"os"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/examples/formats"
)

func main() {
	offloaded := flag.Bool("offloaded", false, "do not check sums, which the network card fills in after the capture")
	flag.Parse()
	options := []taut.Option{taut.Borrow()}
	if *offloaded {
		options = append(options, bitpack.KeepSums())
	}
	if err := printCapture(os.Stdout, os.Stdin, options...); err != nil {
		log.Fatal(err)
	}
}

const linkEthernet = 1

func printCapture(w io.Writer, r io.Reader, options ...taut.Option) error {
	frames, err := bitpack.For[formats.Ethernet](options...)
	if err != nil {
		return err
	}
	var frame formats.Ethernet
	var count int
	return eachRecord(r, func(record *formats.PcapRecord) error {
		// A frame is decoded apart from its record, so that a bad one does not end the stream.
		var line string
		if _, err := frames.Decode(record.Frame, &frame); err != nil {
			line = err.Error()
		} else {
			line = describe(frame.Type, &frame.Payload)
		}
		count++
		_, err := fmt.Fprintln(w, count, line)
		return err
	})
}

// eachRecord reuses one record, so that memory does not grow with the capture.
func eachRecord(r io.Reader, visit func(*formats.PcapRecord) error) error {
	in := bitpack.NewDecoder(r)
	var header formats.PcapHeader
	if err := in.Decode(&header); err != nil {
		return fmt.Errorf("reading the capture's header: %w", err)
	}
	if !header.Valid() || header.File.LinkType != linkEthernet {
		return fmt.Errorf("not a pcap file of Ethernet frames: magic number %#x, link type %d", header.Magic, header.File.LinkType)
	}
	record := header.Record()
	for {
		if err := in.Decode(&record); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(&record); err != nil {
			return err
		}
	}
}

func describe(etherType uint16, p *formats.EthernetPayload) string {
	switch {
	case p.VLAN != nil:
		return fmt.Sprintf("vlan %d, %s", p.VLAN.ID, describe(p.VLAN.Type, &p.VLAN.Payload))
	case p.IPv4 != nil:
		return fmt.Sprintf("%v > %v: %s", netip.AddrFrom4(p.IPv4.Source), netip.AddrFrom4(p.IPv4.Destination), describeBody(p.IPv4))
	}
	return fmt.Sprintf("type %#04x, %d bytes", etherType, len(p.Other))
}

func describeBody(ip *formats.IPv4) string {
	switch b := &ip.Body; {
	case b.TCP != nil:
		return fmt.Sprintf("TCP %d > %d, sequence %d, %d bytes", b.TCP.SourcePort, b.TCP.DestinationPort, b.TCP.Sequence, len(b.TCP.Payload))
	case b.UDP != nil:
		return fmt.Sprintf("UDP %d > %d, %d bytes", b.UDP.SourcePort, b.UDP.DestinationPort, len(b.UDP.Payload))
	case b.ICMP != nil:
		return fmt.Sprintf("ICMP type %d, code %d", b.ICMP.Type, b.ICMP.Code)
	case ip.More || ip.Offset > 0:
		return fmt.Sprintf("fragment at %d, %d bytes", 8*ip.Offset, len(ip.Fragment))
	}
	return fmt.Sprintf("protocol %d, %d bytes", ip.Protocol, len(ip.Body.Other))
}
