package main

func Example() {
	main()
	// Output:
	// 51 23 03 61 64 61 from ada
	// 21 bytes: {ID:7 Items:[axe rope]}
	// msgpack: Order.Items[1] at byte 16: the input ends 3 bytes into a value
	// Items[1] 16 true
}
