package interpret

import (
	"strings"

	"go.starlark.net/starlark"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/program/python/spell"
)

// printout keeps the first lines that the code prints.
type printout struct {
	lines []string
	// isOpen says that the last line has not been ended.
	isOpen bool
}

func (p *printout) add(text string) {
	const kept, longest = 40, 200
	for line := range strings.Lines(text) {
		line, isEnded := strings.CutSuffix(line, "\n")
		switch last := len(p.lines) - 1; {
		case p.isOpen:
			p.lines[last] = human.Clip(p.lines[last]+line, longest)
		case len(p.lines) < kept:
			p.lines = append(p.lines, human.Clip(line, longest))
		default:
			return
		}
		p.isOpen = !isEnded
	}
}

// print counts all that it is given towards the limit on output.
func (m *machine) print(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	separator, end := " ", "\n"
	var flush starlark.Value
	if err := starlark.UnpackArgs("print", nil, named, "sep??", &separator, "end??", &end, "flush?", &flush); err != nil {
		return nil, err
	}
	words := make([]string, len(args))
	size := len(end)
	for i, arg := range args {
		word, err := spell.Str(arg)
		if err != nil {
			return nil, err
		}
		words[i] = word
		size += len(word) + len(separator)
		if size > maxMemory {
			return nil, spell.ErrTooLarge
		}
	}
	if err := m.guard.made(size); err != nil {
		return nil, err
	}
	m.printed.add(strings.Join(words, separator) + end)
	return starlark.None, nil
}
