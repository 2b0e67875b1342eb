package main

import (
	"bytes"
	"errors"
	"io"
	"log"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/examples/formats"
)

func sample(name string) []byte {
	data, err := os.ReadFile("../formats/testdata/" + name)
	if err != nil {
		log.Fatal(err)
	}
	return data
}

func Example() {
	if err := printCapture(os.Stdout, bytes.NewReader(sample("scapy.pcap"))); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1 192.0.2.1 > 192.0.2.2: TCP 40000 > 4000, sequence 100, 0 bytes
	// 2 192.0.2.1 > 192.0.2.2: TCP 40000 > 4000, sequence 101, 13 bytes
	// 3 192.0.2.1 > 192.0.2.2: TCP 40000 > 4000, sequence 114, 0 bytes
	// 4 vlan 12, 192.0.2.1 > 192.0.2.2: UDP 40000 > 4000, 6 bytes
	// 5 vlan 100, vlan 200, 192.0.2.1 > 192.0.2.2: ICMP type 8, code 0
	// 6 192.0.2.1 > 192.0.2.2: UDP 40000 > 4000, 5 bytes
	// 7 192.0.2.1 > 192.0.2.2: ICMP type 0, code 0
	// 8 192.0.2.1 > 192.0.2.2: protocol 253, 16 bytes
	// 9 192.0.2.1 > 192.0.2.2: fragment at 24, 24 bytes
	// 10 type 0x88b5, 12 bytes
}

func TestABadFrameIsALineAndABadFileAnError(t *testing.T) {
	var checked, kept strings.Builder
	file := sample("tcpdump.pcap")
	err := errors.Join(printCapture(&checked, bytes.NewReader(file)), printCapture(&kept, bytes.NewReader(file), bitpack.KeepSums()))
	if err != nil || !strings.Contains(checked.String(), "TCP.Checksum") || strings.Contains(kept.String(), "Checksum") ||
		strings.Count(checked.String(), "\n") != strings.Count(kept.String(), "\n") {
		t.Errorf("%v\nwith sums checked:\n%s\nand kept:\n%s", err, &checked, &kept)
	}
	if err := printCapture(io.Discard, bytes.NewReader(file[:len(file)-1])); !errors.Is(err, taut.ErrInsufficientData) {
		t.Errorf("a file that is cut short: %v", err)
	}
	if err := printCapture(io.Discard, bytes.NewReader(sample("editcap.pcapng"))); err == nil {
		t.Error("took a pcapng file")
	}
}

func TestAGigabyteStreamsInConstantMemory(t *testing.T) {
	const headerSize, allowed = 24, 1 << 20
	size := 1 << 30
	if testing.Short() {
		size >>= 6
	}
	file := sample("tcpdump.pcap")
	block := bytes.Repeat(file[headerSize:], 400)
	parts := []io.Reader{bytes.NewReader(file[:headerSize])}
	for n := 0; n < size; n += len(block) {
		parts = append(parts, bytes.NewReader(block))
	}
	frames, err := bitpack.For[formats.Ethernet](taut.Borrow(), bitpack.KeepSums())
	if err != nil {
		t.Fatal(err)
	}

	var frame formats.Ethernet
	var read, measured int
	before, peak := liveHeap(), int64(0)
	err = eachRecord(io.MultiReader(parts...), func(record *formats.PcapRecord) error {
		if read += 16 + len(record.Frame); read > measured+size/32 {
			measured, peak = read, max(peak, liveHeap()-before)
		}
		_, err := frames.Decode(record.Frame, &frame)
		return err
	})
	runtime.KeepAlive(block)
	t.Logf("read %d bytes, and the live heap grew by at most %d", read, peak)
	if err != nil || read < size || peak > allowed {
		t.Errorf("want %d bytes read within %d; error: %v", size, allowed, err)
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
