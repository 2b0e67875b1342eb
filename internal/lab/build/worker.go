package build

import (
	"context"
	"debug/buildinfo"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/taut/taut/internal/lab/mirror"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/runner"
)

// A job is the build of one library's worker, in a module of its own so that
// its versions and its failures are its own too.
type job struct {
	*builder
	lib       *library
	dir       string
	goMod     []byte
	generator *generator
	out       Workers
}

func (b *builder) buildWorker(ctx context.Context, lib *library) Workers {
	j := &job{builder: b, lib: lib, dir: filepath.Join(b.workspace, lib.dir)}
	err := j.build(ctx)
	if err == nil {
		return j.out
	}
	reason := "did not build: " + err.Error()
	if noDownload.MatchString(reason) {
		reason = "could not be downloaded: " + err.Error()
	}
	var failed Workers
	for _, suite := range lib.suites {
		failed.Failures = append(failed.Failures, j.failure(suite, "", result.Unavailable, reason))
	}
	return failed
}

func (j *job) failure(suite, workload string, status result.Status, reason string) result.Row {
	name := j.lib.title()
	if slices.ContainsFunc(j.libraries, func(other *library) bool { return other != j.lib && other.title() == name }) {
		name += " (" + j.lib.dir + ")"
	}
	reason = strings.NewReplacer(j.dir+string(filepath.Separator), "", j.Source+string(filepath.Separator), "").Replace(reason)
	return result.Row{Suite: suite, Workload: workload, Library: name, Family: j.lib.name, Status: status, Reason: reason}
}

func (j *job) build(ctx context.Context) error {
	if err := j.writeModule(); err != nil {
		return err
	}
	bindings, err := j.bind(ctx)
	if err != nil {
		return err
	}
	source, err := mainFile(j.lib, bindings)
	if err != nil {
		return err
	}
	if err := writeFile(filepath.Join(j.dir, "main.go"), source); err != nil {
		return err
	}
	cached, kept := executable(filepath.Join(j.dir, "worker")), executable(filepath.Join(j.Scratch, j.lib.dir))
	if err := j.tool.link(ctx, j.dir, ".", cached, j.lib.tags...); err != nil {
		return err
	}
	if err := keepProgram(cached, kept); err != nil {
		return err
	}
	j.out.Programs = []runner.Program{{Library: j.lib.name, Suites: j.lib.suites, Entries: j.lib.entries(), Path: kept}}
	return j.recordModules(kept)
}

func (j *job) writeModule() (err error) {
	overrides := map[string]string{}
	for _, require := range j.lib.requires {
		module, version, _ := strings.Cut(require, "@")
		overrides[module] = version
	}
	j.goMod, err = j.pins.goMod(workerModule, overrides, map[string]string{tautModule: j.Source, userModule: j.userDir()})
	if err != nil {
		return err
	}
	return errors.Join(writeFile(filepath.Join(j.dir, "go.mod"), j.goMod), writeFile(filepath.Join(j.dir, "go.sum"), j.pins.sums))
}

// bind returns the types that the library is to be given.
func (j *job) bind(ctx context.Context) ([]binding, error) {
	var bindings []binding
	for _, suite := range j.lib.generic {
		for _, form := range append([]string{""}, j.lib.forms...) {
			group, err := j.bindForm(ctx, suite, form)
			if err != nil {
				return nil, err
			}
			bindings = append(bindings, group...)
		}
	}
	return bindings, nil
}

func (j *job) bindForm(ctx context.Context, suite, form string) (group []binding, err error) {
	for _, s := range j.subjects {
		// A codec written for the user's type cannot take any other.
		if s.suite == suite && (form == "" || s.compact) && (j.lib.peer == nil || s.User || j.Type == "") {
			s.Form = form
			group = append(group, binding{s, s.Original})
		}
	}
	switch {
	case len(group) == 0:
	case j.lib.generator != nil:
		return j.generate(ctx, suite, group)
	case form != "":
		var copied *mirror.File
		var dir string
		if copied, dir, err = j.copySubjects(suite, group); err == nil {
			err = writeFile(filepath.Join(dir, typesFile), copied.Text)
		}
	}
	return group, err
}

// recordModules notes the versions that were really linked of the modules that
// the adapter imports.
func (j *job) recordModules(program string) error {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return err
	}
	for _, module := range info.Deps {
		imported := slices.ContainsFunc(j.lib.imports, func(path string) bool { return strings.HasPrefix(path+"/", module.Path+"/") })
		if imported && module.Replace == nil {
			j.out.Modules = append(j.out.Modules, result.Module{Path: module.Path, Version: module.Version})
		}
	}
	return nil
}
