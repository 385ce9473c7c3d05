package engine

import (
	"context"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

var sparkOp = task.Declare[sparkArgs, []byte]("write-spark-job")

// SparkJob is spark.Job as a task, so that the page need not load that package before a join. The workers need it.
func (e *Engine) SparkJob(ctx context.Context, job Job) (script []byte, err error) {
	description, err := e.Describe(ctx, job)
	if err != nil {
		return nil, err
	}
	args := sparkArgs{Description: *description, Choices: packOptions(description.Options)}
	args.Description.Options = spec.Options{}
	runner := e.newRunner(ctx)
	runner.Program = executor.CodeProgram
	err = runner.Run(sparkOp.Call(task.Named(report.Export, "write script"), task.Scratch, args, &script))
	return script, forCaller(ctx, err)
}

// ImplementSparkJob is for the init of package spark, which imports this one.
func ImplementSparkJob(write func(*Description) ([]byte, error)) {
	sparkOp.Implement(func(_ *task.Env, args *sparkArgs, script *[]byte) (err error) {
		args.Description.Options = args.Choices.unpack()
		*script, err = write(&args.Description)
		return err
	})
}

type sparkArgs struct {
	Description Description
	Choices     packedOptions
}

// Reads implements task.Args.
func (sparkArgs) Reads() []string { return nil }

// packedOptions has the choices that the JSON of spec.Options leaves out.
type packedOptions struct {
	Plain    spec.Options
	NoJoin   bool
	Pairs    []spec.Pairs
	Bracket  *packedOptions
	Or, Then []packedOptions
}

func packOptions(o spec.Options) packedOptions {
	packed := packedOptions{Plain: o, NoJoin: o.NoJoin, Pairs: o.Pairs}
	packed.Plain.Or = nil
	packed.Plain.Then = nil
	if o.Bracket != nil {
		packed.Bracket = new(packOptions(*o.Bracket))
	}
	for _, pass := range o.Or {
		packed.Or = append(packed.Or, packOptions(pass))
	}
	for _, stage := range o.Then {
		packed.Then = append(packed.Then, packOptions(stage))
	}
	return packed
}

func (p *packedOptions) unpack() spec.Options {
	o := p.Plain
	o.NoJoin = p.NoJoin
	o.Pairs = p.Pairs
	if p.Bracket != nil {
		o.Bracket = new(p.Bracket.unpack())
	}
	for i := range p.Or {
		o.Or = append(o.Or, p.Or[i].unpack())
	}
	for i := range p.Then {
		o.Then = append(o.Then, p.Then[i].unpack())
	}
	return o
}
