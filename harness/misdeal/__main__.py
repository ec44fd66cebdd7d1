from misdeal.cli import main

main()
