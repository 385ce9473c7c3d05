package cli

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mrjoin/cmd/internal/localsite"
	"mrjoin/joincore/fault"
	"mrjoin/web/site/single"
)

func noSite() error {
	return fault.New(fault.Input, "this mrjoin was built without the site, as `go install` does").
		Try("Run `make install` in a checkout to get one with it. Or take a release's mrjoin.html, which is the page as one file, " +
			"or unpack its mrjoin-site.zip and run `mrjoin serve --dir DIR`.")
}

func serveCommand(host Host) *cobra.Command {
	var port int
	var dir string
	command := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the page on localhost",
		Example: "  mrjoin serve\n  mrjoin serve --port 9000",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			site := host.Site
			if dir != "" {
				site = os.DirFS(dir)
			}
			if site == nil {
				return noSite()
			}
			if _, err := fs.Stat(site, "index.html"); err != nil {
				return fault.New(fault.Usage, "there is no index.html here").In(dir).Try("Name the folder that holds the site.")
			}
			listener, err := listen(command.Context(), port)
			if err != nil && !command.Flags().Changed("port") {
				listener, err = listen(command.Context(), 0)
			}
			if err != nil {
				return fault.New(fault.Input, "the port cannot be used (%v)", err).Try("Choose another.").With("--port N")
			}
			say(host.Stderr, "mrjoin is at http://%s%s (Ctrl-C stops it)", listener.Addr(), localsite.Path)
			return serve(command.Context(), listener, site)
		},
	}
	command.Flags().IntVar(&port, "port", 8080, "listen on port `N`; 0, or a busy default, takes a free one")
	command.Flags().StringVar(&dir, "dir", "", "serve the site in `DIR` instead of the built-in one")
	return command
}

func listen(ctx context.Context, port int) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:"+strconv.Itoa(port))
}

func serve(ctx context.Context, listener net.Listener, site fs.FS) error {
	server := &http.Server{Handler: localsite.Handler(site), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func siteCommand(host Host) *cobra.Command {
	var oneFile bool
	command := &cobra.Command{
		Use:   "site DIR | --single FILE",
		Short: "Write the page to a folder for any static host, or as one file",
		Long: `Write the page to a folder, for any static host. An earlier mrjoin site there is
updated. With --single, write it as one file that opens by a double click.`,
		Example:               "  mrjoin site /var/www/html/mrjoin\n  mrjoin site --single mrjoin.html",
		DisableFlagsInUseLine: true,
		Args:                  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if host.Site == nil {
				return noSite()
			}
			if oneFile {
				return writeOneFile(command.Context(), host, args[0])
			}
			if err := writeSite(host.Site, args[0]); err != nil {
				return err
			}
			say(host.Stderr, "Wrote the site to %s", args[0])
			return nil
		},
	}
	command.Flags().BoolVar(&oneFile, "single", false, "write one HTML file that needs no host and no network")
	return command
}

func writeOneFile(ctx context.Context, host Host, path string) error {
	page, err := single.Page(host.Site)
	if err != nil {
		return err
	}
	files := newOutputs(ctx, host.Stdout, nil)
	defer files.discard()
	out, err := files.file(path)
	if err != nil {
		return err
	}
	// A browser goes by the ending, and it keeps a slip of the hand from replacing a table.
	if ending := strings.ToLower(filepath.Ext(path)); out.isStaged() && ending != ".html" && ending != ".htm" {
		return fault.New(fault.Usage, "a browser would not open a file of this name as a page").In(path).Try("End the name with .html.")
	}
	if _, err := out.Write(page); err != nil {
		return err
	}
	if err := files.commit(); err != nil {
		return err
	}
	say(host.Stderr, "Wrote the page to %s", out.name)
	return nil
}

func writeSite(site fs.FS, dir string) error {
	_, noIndex := os.Stat(filepath.Join(dir, "index.html"))
	if _, notOurs := os.Stat(filepath.Join(dir, "mrjoin.webmanifest")); noIndex == nil && notOurs != nil {
		return fault.New(fault.Usage, "another site's index.html is here").In(dir).Try("Name a new folder.")
	}
	return fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(dir, name), 0o777)
		}
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil && name == "404.html" {
			return nil // It may be the owner's own, and any will do.
		}
		data, err := fs.ReadFile(site, name)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), data, 0o666)
	})
}
