// Package plaincopy enters the built-in copy, as the limit on every other entry.
package plaincopy

//lab:library copy

import "github.com/taut/taut/internal/lab/suite/packets"

func init() { packets.RegisterCopy() }
