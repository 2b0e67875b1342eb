package vmihailenco

import "strings"

// A tag is a name and options, between commas. An option may have a value after a
// colon, and single quotes hide both marks.
type tag struct {
	name    string
	options map[string]string
}

func (t tag) has(option string) bool {
	_, ok := t.options[option]
	return ok
}

func parseTag(text string) tag {
	t := tag{options: map[string]string{}}
	for first := true; text != ""; first = false {
		var key, value string
		if i := strings.IndexAny(text, ",:'"); i >= 0 && text[i] == ':' {
			key, text = strings.TrimSpace(text[:i]), text[i+1:]
		}
		switch value, text = cutValue(text); {
		case key != "":
			t.options[key] = value
		case first:
			t.name = value
		default:
			t.options[value] = ""
		}
	}
	return t
}

// cutValue returns the text up to the next comma, or what is in quotes before it.
func cutValue(text string) (value, rest string) {
	if i := strings.IndexAny(text, ",'"); i >= 0 && text[i] == '\'' {
		value, rest, _ = strings.Cut(text[i+1:], "'")
		rest = strings.TrimPrefix(rest, ",")
	} else {
		value, rest, _ = strings.Cut(text, ",")
	}
	return strings.TrimSpace(value), rest
}
