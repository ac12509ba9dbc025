daub_add_game(cube SOURCES main.cpp)
