# Finds a daub command that runs on this computer, or builds one.

set(DAUB_TOOL "" CACHE FILEPATH "A daub command for this computer; if empty, the installed one or else a new one")
set(DAUB_TOOL_FLAGS "-O1" CACHE STRING "The optimisation of a daub command that this build makes for itself")

# Adds a target that configures and builds `source` with a compiler of its own. For another processor than this
# build's (FOREIGN), the environment's choice of compiler and flags is kept from it.
function(_daub_add_nested_build target source directory)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" "FOREIGN" "OPTIONS;DEPENDS;BYPRODUCTS")
    set(unset "")
    if(arg_FOREIGN)
        set(unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE
            PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR)
        list(TRANSFORM unset PREPEND --unset=)
    endif()
    set(jobs "$ENV{CMAKE_BUILD_PARALLEL_LEVEL}")
    if(NOT jobs)
        cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
    endif()
    # The environment matters to the build step too, since that may configure again.
    set(cmake ${CMAKE_COMMAND} -E env ${unset} --unset=MAKEFLAGS ${CMAKE_COMMAND})
    include(ExternalProject)
    ExternalProject_Add(${target}
        SOURCE_DIR ${source}
        BINARY_DIR ${directory}
        PREFIX ${directory}/steps
        DEPENDS ${arg_DEPENDS}
        CONFIGURE_COMMAND ${cmake} -S ${source} -B ${directory} -G ${CMAKE_GENERATOR} --no-warn-unused-cli
            -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DCMAKE_BUILD_TYPE=Release ${arg_OPTIONS}
        BUILD_COMMAND ${cmake} --build ${directory} --config Release --parallel ${jobs}
        BUILD_ALWAYS ON
        BUILD_BYPRODUCTS ${arg_BYPRODUCTS}
        USES_TERMINAL_BUILD ON
        INSTALL_COMMAND "")
endfunction()

# Sets `tool` to the command, `tool_target` to any target that makes it, and `tool_dependencies` to both.
function(_daub_find_tool)
    get_property(installed GLOBAL PROPERTY DAUB_INSTALLED_TOOL)
    set(target "")
    if(DAUB_TOOL)
        set(tool ${DAUB_TOOL})
    elseif(TARGET daub_cli)
        set(tool $<TARGET_FILE:daub_cli>)
        set(target daub_cli)
    elseif(installed)
        set(tool ${installed})
    else()
        # A build of its own, since the game's compiler and flags may be for another processor.
        set(directory ${CMAKE_BINARY_DIR}/daub-tool)
        set(tool ${directory}/bin/daub)
        if(CMAKE_HOST_WIN32)
            string(APPEND tool .exe)
        endif()
        set(target daub_tool)
        if(NOT TARGET daub_tool)
            cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH daub_root)
            if(NOT EXISTS ${daub_root}/tools)
                message(FATAL_ERROR "This Daub was installed without the daub command: set DAUB_TOOL to one")
            endif()
            _daub_add_nested_build(daub_tool ${daub_root} ${directory} FOREIGN ${CMAKE_CROSSCOMPILING}
                BYPRODUCTS ${tool}
                OPTIONS -DDAUB_DEVELOPER=OFF -DDAUB_BUILD_TOOL=ON -DDAUB_INSTALL=OFF
                    "-DCMAKE_CXX_FLAGS_RELEASE=${DAUB_TOOL_FLAGS} -DNDEBUG"
                    -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE=${directory}/bin)
        endif()
    endif()
    set(tool ${tool} PARENT_SCOPE)
    set(tool_target ${target} PARENT_SCOPE)
    set(tool_dependencies ${target} ${tool} PARENT_SCOPE)
endfunction()
