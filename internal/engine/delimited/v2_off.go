//go:build !go1.27 || !goexperiment.jsonv2

package delimited

import (
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// JSONv2 says whether this build's encoding/json stands on encoding/json/v2.
const JSONv2 = false

func withStreamHooks(c model.Coding, _ schema.Type, _ bool) model.Coding { return c }
