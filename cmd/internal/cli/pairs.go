package cli

import (
	"context"
	"io"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/local"
	"mrjoin/joincore/spec"
)

// pairsFiles are those of --pairs, each with its step.
type pairsFiles []sideFile

func (p *pairsFiles) addFlag(flags *optionFlags) {
	const usage = "follow the verdicts in `FILE`, which is laid out as --candidates writes it; repeat for more"
	flags.command.Flags().Func("pairs", usage, func(path string) error {
		*p = append(*p, sideFile{at: flags.spot(), path: path})
		return nil
	})
}

// read adds the files' verdicts to their steps, and returns their paths.
func (p *pairsFiles) read(ctx context.Context, machine *local.Machine, flags *optionFlags, options *spec.Options,
	stderr io.Writer) (paths []string, err error) {
	for _, file := range *p {
		if err := readPairs(ctx, machine, file.path, options.Step(flags.stageAt(file.at)), stderr); err != nil {
			return nil, err
		}
		paths = append(paths, file.path)
	}
	return paths, nil
}

// readPairs adds to a step's verdicts. An empty path adds none.
func readPairs(ctx context.Context, machine *local.Machine, path string, stage *spec.Options, stderr io.Writer) error {
	if path == "" {
		return nil
	}
	table, err := machine.Open(ctx, path)
	if err != nil {
		return err
	}
	read := machine.ReadPairs
	if stage.JudgesDuplicates() {
		read = machine.ReadDuplicatePairs
	}
	pairs, err := read(ctx, table)
	if overruling := engine.SiftPairs(stage.Pairs, pairs).Overruling; overruling != nil {
		say(stderr, "Warning: %s overrules an earlier file in %s, such as that on %s.",
			path, human.Count(len(overruling), "verdict"), human.Quote(strings.Join(overruling[0].Left, " + ")))
	}
	stage.Pairs = append(stage.Pairs, pairs)
	return err
}
