daub_add_game(orrery SOURCES main.cpp)
