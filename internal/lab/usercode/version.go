package usercode

import "go/version"

// GoVersion returns the newest version of the language that one of the module's
// packages is written in, such as "1.27.0", or least if none is newer than that.
func (m *Module) GoVersion(least string) string {
	for _, pkg := range m.packages {
		if pkg.Module != nil && version.Compare("go"+pkg.Module.GoVersion, "go"+least) > 0 {
			least = pkg.Module.GoVersion
		}
	}
	return least
}
