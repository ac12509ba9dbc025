set(board_sources ${port}/system.cpp ${port}/display.cpp ${port}/input.cpp)
target_link_options(${name} PRIVATE -static) # One file to copy to a board, whatever its C library.
