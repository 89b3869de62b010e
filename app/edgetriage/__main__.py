from edgetriage.cli.main import main

main()
