package walk

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/taut/taut/internal/token/binctoken"
	"github.com/taut/taut/internal/token/cbortoken"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/msgpacktoken"
	"github.com/taut/taut/internal/token/simpletoken"
)

// A Format is one of the self-describing formats.
type Format struct {
	Name   string       // of its package, and on the command line
	Title  string       // in a sentence
	Syntax *head.Syntax // nil for JSON

	aliases []string // other names and file extensions
}

// The formats.
var (
	Msgpack = &Format{"msgpack", "MessagePack", &msgpacktoken.Syntax, []string{"messagepack", "msgp", "mpk", "mp"}}
	CBOR    = &Format{"cbor", "CBOR", &cbortoken.Syntax, []string{"cborseq"}}
	JSON    = &Format{"json", "JSON", nil, []string{"jsonl", "ndjson", "geojson"}}
	Binc    = &Format{"binc", "Binc", &binctoken.Syntax, nil}
	Simple  = &Format{"simple", "Simple", &simpletoken.Syntax, nil}

	Formats = []*Format{Msgpack, CBOR, JSON, Binc, Simple}
)

// Names lists the names of the formats.
func Names() (names []string) {
	for _, f := range Formats {
		names = append(names, f.Name)
	}
	return names
}

// Named returns the format with this name in any letter case, or nil.
func Named(name string) *Format {
	name = strings.ToLower(name)
	for _, f := range Formats {
		if name == f.Name || slices.Contains(f.aliases, name) {
			return f
		}
	}
	return nil
}

// OfFile returns the format that the extension of path stands for, or nil.
func OfFile(path string) *Format { return Named(strings.TrimPrefix(filepath.Ext(path), ".")) }
