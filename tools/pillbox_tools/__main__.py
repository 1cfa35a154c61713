from pillbox_tools.cli import main

main()
