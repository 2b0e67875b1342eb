package bitpack

import "github.com/taut/taut/internal/engine/packed"

// AppendOneAtATime is Append by steps alone, with no kernel and no quick loop.
func AppendOneAtATime(dst []byte, v any) ([]byte, error) {
	packed.OnlySteps = true
	defer func() { packed.OnlySteps = false }()
	return Config{}.Append(dst, v)
}
