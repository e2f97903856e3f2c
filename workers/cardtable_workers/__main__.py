from cardtable_workers.cli import main

main()
