# An installed Daub adds this directory alone to a cross build, so it uses nothing from the one above.
file(GLOB_RECURSE daub_sources CONFIGURE_DEPENDS *.cpp)
add_library(daub STATIC ${daub_sources})
add_library(daub::daub ALIAS daub)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH daub_root)
target_include_directories(daub PUBLIC $<BUILD_INTERFACE:${daub_root}/include>)
# First, so that a game's own math/ or scene/ headers cannot stand in for ours.
target_include_directories(daub BEFORE PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# A project in C alone has no C++ compiler, and CMake stops if it is asked for one's features.
target_compile_features(daub PRIVATE cxx_std_20 INTERFACE $<$<NOT:$<STREQUAL:$<CXX_COMPILER_ID>,>>:cxx_std_20>)
target_compile_options(daub PRIVATE -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections)
# Planes over the screen are evaluated modulo 2^32: only their values inside a polygon have to fit.
target_compile_options(daub PRIVATE -fwrapv)
