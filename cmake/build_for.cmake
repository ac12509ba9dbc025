# daub_build_for(<port> [<option for cmake>...])
# Makes a desktop build also build the whole project for one of Daub's ports, in a directory of that name. It uses
# the same Daub and the same daub command. In a cross build it does nothing.

include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

function(daub_build_for port)
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH daub_root)
    set(toolchain ${daub_root}/ports/${port}/toolchain.cmake)
    if(NOT EXISTS ${toolchain})
        message(FATAL_ERROR "daub_build_for: there is no port called ${port} in ${daub_root}/ports")
    endif()
    if(CMAKE_CROSSCOMPILING)
        return()
    endif()

    _daub_find_tool()
    set(options -DCMAKE_TOOLCHAIN_FILE=${toolchain} -DDAUB_TOOL=${tool} "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG")
    if(EXISTS ${daub_root}/cmake/daubConfig.cmake)
        list(APPEND options -Ddaub_DIR=${daub_root}/cmake)
    else()
        list(APPEND options -DFETCHCONTENT_SOURCE_DIR_DAUB=${daub_root})
    endif()
    _daub_add_nested_build(for_${port} ${CMAKE_SOURCE_DIR} ${CMAKE_BINARY_DIR}/${port} FOREIGN TRUE
        DEPENDS ${tool_target} OPTIONS ${options} ${ARGN})
endfunction()
