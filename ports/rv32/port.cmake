set(board_sources ${ports}/common/start.cpp ${ports}/common/microcontroller.cpp ${port}/board.cpp)
_daub_link_bare(${name} 4096)
if(DAUB_CXX_HEADERS) # There is no C++ library to link.
    target_link_options(${name} PRIVATE -nodefaultlibs -Wl,--no-warn-rwx-segments)
    target_link_libraries(${name} PRIVATE -lc -lgcc)
endif()
