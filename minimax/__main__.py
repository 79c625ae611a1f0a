from minimax.cli import main

main()
