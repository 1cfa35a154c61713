"""What a console is made of before it runs: its board file, and the code that goes on /flash."""
