# The other ports have no keys, and the games' lists of hot code name object files, which LTO does away with.
if(CMAKE_CROSSCOMPILING AND NOT DAUB_PORT MATCHES "^(arm926|armv5-linux|gba|nds)$"
        OR CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    return()
endif()

set(shell_encoding rgb565)
if(DAUB_PORT STREQUAL "gba")
    set(shell_encoding indexed8)
elseif(DAUB_PORT STREQUAL "nds")
    set(shell_encoding bgr555)
endif()
include(shell/games.cmake)

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER parts EXCLUDE REGEX "/starter/CMakeLists.txt$") # A project of its own, which tests/adoption builds.
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH directory)
    add_subdirectory(${directory})
endforeach()

add_subdirectory(${PROJECT_SOURCE_DIR}/tests/examples tests)
