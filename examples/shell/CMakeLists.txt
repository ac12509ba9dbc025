add_library(shell STATIC device.cpp grid.cpp hud.cpp lines.cpp menu.cpp recording.cpp save.cpp sound.cpp)
target_include_directories(shell PUBLIC ..)
target_compile_definitions(shell PUBLIC SHELL_ENCODING=${shell_encoding})
target_link_libraries(shell PUBLIC daub::daub shell_fixmath)

add_library(shell_fixmath INTERFACE)
find_library(DAUB_FIXMATH_LIBRARY NAMES libfixmath fixmath REQUIRED)
target_link_libraries(shell_fixmath INTERFACE ${DAUB_FIXMATH_LIBRARY})

find_package(GIF 5.1 REQUIRED)
find_package(SDL2 REQUIRED)
add_library(shell_backend STATIC session.cpp hosted/files.cpp hosted/main.cpp hosted/options.cpp
    desktop/pictures.cpp desktop/sdl.cpp ${PROJECT_SOURCE_DIR}/tools/cli/gif.cpp)
target_link_libraries(shell_backend PUBLIC shell PRIVATE daub_compile GIF::GIF SDL2::SDL2)
target_link_libraries(daub-tests PRIVATE shell)
