package harness

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

func (c *Config) offerDir(suite, workload, format string) string {
	return filepath.Join(c.Scratch, fileName(suite, workload, format))
}

// fileName stands for names that may hold any character.
func fileName(names ...string) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q", names)))
}

func writeOffer(dir string, offer Offer) error {
	var buf bytes.Buffer
	if err := gob.NewEncoder(&buf).Encode(offer); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, fileName(offer.Library, offer.Variant)), buf.Bytes(), 0o600)
}

func readOffers(dir string) ([]Offer, error) {
	files, err := os.ReadDir(dir)
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	offers := make([]Offer, len(files))
	for i, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			return nil, err
		}
		if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&offers[i]); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(offers, func(a, b Offer) int {
		return cmp.Or(cmp.Compare(a.Library, b.Library), cmp.Compare(a.Variant, b.Variant))
	})
	return offers, nil
}
