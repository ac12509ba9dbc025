set(board_sources ${ports}/common/start.cpp ${port}/system.cpp ${port}/board.cpp)
_daub_link_bare(${name} 65536)
target_link_options(${name} PRIVATE --specs=rdimon.specs) # For fopen and printf, through semihosting.
