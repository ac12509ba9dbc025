set(board_sources ${ports}/common/start.cpp ${port}/reset.cpp ${port}/board.cpp ${port}/arm7.cpp)
# Optimised always, since a call would leave the ARM7's section.
set_source_files_properties(${port}/arm7.cpp PROPERTIES COMPILE_OPTIONS "-mcpu=arm7tdmi;-O2")
_daub_link_bare(${name} 6144)
_daub_place_hot_code(${name})
configure_file(${port}/header.cpp.in ${work}/header.cpp @ONLY)
target_sources(${name} PRIVATE ${work}/header.cpp)
set_source_files_properties(${work}/header.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
target_link_options(${name} PRIVATE --specs=nosys.specs)
add_custom_command(TARGET ${name} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOBJCOPY=${CMAKE_OBJCOPY} -DELF=$<TARGET_FILE:${name}> -DROM=${stem}.nds
        -P ${port}/pack.cmake)
