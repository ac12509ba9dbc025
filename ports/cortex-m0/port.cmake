set(board_sources ${ports}/common/start.cpp ${ports}/common/microcontroller.cpp ${port}/board.cpp ${port}/multiply.cpp)
_daub_link_bare(${name} 4096)
target_link_options(${name} PRIVATE --specs=nano.specs --specs=nosys.specs)
