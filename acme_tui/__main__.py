from acme_tui.cli.main import main

main()
