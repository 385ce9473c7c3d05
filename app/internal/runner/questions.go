package runner

import (
	"context"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Questions gives a plan its plan.Answers, from the heads of the files.
type Questions struct {
	env   *Env
	looks map[lookKey]*look
	// latest is by the blob of a table's first file.
	latest      map[string]*engine.Preview
	suggestions map[string]*suggestion
}

type lookKey struct {
	place   document.ID
	version int64
	member  string
}

type look struct {
	plan.Look
	place document.ID
	// job is the one that it was read with, and isCompleting says that the whole table is being read for its columns.
	job          engine.Job
	isCompleting bool
	// firstRows is nil until they are asked for.
	firstRows *firstRows
}

type firstRows struct {
	rows       [][]string
	isAnswered bool
}

type suggestion struct {
	candidates []report.Candidate
	isAnswered bool
}

// NewQuestions knows nothing yet.
func NewQuestions(env *Env) *Questions {
	return &Questions{env: env, looks: map[lookKey]*look{}, latest: map[string]*engine.Preview{}, suggestions: map[string]*suggestion{}}
}

// Look implements plan.Answers.
func (q *Questions) Look(d *document.Document, place document.ID, member string) plan.Look {
	return q.look(d, place, member).Look
}

func (q *Questions) look(d *document.Document, place document.ID, member string) *look {
	table := d.Branch(place).Table
	if !table.Filled() {
		return &look{}
	}
	asked := lookKey{place, table.Version(), member}
	if q.looks[asked] == nil {
		q.read(asked, previewJob(d, place, member))
	}
	return q.looks[asked]
}

// FirstRows returns more of a filled place's rows than its preview has, once they have been read.
func (q *Questions) FirstRows(d *document.Document, place document.ID) (rows [][]string, isAnswered bool) {
	l := q.look(d, place, "")
	if l.firstRows == nil {
		l.firstRows = &firstRows{}
		q.env.Host.Background(func() func() {
			read, _ := q.env.Host.Engine.FirstRows(context.Background(), l.job) // The preview reports what is wrong.
			return func() {
				*l.firstRows = firstRows{read, true}
				q.env.Answered()
			}
		})
	}
	return l.firstRows.rows, l.firstRows.isAnswered
}

// TableJob is one that only reads a table.
func TableJob(table *document.Table) engine.Job {
	job := engine.Job{Left: table.Table}
	table.WriteTo(&job.Options, spec.Left)
	return job
}

// previewJob has the table on the left, wherever it stands. The key's names help to find its header.
func previewJob(d *document.Document, place document.ID, member string) engine.Job {
	table, side := d.Branch(place).Table, spec.Right
	if place == d.Main().ID {
		side = spec.Left
	}
	job := TableJob(table)
	first := key.Pass{Options: d.JoinAt(place).Options}
	for _, pair := range first.Pairs(nil) {
		job.Options.On = append(job.Options.On, spec.KeyPair{Left: pair.Of(side)[0]})
	}
	if member != "" {
		job.Left.Files = lists.Only(table.Files, func(file engine.File) bool { return table.MemberName(file) == member })
		job.Options.Left = table.Of(member)
		job.Options.Left.FileColumn = table.All.FileColumn
		job.Options.LeftFiles = nil
	}
	return job
}

func (q *Questions) read(asked lookKey, job engine.Job) {
	var blob string
	if len(job.Left.Files) > 0 {
		blob = job.Left.Files[0].Blob
	}
	l := &look{Look: plan.Look{Preview: q.latest[blob], Stale: true}, place: asked.place, job: job}
	q.looks[asked] = l
	q.env.Host.Background(func() func() {
		preview, err := q.env.Host.Engine.Preview(context.Background(), job, spec.Left)
		if err != nil {
			preview = &engine.Preview{Fault: fault.From(err)}
		}
		return func() {
			l.take(preview)
			q.latest[blob] = preview
			q.env.Answered()
		}
	})
}

func (l *look) take(preview *engine.Preview) {
	l.Look = plan.Look{Preview: preview, Heading: preview.Heading(int(l.place))}
	l.isCompleting = false
}

func (l *look) isPartial() bool { return !l.Stale && l.Preview != nil && l.Preview.IsPartial }

// learnColumns takes the columns that a result of the present tables has found past their heads.
func (q *Questions) learnColumns(job *plan.Job, result *engine.Result) {
	for number, table := range job.Tables {
		if l := q.looks[lookKey{job.Places[number], table.Version(), ""}]; l != nil && l.isPartial() {
			l.take(l.Preview.Completed(result.ColumnNames(number)))
		}
	}
}

// SeekColumns reads tables through when the choices name a column that their heads do not have, as it may come later.
func (q *Questions) SeekColumns(p *plan.Plan) {
	if failure := p.Fault(); failure == nil || failure.Kind != fault.Column {
		return
	}
	for _, place := range p.Places() {
		if l := q.look(p.Document, place.ID, ""); l.isPartial() && !l.isCompleting {
			l.isCompleting = true
			q.env.Host.Background(func() func() {
				names, _ := q.env.Host.Engine.ColumnNames(context.Background(), l.job, spec.Left) // A run will report what is wrong.
				return func() {
					l.take(l.Preview.Completed(names))
					q.env.Answered()
				}
			})
		}
	}
}

// Suggest implements plan.Answers.
func (q *Questions) Suggest(job *plan.Job) ([]report.Candidate, bool) {
	found := q.suggestions[job.Signature()]
	if found == nil {
		found = &suggestion{}
		q.suggestions[job.Signature()] = found
		asked := job.ForEngine()
		q.env.Host.Background(func() func() {
			// Without suggestions the user picks the key, and the run reports what is wrong.
			candidates, _ := q.env.Host.Engine.SuggestKeys(context.Background(), asked, len(job.Stages)-1)
			return func() {
				*found = suggestion{candidates, true}
				q.env.Answered()
			}
		})
	}
	return found.candidates, found.isAnswered
}
