package workload

import (
	"encoding/hex"
	"fmt"
	"strings"
)

// mostly returns v three times in four, and otherwise zero.
func mostly[T any](s source, v T) T { return pick(s, []T{v, v, v, *new(T)}) }

// rarely returns v one time in four, and otherwise zero.
func rarely[T any](s source, v T) T { return pick(s, []T{3: v}) }

func (s source) oneOf(choices ...string) string { return pick(s, choices) }

func (s source) hex(bytes int) string { return hex.EncodeToString(s.bytes(bytes)) }

func (s source) uuid() string {
	return strings.Join([]string{s.hex(4), s.hex(2), s.hex(2), s.hex(2), s.hex(6)}, "-")
}

func (s source) path() string { return "/" + strings.Join(list(s.between(1, 4), s.word), "/") }

func (s source) address() string {
	return fmt.Sprintf("10.%d.%d.%d", s.IntN(256), s.IntN(256), s.IntN(256))
}

func (s source) verb() string { return s.oneOf("GET", "GET", "GET", "POST", "PUT", "DELETE") }

func (s source) agent() string {
	version := s.between(90, 140)
	return s.oneOf(
		fmt.Sprintf("Mozilla/5.0 (X11; Linux x86_64; rv:%[1]d.0) Gecko/20100101 Firefox/%[1]d.0", version),
		fmt.Sprintf("Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%d.0.0.0", version),
		"Go-http-client/2.0",
		"curl/8.5.0",
	)
}

// A script is the letters of a language, and what stands between its words.
type script struct {
	language    string
	letters     []rune
	space, stop string
}

// Letters of one, two and three bytes, alone and mixed.
var scripts = []script{
	{"fr", []rune("eeeeaaassiinnttrruulloodcmpvéèàç"), " ", ". "},
	{"vi", []rune("nnhhtticcgguaomđươạảếệộờ"), " ", ". "},
	{"ru", []rune("ооееааиинтсрвлкмдпуяыь"), " ", ". "},
	{"ar", []rune("االلييمونرتبعدسفه"), " ", ". "},
	{"hi", []rune("करनसहमतलपयािीेों"), " ", "। "},
	{"ja", []rune("のにはをたがでてとしれ日本年国大学東京"), "", "。"},
}

// prose is n made-up words in a script, with a full stop or a number now and then.
func (s source) prose(in script, n int) string {
	var text strings.Builder
	for range n {
		text.WriteString(string(list(s.between(2, 9), func() rune { return pick(s, in.letters) })))
		switch s.IntN(24) {
		case 0, 1:
			text.WriteString(in.stop)
		case 2:
			fmt.Fprintf(&text, " (%d) ", s.between(1500, 2025))
		default:
			text.WriteString(in.space)
		}
	}
	return strings.TrimSpace(text.String())
}
