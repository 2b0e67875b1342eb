package bits

type OnPurpose struct {
	A uint8 `bits:"9"`
}
