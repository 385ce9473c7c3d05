package source

import (
	"bufio"
	"bytes"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/decode"
	"mrjoin/joincore/internal/source/tidy"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/storage"
)

// tidyWhole makes a plain table of a text that may be a report.
func (f *File) tidyWhole(env *task.Env, blob storage.Blob, text *Text) error {
	file := &tidy.File{Ctx: env.Ctx, Blob: blob}
	return f.tidy(file, text, func(plan *tidy.Plan) (storage.Blob, error) {
		out := env.Create(env.Out + "tidy")
		buffered := bufio.NewWriterSize(out, decode.BufferSize(blob, env.Chunk))
		if err := plan.Write(buffered); err != nil {
			return nil, err
		}
		if err := buffered.Flush(); err != nil {
			return nil, err
		}
		out.Finish()
		text.Blob = out.Name
		return env.Open(out.Name)
	})
}

// tidyHead is tidyWhole for a preview, and returns the blob that has the first rows.
func (f *File) tidyHead(env *task.Env, blob storage.Blob, isCut bool, text *Text) (storage.Blob, error) {
	file := &tidy.File{Ctx: env.Ctx, Blob: blob, IsCut: isCut, Reach: headSize}
	err := f.tidy(file, text, func(plan *tidy.Plan) (storage.Blob, error) {
		var head bytes.Buffer
		err := plan.Write(&head)
		return storage.Bytes(head.Bytes()), err
	})
	return file.Blob, err
}

// tidy leaves the tidy text in file.Blob. write is called only if that is another.
func (f *File) tidy(file *tidy.File, text *Text, write func(*tidy.Plan) (storage.Blob, error)) error {
	if text.Empty {
		return nil
	}
	file.Head = &text.Head
	file.Reading = f.Reading
	file.Shape = text.Shape
	fillDown, failure := f.fillDownColumns(text)
	plan, err := tidy.Survey(file, fillDown)
	if err != nil {
		return err
	}
	isChanged := plan.NeedsWriting() || text.Layout.Trailer > 0
	if plan.NeedsWriting() {
		if file.Blob, err = write(plan); err != nil {
			return err
		}
	}
	text.Tidied = plan.Findings
	text.Size = file.Blob.Size() - text.Layout.Trailer
	if failure == nil && isChanged && text.Layout.Sheet {
		return file.Recount(text.Styles)
	}
	return failure
}

func (f *File) fillDownColumns(text *Text) (found []int, _ error) {
	columns := text.describeAs(f.Name, f.Role)
	for _, name := range f.Reading.FillDown.Names() {
		column, err := columns.FindFor(name, "to fill down")
		if err != nil {
			return nil, err.Offer(fault.Set("Fill nothing down", "fill-down", "")).About(f.Role)
		}
		found = append(found, column)
	}
	return found, nil
}

// refuseReportChoices is for JSON and Parquet, in which those choices would pass unseen.
func (f *File) refuseReportChoices() error {
	reading := &f.Reading
	var option string
	switch {
	case reading.FillDown != "":
		option = "fill-down"
	case reading.SkipLast != nil && *reading.SkipLast > 0:
		option = "skip-last"
	default:
		return nil
	}
	return fault.New(fault.Usage, "the option %q is for text files and sheets, and this file is JSON or Parquet", option).
		Try("Leave it out for this file.").Offer(fault.Set("Leave it out for this file", option, ""))
}
