package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/executor"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
	"mrjoin/web/site"
)

//go:embed try.js
var driver string

// patience ends a program that runs in circles.
const patience = 2 * time.Minute

// tryAll has each wasm file of a site join two tables.
func tryAll(dir string) error {
	if _, err := exec.LookPath("node"); err != nil {
		log.Print("The wasm files were not tried, as that needs Node.js. If the page fails, build it with STRAIGHTEN=false.")
		return nil
	}
	root, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	for name := range programs() {
		// The folder of the assets is the only one, and has a hash in its name.
		paths, _ := fs.Glob(os.DirFS(root), "*/"+name+site.Gzipped)
		if err := try(filepath.Join(root, paths[0])); err != nil {
			return fmt.Errorf("%s does not work: %w. Try STRAIGHTEN=false", name, err)
		}
	}
	return nil
}

// try joins by both strategies, with a gzipped wasm file as the one worker.
func try(program string) error {
	ctx, stop := context.WithTimeout(context.Background(), patience)
	defer stop()
	store := storage.NewSpill(64 << 20)
	defer store.Close()
	node := exec.CommandContext(ctx, "node", "-e", driver, filepath.Join(filepath.Dir(program), site.Runtime), program)
	node.Stderr = os.Stderr
	tasks, inErr := node.StdinPipe()
	replies, outErr := node.StdoutPipe()
	if err := cmp.Or(inErr, outErr, node.Start()); err != nil {
		return err
	}
	e := engine.Engine{Executor: &nodeWorker{store, json.NewEncoder(tasks), json.NewDecoder(replies)}, Store: store, Workers: 1}
	left, right, want := sampleTables()
	job := engine.Job{Left: offer(store, "left.csv", left), Right: offer(store, "right.csv", right)}
	var err error
	for _, strategy := range []spec.Strategy{spec.MapSide, spec.ReduceSide} {
		var got bytes.Buffer
		job.Options, job.Stream = spec.Options{On: []spec.KeyPair{{Left: "key", Right: "key"}}, Strategy: strategy}, &got
		_, failure := e.Run(ctx, job)
		if failure == nil && !bytes.Equal(got.Bytes(), want) {
			failure = errors.New("its join has wrong rows")
		}
		err = cmp.Or(err, failure)
	}
	return cmp.Or(err, tasks.Close(), node.Wait())
}

// sampleTables returns two tables and their left join.
func sampleTables() (left, right, joined []byte) {
	left, right, joined = []byte("key,note\n"), []byte("key,number\n"), []byte("key,note,number\n")
	for i := range 3000 {
		row, number := fmt.Sprintf("k%d,%s", i, [3]string{"plain", `"a, b"`, "é"}[i%3]), ""
		if i%10 > 0 {
			number = strconv.Itoa(7 * i)
			right = fmt.Appendf(right, "k%d,%s\n", i, number)
		}
		left, joined = fmt.Appendf(left, "%s\n", row), fmt.Appendf(joined, "%s,%s\n", row, number)
	}
	return left, right, joined
}

func offer(store *storage.Spill, name string, text []byte) engine.Table {
	store.Add(name, func() (storage.Blob, error) { return storage.Bytes(text), nil })
	return engine.Table{Name: name, Files: []engine.File{{Name: name, Blob: name}}}
}

// nodeWorker is an executor.Executor whose one worker is try.js.
type nodeWorker struct {
	store   storage.Store
	tasks   *json.Encoder
	replies *json.Decoder
}

// message is a task with the blobs that it reads, or a reply with those that it wrote.
type message struct {
	Body  []byte
	Blobs map[string][]byte
}

func (w *nodeWorker) Run(_ context.Context, _ int, request executor.Request) ([]byte, error) {
	task, reply := message{request.Body, map[string][]byte{}}, message{}
	for _, name := range request.Reads {
		var blob bytes.Buffer
		if err := storage.Copy(&blob, w.store, name); err != nil {
			return nil, err
		}
		task.Blobs[name] = blob.Bytes()
	}
	if err := cmp.Or(w.tasks.Encode(task), w.replies.Decode(&reply)); err != nil {
		return nil, fmt.Errorf("it stopped during a task (%w)", err)
	}
	for name, data := range reply.Blobs {
		blob, err := w.store.Create(name)
		if err != nil {
			return nil, err
		}
		if err := cmp.Or(storage.WriteAll(blob, data), blob.Close()); err != nil {
			return nil, err
		}
	}
	return reply.Body, nil
}
