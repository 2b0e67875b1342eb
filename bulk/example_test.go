package bulk_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"log"

	"github.com/taut/taut/bulk"
)

func Example() {
	wire := bulk.Append(nil, []int16{1, -2, 300}, binary.BigEndian)

	samples := make([]int16, len(wire)/2)
	if _, err := bulk.Decode(samples, wire, binary.BigEndian); err != nil {
		log.Fatal(err)
	}

	fmt.Printf("%x %d\n", wire, samples)
	// Output: 0001fffe012c [1 -2 300]
}

func ExampleView() {
	wire := bulk.Append(nil, []float32{1.5, -2}, binary.LittleEndian)

	values, ok := bulk.View[float32](wire, binary.LittleEndian)
	if !ok {
		values = make([]float32, len(wire)/4)
		if _, err := bulk.Decode(values, wire, binary.LittleEndian); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(values)
	// Output: [1.5 -2]
}

func ExampleReader_Chunks() {
	file := new(bytes.Buffer)
	if _, err := bulk.NewWriter[uint32](file, binary.BigEndian).Write([]uint32{1, 20, 300}); err != nil {
		log.Fatal(err)
	}

	var sum uint32
	for chunk, err := range bulk.NewReader[uint32](file, binary.BigEndian).Chunks() {
		if err != nil {
			log.Fatal(err)
		}
		for _, v := range chunk {
			sum += v
		}
	}
	fmt.Println(sum)
	// Output: 321
}
