# daub_add_assets(<target> FILES <file>... [FORMAT <name>] [LANGUAGE C|CXX]
#                 [OPTIONS <argument>...] [PALETTE_OPTIONS <argument>...])
# Converts each file at build time and compiles it into the target. docs/tool.md has the details.

set(DAUB_TOOL "" CACHE FILEPATH "A daub command for this computer; if empty, the build makes one")

# Sets `tool` to the command, and `tool_dependencies` to what must be built before it runs.
function(_daub_find_tool)
    if(DAUB_TOOL)
        set(tool ${DAUB_TOOL})
        set(tool_dependencies ${DAUB_TOOL})
    elseif(TARGET daub_cli)
        set(tool daub_cli)
        set(tool_dependencies daub_cli)
    else()
        # A build of its own, since the game's compiler and flags may be for another processor.
        set(directory ${CMAKE_BINARY_DIR}/daub-tool)
        set(tool ${directory}/bin/daub)
        if(CMAKE_HOST_WIN32)
            string(APPEND tool .exe)
        endif()
        set(tool_dependencies daub_tool ${tool})
        if(NOT TARGET daub_tool)
            cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH daub_root)
            set(unset "")
            if(CMAKE_CROSSCOMPILING)
                set(unset CC CXX CFLAGS CXXFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE
                    PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR)
                list(TRANSFORM unset PREPEND --unset=)
            endif()
            include(ExternalProject)
            ExternalProject_Add(daub_tool
                SOURCE_DIR ${daub_root}
                BINARY_DIR ${directory}
                PREFIX ${directory}/steps
                CONFIGURE_COMMAND ${CMAKE_COMMAND} -E env ${unset} ${CMAKE_COMMAND} -S ${daub_root} -B ${directory}
                    -G ${CMAKE_GENERATOR} -DCMAKE_BUILD_TYPE=Release -DDAUB_DEVELOPER=OFF -DDAUB_BUILD_TOOL=ON
                BUILD_COMMAND ${CMAKE_COMMAND} --build ${directory} --config Release --target daub_cli
                BUILD_ALWAYS ON
                BUILD_BYPRODUCTS ${tool}
                INSTALL_COMMAND "")
        endif()
    endif()
    set(tool ${tool} PARENT_SCOPE)
    set(tool_dependencies ${tool_dependencies} PARENT_SCOPE)
endfunction()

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
