daub_add_game(orrery SOURCES main.cpp)
daub_add_game_art(orrery FILES swatches.png) # A 256-colour display takes its palette from this.
