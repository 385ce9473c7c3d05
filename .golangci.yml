version: "2"

linters:
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        # Imports go one way: cmd -> app -> web -> joincore.
        joincore:
          files: ["**/joincore/**"]
          deny:
            - {pkg: syscall/js, desc: the engine is pure Go}
            - {pkg: github.com/maxence-charriere/go-app, desc: the engine is pure Go}
            - {pkg: mrjoin/web, desc: the engine knows no browser}
            - {pkg: mrjoin/app, desc: the engine knows no page}
            - {pkg: mrjoin/cmd, desc: nothing imports a command}
        web:
          files: ["${base-path}/web/**"]
          deny:
            - {pkg: mrjoin/app, desc: the platform knows no components}
            - {pkg: mrjoin/cmd, desc: nothing imports a command}
        app:
          files: ["${base-path}/app/**"]
          deny:
            - {pkg: mrjoin/cmd, desc: nothing imports a command}
        e2e:
          files: ["${base-path}/e2e/**"]
          deny:
            - {pkg: mrjoin/joincore, desc: e2e drives the built product}
            - {pkg: mrjoin/web, desc: e2e drives the built product}
            - {pkg: mrjoin/app, desc: e2e drives the built product}
            - {pkg: mrjoin/cmd, desc: e2e drives the built product}
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
