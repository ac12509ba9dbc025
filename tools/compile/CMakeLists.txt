find_package(meshoptimizer REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(daub_compile STATIC ${sources})
# The writer shares the reader's private header, asset/format.hpp.
target_include_directories(daub_compile PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(daub_compile PUBLIC daub::daub daub_source PRIVATE meshoptimizer::meshoptimizer)
