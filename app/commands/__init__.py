"""One module for each subcommand. Each loads what it needs only when it runs, so that --help is instant."""
