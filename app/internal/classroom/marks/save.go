package marks

import (
	"context"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Save downloads the table as CSV for a spreadsheet, in which the students' texts stay texts.
func (c *Class) Save() {
	table := report.Sample{Header: []string{"name", "result", "first failure", "records shuffled", "remark", "source"}}
	for _, row := range c.Rows {
		table.Rows = append(table.Rows, []string{row.Name(), row.Result(), row.Failure(), row.Shuffled(), c.Remark(row), row.Source})
	}
	name := assignment.Stem(c.Assignment.Title) + " marks.csv"
	c.host.Background(func() func() {
		result, output, err := c.export(table)
		return func() {
			c.Failure = err
			if err == nil {
				c.host.Download(name, output.Blobs)
				result.Close()
			}
		}
	})
}

func (c *Class) export(table report.Sample) (*engine.Result, engine.Output, error) {
	stored, err := c.host.TextTable("marks.csv", table.CSV())
	if err != nil {
		return nil, engine.Output{}, err
	}
	defer c.host.Release(stored)
	result, err := c.host.Engine.Run(context.Background(), engine.Job{Left: stored, Options: spec.Options{NoJoin: true, Left: spec.PlainReading()}})
	if err != nil {
		return nil, engine.Output{}, err
	}
	outputs, err := result.Export(context.Background(), spec.ExcelCSV, nil)
	if err != nil {
		result.Close()
		return nil, engine.Output{}, err
	}
	return result, outputs[0], nil
}
