set(shell_encoding rgb565)
include(shell/games.cmake)

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH directory)
    add_subdirectory(${directory})
endforeach()
