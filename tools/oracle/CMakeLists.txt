find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(osmesa REQUIRED IMPORTED_TARGET osmesa)

add_library(daub_oracle STATIC draw.cpp frames.cpp measure.cpp view.cpp)
target_link_libraries(daub_oracle PUBLIC daub_source PRIVATE PkgConfig::osmesa)

add_executable(daub-score main.cpp)
target_link_libraries(daub-score PRIVATE daub_import daub_oracle CLI11::CLI11)
