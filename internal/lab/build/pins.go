package build

import (
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
)

// The lab's modules have paths under taut's, which lets them import its
// internal packages.
const (
	workerModule = tautModule + "/lab/worker"
	userModule   = tautModule + "/lab/user"
)

// pins are the versions that workers are built with: taut's own and the peers'.
type pins struct {
	goVersion string
	versions  map[string]string
	sums      []byte
}

func readPins(source string) (*pins, error) {
	p := &pins{versions: map[string]string{}}
	for _, base := range []string{filepath.Join(source, peersDir, "peers"), filepath.Join(source, "go")} {
		data, err := os.ReadFile(base + ".mod")
		if err != nil {
			return nil, err
		}
		file, err := modfile.ParseLax(base+".mod", data, nil)
		if err != nil {
			return nil, err
		}
		p.goVersion = file.Go.Version
		for _, require := range file.Require {
			if semver.Compare(require.Mod.Version, p.versions[require.Mod.Path]) > 0 {
				p.versions[require.Mod.Path] = require.Mod.Version
			}
		}
		sums, err := os.ReadFile(base + ".sum")
		if err != nil {
			return nil, err
		}
		p.sums = append(p.sums, sums...)
	}
	return p, nil
}

func (p *pins) has(module string) bool { return module == tautModule || p.versions[module] != "" }

// goMod returns the go.mod of a module with the pinned versions, the overrides,
// and the modules that are found in local directories.
func (p *pins) goMod(path string, overrides, local map[string]string) ([]byte, error) {
	file := new(modfile.File)
	if err := file.AddModuleStmt(path); err != nil {
		return nil, err
	}
	if err := file.AddGoStmt(p.goVersion); err != nil {
		return nil, err
	}
	for module, version := range p.versions {
		if overrides[module] == "" {
			file.AddNewRequire(module, version, false)
		}
	}
	for module, version := range overrides {
		file.AddNewRequire(module, version, false)
	}
	for _, module := range []string{tautModule, userModule} {
		if dir := local[module]; dir != "" {
			file.AddNewRequire(module, "v0.0.0", false)
			if err := file.AddReplace(module, "", dir, ""); err != nil {
				return nil, err
			}
		}
	}
	file.SortBlocks()
	return file.Format()
}
