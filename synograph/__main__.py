from synograph.cli.main import main

main()
