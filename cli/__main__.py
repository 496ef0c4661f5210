from edad.cli.main import main

main()
