find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_library(daub_font STATIC bake.cpp tables.cpp)
target_include_directories(daub_font PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(daub_font PRIVATE daub::daub PkgConfig::stb)
