// Package explain is the body of the program that decodes a user's type for a
// diagram. It imports little, since that program is built for each run.
package explain

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/taut/taut/bitpack"
)

// A Report is what decoding a message found.
type Report struct {
	Fields []Field
	Error  string // why there are no more, if decoding failed
}

// A Field is a bitpack.Field with its value as printable text.
type Field struct {
	Path          string
	Offset, Width int64
	Raw           uint64
	Value         string
}

// Main decodes the standard input into v, and writes the Report to the file that
// the program's argument names: the user's code may print too.
func Main(v any) {
	if err := run(v); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(v any) error {
	src, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	report, err := json.Marshal(Decode(src, v))
	if err != nil {
		return err
	}
	return os.WriteFile(os.Args[1], report, 0o600)
}

// Decode decodes src into v.
func Decode(src []byte, v any) (report Report) {
	fields, err := bitpack.Explain(src, v)
	if err != nil {
		report.Error = printable(err.Error())
	}
	for _, f := range joinBytes(fields) {
		report.Fields = append(report.Fields, Field{f.Path, f.Offset, f.Width, f.Raw, show(f)})
	}
	return report
}

// joinBytes makes one field of a byte array, such as an address or a key.
func joinBytes(fields []bitpack.Field) (joined []bitpack.Field) {
	for len(fields) > 0 {
		f := fields[0]
		array, isFirst := strings.CutSuffix(f.Path, "[0]")
		var data []byte
		for i := 0; isFirst && i < len(fields) && fields[i].Path == array+"["+strconv.Itoa(i)+"]"; i++ {
			b, ok := fields[i].Value.(byte)
			if !ok || fields[i].Width != 8 {
				break
			}
			data = append(data, b)
		}
		if len(data) > 1 {
			f = bitpack.Field{Path: array, Offset: f.Offset, Width: 8 * int64(len(data)), Value: data}
		}
		joined, fields = append(joined, f), fields[max(len(data), 1):]
	}
	return joined
}

const maxText = 60

func show(f bitpack.Field) string {
	var text string
	switch v := f.Value.(type) {
	case nil:
		text = strconv.FormatUint(f.Raw, 10)
	case string:
		text = fmt.Sprintf("%.*q", maxText, v)
	case []byte:
		text = fmt.Sprintf("% .*x", maxText, v)
	default:
		text = printable(fmt.Sprint(v))
	}
	if short := fmt.Sprintf("%.*s", maxText, text); short != text {
		return short + "..."
	}
	return text
}

// printable escapes what a terminal would act on.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
