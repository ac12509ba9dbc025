# daub_add_game(<name> SOURCES <file>... [RULES <file>...] [TEXTS <file>...]
#               [STACK_BYTES <n>] [HOT_LIST <file>])
#   SOURCES   the view and shell::program
#   RULES     sources that use no art; they become the library <name>_rules, which the tests link
#   TEXTS     levels/one.txt becomes <name>::texts::one in "<name>/texts/one.hpp"
#   The last two go to daub_add_program() on a console.
# daub_add_game_art(<name> FILES <file>... [OPTIONS <argument>...] [PALETTE_OPTIONS <argument>...])
#   is daub_add_assets() in the display's format. On indexed8, all calls share one palette, so every game needs one.

function(_daub_embed_text name file)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file STEM stem)
    string(MAKE_C_IDENTIFIER ${stem} identifier)
    file(READ ${file} digits HEX)
    file(SIZE ${file} count)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
    file(CONFIGURE OUTPUT embedded/${name}/texts/${stem}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace @name@::texts {
inline constexpr std::string_view @identifier@{"@escaped@", @count@};
}
]])
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endfunction()

function(daub_add_game_art name)
    daub_add_assets(${name} FORMAT ${shell_encoding} ${ARGN})
    # So that the checkers leave the generated headers alone.
    target_include_directories(${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}-assets)
endfunction()

function(daub_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "STACK_BYTES;HOT_LIST" "SOURCES;RULES;TEXTS")
    if(arg_RULES)
        add_library(${name}_rules STATIC ${arg_RULES})
        set(scope PUBLIC)
    else()
        add_library(${name}_rules INTERFACE)
        set(scope INTERFACE)
    endif()
    target_link_libraries(${name}_rules ${scope} shell)
    target_include_directories(${name}_rules SYSTEM ${scope} ${CMAKE_CURRENT_BINARY_DIR}/embedded)
    foreach(file IN LISTS arg_TEXTS)
        _daub_embed_text(${name} ${file})
    endforeach()

    set(options "")
    if(DAUB_PORT MATCHES "gba|nds")
        if(NOT arg_STACK_BYTES)
            set(arg_STACK_BYTES 12800) # Enough for shell::flush().
        endif()
        set(options STACK_BYTES ${arg_STACK_BYTES} HOT_LIST ${arg_HOT_LIST})
    endif()
    daub_add_program(${name} ${arg_SOURCES} ${options})
    target_link_libraries(${name} PRIVATE ${name}_rules shell_backend)
    if(shell_encoding STREQUAL "indexed8")
        target_sources(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/palette.cpp)
    endif()
    if(DAUB_PORT STREQUAL "arm926")
        daub_add_program(${name}-metered $<TARGET_OBJECTS:${name}> SEMIHOSTED)
        set_target_properties(${name}-metered PROPERTIES LINKER_LANGUAGE CXX)
        target_link_libraries(${name}-metered PRIVATE ${name}_rules shell_metered)
    endif()
    if(NOT CMAKE_CROSSCOMPILING)
        target_link_libraries(daub-tests PRIVATE ${name}_rules)
    endif()
endfunction()
