// Command generate derives a schema from the named types of the package in the
// current directory, and runs protoc-gen-go on it. It needs no protoc. With -vt, it
// runs the plugin of vtprotobuf too.
//
// A struct T becomes the message ProtoT, with its fields in order. A time is a
// Timestamp and an interface a Value. Whatever cannot stand where it is, such
// as a slice in a map, gets a message with one field.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path"
	"strings"

	_ "github.com/planetscale/vtprotobuf/features/marshal"
	_ "github.com/planetscale/vtprotobuf/features/size"
	_ "github.com/planetscale/vtprotobuf/features/unmarshal"
	"github.com/planetscale/vtprotobuf/generator"
	gengo "google.golang.org/protobuf/cmd/protoc-gen-go/internal_gengo"
	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/pluginpb"

	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
)

func main() {
	vt := flag.Bool("vt", false, "add the methods of vtprotobuf")
	flag.Parse()
	if err := run(strings.Split(flag.Arg(0), ","), *vt); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(roots []string, vt bool) error {
	pkg, err := gotypes.Load(context.Background(), ".", ".")
	if err != nil {
		return err
	}
	timestamp := protodesc.ToFileDescriptorProto(timestamppb.File_google_protobuf_timestamp_proto)
	value := protodesc.ToFileDescriptorProto(structpb.File_google_protobuf_struct_proto)
	file := &descriptorpb.FileDescriptorProto{
		Name:       new(pkg.Types.Name() + ".proto"),
		Package:    new(pkg.Types.Name()),
		Syntax:     new("proto3"),
		Dependency: []string{timestamp.GetName(), value.GetName()},
		Options:    &descriptorpb.FileOptions{GoPackage: new(pkg.Types.Path())},
	}
	d := &describer{file: file, messages: map[schema.Type]string{}}
	for _, name := range roots {
		root, err := pkg.Lookup(name)
		if err != nil {
			return err
		}
		d.message(root)
	}
	if d.err != nil {
		return d.err
	}

	plugin, err := protogen.Options{}.New(&pluginpb.CodeGeneratorRequest{
		FileToGenerate: []string{file.GetName()},
		ProtoFile:      []*descriptorpb.FileDescriptorProto{timestamp, value, file},
	})
	if err != nil {
		return err
	}
	gengo.GenerateFile(plugin, plugin.FilesByPath[file.GetName()])
	if vt {
		config := &generator.Config{Poolable: generator.NewObjectSet(), PoolableExclude: generator.NewObjectSet()}
		unrolled, err := generator.NewGenerator(plugin, []string{"marshal", "unmarshal", "size"}, config)
		if err != nil {
			return err
		}
		unrolled.Generate()
	}
	response := plugin.Response()
	if response.Error != nil {
		return errors.New(response.GetError())
	}
	for _, out := range response.File {
		err = errors.Join(err, os.WriteFile(path.Base(out.GetName()), []byte(out.GetContent()), 0o600))
	}
	return err
}
