daub_add_game(cube SOURCES main.cpp)
daub_add_game_art(cube FILES swatches.png) # A 256-colour display takes its palette from this.
