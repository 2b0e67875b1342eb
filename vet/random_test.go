package vet_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/schema/layout/layouttest"
	"github.com/taut/taut/vet"
)

// findingsIn returns the messages for a package that declares the type t.
func findingsIn(t *testing.T, typ reflect.Type) (messages []string) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", "package p\n\ntype T "+typ.String(), 0)
	if err != nil {
		t.Fatal(err)
	}
	pass := &analysis.Pass{
		Fset: fset, Files: []*ast.File{file},
		TypesInfo: &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}},
		Report:    func(d analysis.Diagnostic) { messages = append(messages, d.Message) },
	}
	if pass.Pkg, err = new(types.Config).Check("p", fset, pass.Files, pass.TypesInfo); err != nil {
		t.Fatal(err)
	}
	if _, err := vet.Analyzer.Run(pass); err != nil {
		t.Fatal(err)
	}
	return messages
}

// slips are keys of which some suit any one field, and most do not.
var slips = strings.Fields(`0 1 3 7 12 16 33 65 be le msb varint signed rest const=1 min=3 max=2 scale=0.5 range=0:1
	count=3 size=2 size=F1 count=F2 if=F1 if=F9>2 prefix=8 prefix=3 term=0 align=8 align=3 optional short clamp key step=4
	pad=16 sum=inet sum=crc32 equals=F1+1 until=F1==0 switch=F1 param typo`)

// retag returns t with change applied to the keys of each bits tag, at any depth.
func retag(t reflect.Type, change func(field reflect.StructField, keys []string) []string) reflect.Type {
	switch t.Kind() {
	case reflect.Array:
		return reflect.ArrayOf(t.Len(), retag(t.Elem(), change))
	case reflect.Slice:
		return reflect.SliceOf(retag(t.Elem(), change))
	case reflect.Pointer:
		return reflect.PointerTo(retag(t.Elem(), change))
	case reflect.Struct:
		fields := slices.Collect(t.Fields())
		for i, f := range fields {
			fields[i].Type = retag(f.Type, change)
			if text, ok := f.Tag.Lookup("bits"); ok {
				fields[i].Tag = reflect.StructTag(fmt.Sprintf("bits:%q", strings.Join(change(f, strings.Split(text, ",")), ",")))
			}
		}
		return reflect.StructOf(fields)
	}
	return t
}

// damaged returns a random layout in which some tags have lost a key or gained one.
func damaged(seed uint64) reflect.Type {
	r, oneIn := rand.New(rand.NewPCG(seed, 0)), 3+int(seed%20)
	return retag(layouttest.Any(seed).Type, func(_ reflect.StructField, keys []string) []string {
		if r.IntN(oneIn) > 0 {
			return keys
		}
		if drop := r.IntN(2 * len(keys)); drop < len(keys) {
			keys = slices.Delete(keys, drop, drop+1)
		}
		if r.IntN(3) > 0 {
			keys = append(keys, slips[r.IntN(len(slips))])
		}
		return keys
	})
}

var paramStruct = regexp.MustCompile(`} "bits:\\"param`)

func TestVetObjectsWhereBitpackDoes(t *testing.T) {
	refused, several := 0, 0
	const rounds = 1500
	for seed := range uint64(rounds) {
		typ := damaged(seed)
		findings := findingsIn(t, typ)

		// For needs its type at compile time. A nil pointer gets the same verdict on the
		// type, and then an error of its own.
		_, err := bitpack.Marshal(reflect.Zero(reflect.PointerTo(typ)).Interface())
		if strings.Contains(err.Error(), "pointer is nil") {
			// A struct that param takes off the wire is still checked where it is declared.
			if findings != nil && !paramStruct.MatchString(typ.String()) {
				t.Fatalf("seed %d: bitpack takes %s, and vet says %q", seed, typ, findings)
			}
			continue
		}
		refusal, _ := errors.AsType[*taut.Error](err)
		field := refusal.Path[strings.LastIndexByte(refusal.Path, '.')+1:]
		if !slices.ContainsFunc(findings, func(finding string) bool { return strings.Contains(finding, field+": ") }) {
			t.Fatalf("seed %d: for %s, bitpack says %v, and vet %q", seed, typ, err, findings)
		}
		refused++
		several += min(len(findings)-1, 1)
	}
	if t.Logf("%d of %d refused, %d at several fields", refused, rounds, several); refused < rounds/4 || refused > rounds*3/4 || several < rounds/20 {
		t.Error("the layouts are not varied enough")
	}
}

func TestEachTypoIsFoundOnceAndCausesNoOtherFinding(t *testing.T) {
	for seed := range uint64(1500) {
		r := rand.New(rand.NewPCG(seed, 0))
		var typos []string
		typ := retag(layouttest.Any(seed).Type, func(field reflect.StructField, keys []string) []string {
			// A struct under a faulty tag is checked apart, with less known about it.
			if r.IntN(4) > 0 || keys[0] == "-" || strings.Contains(field.Type.String(), "struct") {
				return keys
			}
			typos = append(typos, fmt.Sprint("typo", len(typos)))
			return append(keys, typos[len(typos)-1])
		})
		findings := findingsIn(t, typ)
		isMissed := func(typo string) bool { return !strings.Contains(strings.Join(findings, ""), `key "`+typo+`"`) }
		if len(findings) != len(typos) || slices.ContainsFunc(typos, isMissed) {
			t.Fatalf("seed %d: %s has %d typos, and vet says %q", seed, typ, len(typos), findings)
		}
	}
}
