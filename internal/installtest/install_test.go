package installtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/taut/taut/internal/testenv"
)

const modulePath = "github.com/taut/taut"

// Go indexes a module's files once for each version, so every run needs its own.
var (
	version = "v0.0.1-installtest." + strconv.FormatInt(time.Now().Unix(), 10)
	command = modulePath + "/cmd/taut@" + version
)

func TestInstalledCommandWorks(t *testing.T) {
	if os.Getenv("TAUT_TEST_INSTALL") == "" {
		t.Skip("set TAUT_TEST_INSTALL=1 to run this slow test")
	}
	testenv.Tool(t, "go")
	testenv.Tool(t, "git")
	r := publish(t)

	fromGit := []string{
		"GONOPROXY=" + modulePath, "GOPROXY=" + r.dependencies, "GOVCS=*:git", "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url." + r.repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + modulePath,
	}
	fromProxy := []string{"GONOPROXY=none", "GOPROXY=" + r.proxy + "," + r.dependencies}

	for name, source := range map[string][]string{"from git": fromGit, "from a proxy": fromProxy} {
		t.Run(name, func(t *testing.T) {
			user, bin := r.newUser(t), t.TempDir()
			user.with(source...).with("GOSUMDB=off", "GOBIN="+bin).run("go", "install", command)
			use(t, user, filepath.Join(bin, "taut"))
		})
	}
	t.Run("as a tool", func(t *testing.T) {
		user := r.newUser(t)
		user.with(fromProxy...).with("GOSUMDB=off").run("go", "get", "-tool", command)
		use(t, user, "go", "tool", "taut")
		user.run("go", "build", "./...") // the generated code
	})
}

// use runs each subcommand in the user's module.
func use(t *testing.T, user shell, taut ...string) {
	for _, step := range []struct{ args, want string }{
		{"version", version},
		{"convert --output score.cbor score.json", ""},
		{"convert --to json score.cbor", `{"Team":1,"Points":300}`},
		{"inspect score.cbor", `"Points":`},
		{"inspect --type ./game.Score --hex score.hex", "300"},
		{"gen --type Score --format bitpack,msgpack ./game", ""},
		{"gen --type Score --format bitpack,msgpack --check ./game", ""},
		{"bench numbers --only big-endian,size=8192/decode/taut.bulk.Decode --time 5ms --rounds 2", "report.html"},
	} {
		if out := user.run(slices.Concat(taut, strings.Fields(step.args))...); !strings.Contains(out, step.want) {
			t.Errorf("taut %s: no %q in:\n%s", step.args, step.want, out)
		}
	}
	// A worker that does not build is no error to the lab, but it has no timing.
	if raw, err := os.ReadFile(filepath.Join(user.dir, "results", "raw.txt")); !strings.Contains(string(raw), "lib=taut") {
		t.Errorf("taut was not measured: %v\n%s", err, raw)
	}
}

// A release is the working tree under a version, at file URLs. Installing needs
// no other source, and the dependencies were checked against go.sum.
type release struct {
	repository, proxy string
	dependencies      string // the real module cache, as a proxy
	moduleCache       string // in its place, so that it never holds this version
}

func publish(t *testing.T) release {
	checkout, repository, proxy := shell{t: t, dir: testenv.Root()}, t.TempDir(), t.TempDir()
	for name := range strings.SplitSeq(checkout.run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		if data, err := os.ReadFile(filepath.Join(checkout.dir, name)); err == nil { // else deleted
			write(t, filepath.Join(repository, name), string(data))
		}
	}
	git := shell{t: t, dir: repository}.with("GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	git.run("git", "init", "--quiet")
	git.run("git", "add", "--all", "--force")
	git.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Release")
	git.run("git", "tag", version)

	var archive strings.Builder
	must(t, zip.CreateFromDir(&archive, module.Version{Path: modulePath, Version: version}, repository))
	versions := filepath.Join(proxy, modulePath, "@v")
	write(t, filepath.Join(versions, "list"), version+"\n")
	write(t, filepath.Join(versions, version+".info"), `{"Version":"`+version+`"}`)
	write(t, filepath.Join(versions, version+".mod"), git.run("git", "show", "HEAD:go.mod"))
	write(t, filepath.Join(versions, version+".zip"), archive.String())

	checkout.run("go", "mod", "download")
	downloads := filepath.Join(strings.TrimSpace(checkout.run("go", "env", "GOMODCACHE")), "cache", "download")

	// The build cache knows a package by its directory too, so a fixed one lets
	// the next run reuse what this one compiles.
	caches, err := os.UserCacheDir()
	must(t, err)
	moduleCache := filepath.Join(caches, "taut-installtest")
	must(t, os.RemoveAll(moduleCache))
	t.Cleanup(func() { must(t, os.RemoveAll(moduleCache)) })
	return release{fileURL(repository), fileURL(proxy), fileURL(downloads), moduleCache}
}

// newUser returns a shell in a new module, on a machine that has never seen taut.
func (r release) newUser(t *testing.T) shell {
	for _, path := range []string{modulePath + "@" + version, "cache/download/" + modulePath, "cache/vcs"} {
		must(t, os.RemoveAll(filepath.Join(r.moduleCache, path)))
	}
	user := shell{t: t, dir: t.TempDir()}
	for name, content := range map[string]string{
		"go.mod":        "module example.com/user\n\ngo 1.26.0\n",
		"game/score.go": "package game\n\ntype Score struct {\n\tTeam uint8 `bits:\"4\"`\n\tPoints uint16 `bits:\"12\"`\n}\n",
		"score.json":    `{"Team": 1, "Points": 300}`,
		"score.hex":     "c1 12",
	} {
		write(t, filepath.Join(user.dir, name), content)
	}
	// The lab may need the peers' modules, which the checkout does not download.
	proxies := r.dependencies + "," + strings.TrimSpace(user.run("go", "env", "GOPROXY"))
	return user.with("GOMODCACHE="+r.moduleCache, "GOFLAGS=-modcacherw", "GOWORK=off", "GOPROXY="+proxies, "TAUT_CACHE="+t.TempDir())
}

type shell struct {
	t   *testing.T
	dir string
	env []string
}

func (s shell) with(env ...string) shell {
	s.env = slices.Concat(s.env, env)
	return s
}

func (s shell) run(args ...string) string {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), args[0], args[1:]...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), s.env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func fileURL(path string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/") }

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(content), 0o666))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
