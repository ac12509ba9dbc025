# daub_add_assets(<target> FILES <file>... [FORMAT <name>] [LANGUAGE C|CXX]
#                 [OPTIONS <argument>...] [PALETTE_OPTIONS <argument>...])
# Converts each file at build time and compiles it into the target. docs/tool.md has the details.

include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

# Runs the tool with the given arguments to write `name` as source for the target.
function(_daub_add_source target name)
    get_target_property(names ${target} DAUB_ASSET_NAMES)
    string(MAKE_C_IDENTIFIER ${name} identifier)
    string(TOLOWER ${identifier} identifier)
    if(identifier IN_LIST names)
        message(FATAL_ERROR "daub_add_assets: ${target} already has an asset called ${name}; rename one file")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY DAUB_ASSET_NAMES ${identifier})

    if(arg_LANGUAGE STREQUAL "C")
        set(outputs ${generated}/${name}.c ${generated}/${name}.h)
    else()
        set(outputs ${generated}/${name}.cpp ${generated}/${name}.hpp)
    endif()
    list(GET outputs 0 source)
    add_custom_command(OUTPUT ${outputs}
        COMMAND ${tool} ${ARGN} -o ${source} --depfile ${source}.d
        DEPENDS ${tool_dependencies} ${palette}
        DEPFILE ${source}.d
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMENT "Converting asset ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE ${outputs})
endfunction()

function(daub_add_assets target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FORMAT;LANGUAGE" "FILES;OPTIONS;PALETTE_OPTIONS")
    list(APPEND arg_FILES ${arg_UNPARSED_ARGUMENTS})
    if(NOT arg_FILES OR NOT "${arg_LANGUAGE}" MATCHES "^(C|CXX|)$")
        message(FATAL_ERROR "daub_add_assets: name some FILES, and C or CXX as any LANGUAGE")
    endif()
    _daub_find_tool()
    set(root ${CMAKE_CURRENT_BINARY_DIR}/${target}-assets)
    set(generated ${root}/assets)
    file(MAKE_DIRECTORY ${generated})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)

    set(palette "")
    if(arg_FORMAT STREQUAL "indexed8")
        # All calls for a target feed one palette, so its arguments are gathered only after the last.
        set(palette ${root}/palette.daub)
        get_target_property(has_palette ${target} DAUB_PALETTE_ARGUMENTS)
        set_property(TARGET ${target} APPEND PROPERTY DAUB_PALETTE_ARGUMENTS ${arg_FILES} ${arg_PALETTE_OPTIONS})
        if(NOT has_palette)
            add_custom_command(OUTPUT ${palette}
                COMMAND ${tool} palette "$<TARGET_PROPERTY:${target},DAUB_PALETTE_ARGUMENTS>"
                    -o ${palette} --depfile ${palette}.d
                DEPENDS ${tool_dependencies}
                DEPFILE ${palette}.d
                WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                COMMENT "Choosing the palette of ${target}"
                COMMAND_EXPAND_LISTS VERBATIM)
            _daub_add_source(${target} palette convert ${palette})
        endif()
        list(APPEND arg_OPTIONS --palette ${palette})
    elseif(arg_FORMAT)
        list(APPEND arg_OPTIONS --format ${arg_FORMAT})
    endif()

    foreach(file IN LISTS arg_FILES)
        cmake_path(GET file STEM LAST_ONLY name)
        _daub_add_source(${target} ${name} convert ${file} ${arg_OPTIONS})
    endforeach()
endfunction()
