set(board_sources ${ports}/common/start.cpp ${port}/board.cpp)
_daub_link_bare(${name} 4096)
_daub_place_hot_code(${name})

set(codes DAUB00) # The game's and the maker's.
string(HEX "${title}${codes}" bytes)
string(REGEX REPLACE ".." " + 0x\\0" bytes ${bytes})
math(EXPR checksum "-(0x19 + 0x96 ${bytes}) & 255")
configure_file(${port}/header.cpp.in ${work}/header.cpp @ONLY)
target_sources(${name} PRIVATE ${work}/header.cpp)
set_source_files_properties(${work}/header.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
target_link_options(${name} PRIVATE --specs=nosys.specs)
add_custom_command(TARGET ${name} POST_BUILD VERBATIM
    COMMAND ${CMAKE_OBJCOPY} -O binary $<TARGET_FILE:${name}> ${stem}.gba)
