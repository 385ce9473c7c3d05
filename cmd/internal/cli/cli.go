// Package cli is the mrjoin command line.
package cli

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Exit statuses. The last two are those that a shell gives for the signals.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// Host is what the command has from its process and its build.
type Host struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Site is nil in a build without it.
	Site    fs.FS
	Version string
}

// Run carries out a command line and returns its exit status.
func Run(ctx context.Context, args []string, host Host) int {
	// Messages outlast an interruption for a moment, so that it can be reported.
	lastWords, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, giveUp) })()
	host.Stdout = interruptibleWriter{ctx, host.Stdout}
	host.Stderr = interruptibleWriter{lastWords, host.Stderr}

	started := false
	root := &cobra.Command{
		Use:   "mrjoin",
		Short: "Match and prepare tables, MapReduce style, here or in a browser",
		Example: `  mrjoin join orders.csv customers.xlsx --on customer_id=id -o joined.csv
  mrjoin serve`,
		Version:       cmp.Or(host.Version, moduleVersion()),
		SilenceErrors: true,
		SilenceUsage:  true,
		// What fails before this point is the command line itself.
		PersistentPreRun: func(*cobra.Command, []string) { started = true },
	}
	root.AddCommand(joinCommand(host), prepareCommand(host), sparkCommand(host), serveCommand(host), siteCommand(host), &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Run: func(*cobra.Command, []string) { say(host.Stdout, "mrjoin version %s", root.Version) },
	})
	root.SetArgs(args)
	root.SetOut(host.Stdout)
	root.SetErr(host.Stderr)
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		say(host.Stderr, "mrjoin: interrupted. No file was written.")
		return exitInterrupted
	case isClosedPipe(err):
		return exitClosedPipe
	case !started:
		// Cobra sets its suggestions on indented lines of their own.
		for line := range strings.SplitSeq("mrjoin: "+err.Error(), "\n") {
			say(host.Stderr, "%s", strings.ReplaceAll(line, "\t", "  "))
		}
		remindOfSpaces(host.Stderr, args)
		say(host.Stderr, "See '%s --help'.", command.CommandPath())
		return exitUsage
	}
	failure := fault.From(err)
	say(host.Stderr, "mrjoin: %v", failure)
	for _, reading := range failure.Readings {
		say(host.Stderr, "  as %-13s %s", reading.Encoding, visible(reading.Text))
	}
	remindOfSpaces(host.Stderr, args)
	if failure.Kind == fault.Usage {
		return exitUsage
	}
	return exitFailed
}

// remindOfSpaces follows a failure if a bracket seems to have been written onto a word.
func remindOfSpaces(stderr io.Writer, args []string) {
	isJoined := func(word string) bool { return word != spec.OpenBracket && strings.HasPrefix(word, spec.OpenBracket) }
	isClosing := func(word string) bool { return strings.HasSuffix(word, spec.CloseBracket) }
	if slices.ContainsFunc(args, isJoined) && slices.ContainsFunc(args, isClosing) {
		say(stderr, "A bracket needs a space on each side, and no quotes.")
	}
}

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
