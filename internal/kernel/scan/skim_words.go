package scan

import "math/bits"

// This file is the portable twin of skimAVX2, and the place where its rules are
// explained. A set is a word with a bit for each byte of a block.

// skimWords is skim in Go.
func skimWords(s *Skimmer, b []byte) (last int) {
	s.End, s.Commas, s.Escapes = 0, 0, 0
	for ; ; last += BlockSize {
		commas := s.skimBlock((*window)(b[last:]))
		n := uint64(bits.OnesCount64(commas))
		if n > s.Skip {
			s.Commas = commas
			return last
		}
		if s.Skip -= n; s.Bad|s.Unusual|s.Escapes|s.End != 0 || len(b)-last-BlockSize < len(window{}) {
			return last
		}
	}
}

// where returns the set of the block's bytes that pass test.
func (w *window) where(test func(before, c, after byte) bool) (set uint64) {
	for i := range BlockSize {
		if test(w[i], w[i+1], w[i+2]) {
			set |= 1 << i
		}
	}
	return set
}

func (w *window) equal(want byte) uint64 {
	return w.where(func(_, c, _ byte) bool { return c == want })
}

// skimBlock checks one block, and returns the container's own commas in it.
func (s *Skimmer) skimBlock(w *window) uint64 {
	texts, quotes := s.strings(w, s.dropEscaped(w, w.equal('"')))
	opens, closes := (w.equal('[')|w.equal('{'))&^texts, (w.equal(']')|w.equal('}'))&^texts
	commas, colons := w.equal(',')&^texts, w.equal(':')&^texts
	marks, spaces := commas|colons, w.where(func(_, c, _ byte) bool { return IsSpace(c) })

	// Only the first byte of each token counts from here on. The rest are gaps.
	values := s.scalars(w, ^(spaces|texts|opens|closes|marks)) | quotes
	gaps := ^(values | marks | opens | closes)

	// A comma or colon follows each value that is not the last, and nothing else.
	// No container ends after one.
	s.Bad |= (following(values|closes, gaps, &s.afterValue) ^ marks) &^ closes
	s.Bad |= following(marks, gaps, &s.afterMark) & closes

	// In an object, a string and a colon follow the first bracket and each comma.
	// A colon stands nowhere else.
	inObject, own := s.nest(w, opens, closes)
	keys := following((opens|commas)&inObject, gaps, &s.atKey) &^ closes
	s.Bad |= keys&^quotes | (following(keys, gaps, &s.afterKey) ^ colons)
	return commas & own
}

// dropEscaped sets Escapes, and returns the quotes that are not escaped.
//
// In a run of backslashes every second one starts an escape. Subtracting each run
// from a pattern of alternate bits keeps the pattern or inverts it, by whether the
// run starts at an even bit, and so marks those. This is simdjson's method.
func (s *Skimmer) dropEscaped(w *window, quotes uint64) uint64 {
	const odd = 0xaaaaaaaaaaaaaaaa
	runs := w.equal('\\') &^ s.inEscape
	s.Escapes = ((runs<<1 | odd) - runs ^ odd) & runs
	quotes &^= s.Escapes<<1 | s.inEscape
	s.inEscape = s.Escapes >> 63
	return quotes
}

// strings returns the bytes of strings and the first of each, and starts Bad with
// the control characters in them. A byte is inside a string if an odd number of
// quotes stand at or before it.
func (s *Skimmer) strings(w *window, quotes uint64) (texts, firsts uint64) {
	inside := quotes
	for shift := 1; shift < BlockSize; shift *= 2 {
		inside ^= inside << shift
	}
	inside ^= s.inString
	s.inString = -(inside >> 63)
	s.Bad = inside & w.where(func(_, c, _ byte) bool { return c < ' ' })
	return inside | quotes, inside & quotes
}

// scalars sets Unusual, and returns the first byte of each scalar.
func (s *Skimmer) scalars(w *window, scalars uint64) (firsts uint64) {
	firsts, s.inScalar = scalars&^(scalars<<1|s.inScalar), scalars>>63

	// Adding its dots to a scalar clears the first, and leaves any other standing.
	dots := w.equal('.') & scalars
	s.Unusual = add(scalars, dots, &s.hasDot)&dots | scalars&^w.where(fitsNumber)

	for at := bits.TrailingZeros64(s.Unusual); at <= BlockSize-8 && firsts>>at&1 != 0; at = bits.TrailingZeros64(s.Unusual) {
		end := at + bits.TrailingZeros64(^(scalars >> at))
		if text := string(w[1+at : 1+end]); text != "null" && text != "false" && text != "true" {
			break
		}
		s.Unusual = s.Unusual >> end << end
	}
	return firsts
}

// fitsNumber reports whether c fits a number with no exponent, as far as its two
// neighbors tell.
func fitsNumber(before, c, after byte) bool {
	afterDigit, beforeDigit := before-'0' < 10, after-'0' < 10
	switch c {
	case '.':
		return afterDigit && beforeDigit
	case '-':
		return !afterDigit && beforeDigit
	case '0':
		return afterDigit || before == '.' || !beforeDigit
	}
	return c-'0' < 10
}

// nest follows the brackets one by one. It returns the bytes whose innermost
// container is an object, and those that are the skimmed container's own.
func (s *Skimmer) nest(w *window, opens, closes uint64) (inObject, own uint64) {
	setFrom := func(at int) {
		onward := ^uint64(0) << at
		inObject = inObject&^onward | -(s.kinds&1)&onward
		if own &^= onward; s.kinds>>1 == 1 {
			own |= onward
		}
	}
	setFrom(0)
	for brackets := opens | closes; brackets != 0 && s.End == 0; brackets &= brackets - 1 {
		at := bits.TrailingZeros64(brackets)
		curly, wrong := uint64(w[1+at]>>5&1), false
		if opens>>at&1 != 0 {
			s.kinds = s.kinds<<1 | curly
			wrong = s.kinds >= s.tooDeep
		} else if wrong = s.kinds&1 != curly; !wrong {
			s.kinds >>= 1
		}
		if wrong {
			s.Bad |= 1 << at
			break
		}
		if setFrom(at); s.kinds == 1 {
			s.End = 1 << at
		}
	}
	return inObject, own
}

// following returns the tokens that come next after these. The addition carries
// each one across the gap behind it.
func following(tokens, gaps uint64, carry *uint8) uint64 {
	return add(tokens|gaps, tokens, carry) &^ gaps
}

// add returns x+y, with a carry from one block to the next.
func add(x, y uint64, carry *uint8) uint64 {
	sum, out := bits.Add64(x, y, uint64(*carry))
	*carry = uint8(out)
	return sum
}
