package packet_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/taut/taut/packet"
)

func Example() {
	buf := make([]byte, 0, 64)

	w := packet.NewWriter(buf[:0])
	w.WriteUint8(1)
	w.WriteString("hi")
	w.WriteInt32(-5)
	out, err := w.Finish() // the first error of any write
	if err != nil {
		log.Fatal(err)
	}

	r := packet.NewReader(out)
	op, name, x := r.ReadUint8(), r.ReadString(), r.ReadInt32()
	if err := r.Err(); err != nil { // after a failure, every read gives zero
		log.Fatal(err)
	}

	fmt.Printf("%x\n%d %s %d\n", out, op, name, x)
	// Output:
	// 0102006869fbffffff
	// 1 hi -5
}

func ExampleReader_Err() {
	r := packet.NewReader([]byte{1, 5, 0, 'h', 'i'})
	op, name := r.ReadUint8(), r.ReadString()
	fmt.Printf("%d %q\n%v\n", op, name, r.Err())
	// Output:
	// 1 ""
	// packet: at byte 1: the packet has 4 left of the 7 bytes needed
}

func ExampleWriter_ReserveLength() {
	var w packet.Writer
	length := w.ReserveLength(packet.Framing{Prefix: 2})
	w.WriteUint8(1)
	w.WriteString("hi")
	w.FillLength(length)

	out, err := w.Finish()
	fmt.Printf("%x %v\n", out, err)
	// Output: 05000102006869 <nil>
}

func ExampleWriter_Encode() {
	type Stance struct {
		Crouching bool  `bits:"1"`
		Weapon    uint8 `bits:"4"`
	}
	var w packet.Writer
	w.Start(7)
	w.Encode(&Stance{Crouching: true, Weapon: 9})
	w.WriteString("hi")
	out, _ := w.Finish()

	var stance Stance
	r := packet.NewReader(out)
	op := r.ReadUint8()
	r.Decode(&stance)
	text := r.ReadString()
	fmt.Println(op, stance, text, r.Finish())
	// Output: 7 {true 9} hi <nil>
}

func ExampleFrameReader() {
	conn := new(bytes.Buffer)
	framing := packet.Framing{Prefix: 2, Max: 4096}

	w := packet.NewFrameWriter(conn, framing)
	if err := errors.Join(w.WriteFrame([]byte("one")), w.WriteFrame([]byte("two")), w.Flush()); err != nil {
		log.Fatal(err)
	}

	r := packet.NewFrameReader(conn, framing)
	for {
		frame, err := r.Next() // valid until the next call
		if err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s\n", frame)
	}
	// Output:
	// one
	// two
}
