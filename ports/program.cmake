# daub_add_program(<name> <source>... [TITLE <text>] [STACK_BYTES <n>] [HOT_LIST <file>] [SEMIHOSTED])
# Adds an executable that links daub::daub. Under one of the ports' toolchain files it also gets the board, its
# start-up code and its linker script, and the build writes the device's image. docs/targets.md has the details.

# Compiles the board once for all programs.
function(_daub_add_board)
    add_library(daub_board OBJECT EXCLUDE_FROM_ALL ${board_sources})
    target_include_directories(daub_board PUBLIC ${ports}/include ${port}/include PRIVATE ${ports})
    target_link_libraries(daub_board PUBLIC daub::daub)
    target_compile_options(daub_board PRIVATE ${compile_options})
    # Link-time optimisation does not see what assembly and the linker script refer to.
    target_compile_options(daub_board PRIVATE -fno-lto)
endfunction()

# Links with the port's start-up code and linker script, in place of the C library's.
function(_daub_link_bare name stack_bytes)
    if(arg_STACK_BYTES)
        set(stack_bytes ${arg_STACK_BYTES})
    endif()
    target_link_options(${name} PRIVATE
        -nostartfiles -Wl,--defsym=stack_bytes=${stack_bytes} -L${work} -L${ports}/common -T${port}/link.ld)
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${port}/link.ld ${ports}/common/sections.ld)
    file(MAKE_DIRECTORY ${work})
    file(TOUCH ${work}/hot.ld)
endfunction()

# Links twice: once to learn what the program holds, and again with the hottest of that in fast RAM.
function(_daub_place_hot_code name)
    set(list ${ports}/common/hot.txt)
    if(arg_HOT_LIST)
        cmake_path(ABSOLUTE_PATH arg_HOT_LIST OUTPUT_VARIABLE list)
    endif()
    set(script ${ports}/common/link_hot.cmake)
    set_property(TARGET ${name} PROPERTY CXX_LINKER_LAUNCHER
        ${CMAKE_COMMAND} -DLIST=${list} -DRULES=${work}/hot.ld -P ${script} --)
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${list} ${script})
endfunction()

function(daub_add_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SEMIHOSTED" "TITLE;STACK_BYTES;HOT_LIST" "")
    add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE daub::daub)
    if(NOT DAUB_PORT)
        return()
    endif()

    set(ports ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set(port ${ports}/${DAUB_PORT})
    set(work ${CMAKE_CURRENT_BINARY_DIR}/${name}-link)
    set(stem $<TARGET_FILE_DIR:${name}>/$<TARGET_FILE_BASE_NAME:${name}>)
    set(compile_options -ffunction-sections -fdata-sections)
    if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
        list(APPEND compile_options "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions$<SEMICOLON>-fno-rtti>"
            $<$<COMPILE_LANGUAGE:CXX>:-fno-threadsafe-statics>)
        set_target_properties(${name} PROPERTIES SUFFIX .elf)
    endif()
    target_compile_options(${name} PRIVATE ${compile_options})
    target_link_options(${name} PRIVATE -Wl,--gc-sections -Wl,-Map=${stem}.map)
    target_link_options(${name} PRIVATE -ffunction-sections -fdata-sections) # For link-time optimisation.
    if(arg_SEMIHOSTED)
        if(NOT DAUB_PORT STREQUAL "arm926")
            message(FATAL_ERROR "daub_add_program: SEMIHOSTED is for the arm926 port, not ${DAUB_PORT}")
        endif()
        target_link_options(${name} PRIVATE --specs=rdimon.specs)
        return()
    endif()

    # A cartridge's title is at most 12 capitals, digits and spaces.
    if(NOT DEFINED arg_TITLE)
        set(arg_TITLE ${name})
    endif()
    string(TOUPPER "${arg_TITLE}" title)
    string(REGEX REPLACE "[^A-Z0-9]" " " title "${title}")
    string(SUBSTRING "${title}" 0 12 title)

    include(${port}/port.cmake) # Sets board_sources, and adds what the device's image needs.
    if(NOT TARGET daub_board)
        _daub_add_board()
    endif()
    target_link_libraries(${name} PRIVATE daub_board)
endfunction()
