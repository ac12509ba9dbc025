include(${PROJECT_SOURCE_DIR}/cmake/libraries.cmake)
daub_need_fixmath()

# What a game's rules and view may use.
add_library(shell STATIC device.cpp grid.cpp hud.cpp lines.cpp menu.cpp recording.cpp save.cpp sound.cpp)
target_include_directories(shell PUBLIC ..)
target_compile_definitions(shell PUBLIC SHELL_ENCODING=${shell_encoding})
target_link_libraries(shell PUBLIC daub::daub daub_fixmath)

if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
    target_compile_definitions(shell PUBLIC SHELL_WORK_FACTOR=1)
    target_compile_options(shell PUBLIC
        -fno-exceptions -fno-rtti -fno-threadsafe-statics -ffunction-sections -fdata-sections)
else()
    # Pointers may be wider here, and the picture far larger.
    target_compile_definitions(shell PUBLIC SHELL_WORK_FACTOR=16)
endif()

if(NOT CMAKE_CROSSCOMPILING)
    target_link_libraries(daub-tests PRIVATE shell)
endif()

# main() and the device.
function(add_backend name)
    add_library(${name} STATIC session.cpp ${ARGN})
    target_link_libraries(${name} PUBLIC shell)
    if(DAUB_PORT)
        set(ports ${PROJECT_SOURCE_DIR}/ports)
        target_include_directories(${name} PRIVATE ${ports}/include ${ports}/${DAUB_PORT}/include)
    endif()
endfunction()

set(hosted hosted/files.cpp hosted/main.cpp hosted/options.cpp)
if(NOT DAUB_PORT)
    find_package(GIF 5.1 REQUIRED)
    find_package(SDL2 REQUIRED)
    add_backend(shell_backend ${hosted} desktop/pictures.cpp desktop/sdl.cpp ${PROJECT_SOURCE_DIR}/tools/cli/gif.cpp)
    target_link_libraries(shell_backend PRIVATE daub_compile GIF::GIF SDL2::SDL2)
elseif(DAUB_PORT MATCHES "gba|nds")
    add_backend(shell_backend board/board.cpp board/cartridge.cpp board/${DAUB_PORT}.cpp)
else()
    add_backend(shell_backend ${hosted} board/board.cpp board/no_pictures.cpp board/${DAUB_PORT}.cpp)
endif()
if(DAUB_PORT STREQUAL "arm926")
    add_backend(shell_metered ${hosted} board/no_display.cpp board/no_pictures.cpp board/arm926.cpp)
endif()
