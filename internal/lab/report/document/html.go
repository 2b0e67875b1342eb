package document

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"
)

var (
	//go:embed page.html
	templates embed.FS
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// HTML returns the whole document as one page that needs no other file.
func HTML(doc *Section) ([]byte, error) {
	page, err := template.New("page.html").Funcs(template.FuncMap{
		"text": Printable,
		"kind": func(b Block) string {
			return strings.TrimLeft(strings.Replace(fmt.Sprintf("%T", b), "document.", "", 1), "*")
		},
		"shown": shown,
		"image": func(svg []byte) template.URL {
			return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
		},
	}).ParseFS(templates, "page.html")
	if err != nil {
		return nil, err
	}

	var intro, parts []Block
	for _, b := range shown(doc.Blocks) {
		if _, ok := b.(*Section); ok {
			parts = append(parts, b)
		} else {
			intro = append(intro, b)
		}
	}
	// A browser hashes the script with plain line ends, however git checked it out.
	code := strings.ReplaceAll(script, "\r\n", "\n")
	hash := sha256.Sum256([]byte(code))
	var out bytes.Buffer
	err = page.Execute(&out, map[string]any{
		"Title":  doc.Title,
		"Intro":  intro,
		"Parts":  parts,
		"Style":  template.CSS(style),
		"Script": template.JS(code),
		// Should escaping ever fail, the page still loads nothing and runs only its own script.
		"Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'",
	})
	return out.Bytes(), err
}

// shown unwraps what only the page shows.
func shown(blocks []Block) []Block {
	out := make([]Block, len(blocks))
	for i, b := range blocks {
		for only, ok := b.(pageOnly); ok; only, ok = b.(pageOnly) {
			b = only.Block
		}
		out[i] = b
	}
	return out
}
